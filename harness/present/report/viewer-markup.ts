import { dataBlock, html, type Markup, pageFile, pageScript } from "./html.ts";
import type { ViewerData } from "./viewer-games.ts";

const SCRIPTS = [
  "viewer-elements.js",
  "viewer-frames.js",
  "viewer-position.js",
  "viewer-colours.js",
  "viewer-graph.js",
  "viewer-list.js",
  "viewer.js",
];

export const VIEWER_KEYS =
  "While the viewer has the focus, ← and → step, Home and End jump, and Space plays or pauses.";

/** The speeds are in moves a second. */
const SPEEDS = [0.5, 1, 2, 5, 20, 100];
const DEFAULT_SPEED = 2;

function speedOption(speed: number): Markup {
  const selected = speed === DEFAULT_SPEED && html` selected`;
  return html`<option value="${speed}"${selected}>${speed} ${speed === 1 ? "move" : "moves"} a second</option>`;
}

/** Writes the viewer with its style, data and script. All above the buttons has a fixed height, so they never move. */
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
${SPEEDS.map(speedOption)}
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
${pageScript(SCRIPTS)}`;
}
