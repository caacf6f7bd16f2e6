import js from "@eslint/js";
import globals from "globals";

// The paths are from the top of the repository, where `npm run lint` starts ESLint.
export default [
  js.configs.recommended,
  // Browsers do not load modules from disk, so the page's files are plain scripts.
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: globals.node } },
];
