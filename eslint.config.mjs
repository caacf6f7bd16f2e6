import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // Browsers do not load modules from disk, so the page's files are plain scripts.
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: globals.node } },
];
