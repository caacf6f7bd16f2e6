// The atlas, opened from disk in a browser. The parts run in one process, to share a browser, and in
// an order that seldom changes the atlas, since loading one costs more than most tests.
import "./search.mjs";
import "./matrix.mjs";
import "./starts.mjs";
import "./rolling.mjs";
import "./views.mjs";
import "./letters.mjs";
import "./screens.mjs";
import "./summary.mjs";
import "./history.mjs";
import "./labels.mjs";
import "./irregular.mjs";
