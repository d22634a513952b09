import { dataBlock, html, Markup, pageFile } from "./html.ts";
import type { ViewerData } from "./viewer-games.ts";

const SCRIPTS = [
  "viewer-elements.js",
  "viewer-frames.js",
  "viewer-position.js",
  "viewer-graph.js",
  "viewer-list.js",
  "viewer.js",
];

export const VIEWER_KEYS =
  "While the viewer has the focus, ← and → step, Home and End jump, and Space plays or pauses.";

/** A script inside a page cannot import another, so the modules are joined into one, each after those that it needs. */
function viewerScript(): Markup {
  const joined = SCRIPTS.map((name) => pageFile(name).text).join("\n");
  return new Markup(joined.replace(/^import .*\n/gm, ""));
}

/** The viewer with its own style, data and script. Only things of a fixed height stand above the buttons. */
export function viewerMarkup(data: ViewerData): Markup {
  const hasOwners = data.games.some(({ owner }) => owner !== undefined);
  return html`<style>${pageFile("viewer.css")}</style>
<div id="viewer" tabindex="0" role="group" aria-label="Replay viewer" aria-busy="true">
<select id="choice" aria-label="Game" autocomplete="off"${!hasOwners && html` hidden`}></select>
<div class="controls">
<button type="button" id="first">Start</button>
<button type="button" id="previous">Back</button>
<button type="button" id="play">Play</button>
<button type="button" id="next">Next</button>
<button type="button" id="last">End</button>
<button type="button" id="mistake">Next mistake</button>
<select id="speed" aria-label="Speed" autocomplete="off">
${[0.5, 1, 2, 5, 20, 100].map((speed) => html`<option value="${speed}"${speed === 2 && html` selected`}>${speed} ${speed === 1 ? "move" : "moves"} a second</option>`)}
</select>
</div>
<input type="range" id="slider" aria-label="Step" min="0" value="0" autocomplete="off">
<div class="panes">
<div>
<p id="step" aria-live="polite"></p>
<div id="position"></div>
<p id="seats"></p>
<pre id="output"></pre>
</div>
<div>
<div id="graph"></div>
<div id="moves" role="group" aria-label="Moves"></div>
</div>
</div>
<p id="board" class="note"></p>
<p id="cut" class="warning"></p>
<p id="notes" class="warning"></p>
</div><noscript>The viewer needs JavaScript.</noscript>${dataBlock("replays", data)}
<script type="module">${viewerScript()}</script>`;
}
