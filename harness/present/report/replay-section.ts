import { isDeepStrictEqual } from "node:util";
import { boardText } from "../../base/board-text.ts";
import { amount } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import { type Replay, replaysOf } from "../../commands/replay.ts";
import type { StoredRun } from "../../store/progress.ts";
import type { StoredGame } from "../../store/read-games.ts";
import { shorten } from "../table.ts";
import { endingOf } from "../terminal/replay-text.ts";
import { dataBlock, html, type Markup, section } from "./html.ts";

/** For all replays together, so that the report can be mailed. */
const BUDGET_BYTES = 700_000;

/** A replay as page/viewer.js reads it, cut to its share of the budget. */
function forViewer(replay: Replay, owner: string, unit: string, budget: number) {
  const { game, players, row, steps, fault } = replay;
  let room = budget;
  const frames = steps
    .map(({ seat, move, regret, best, scores, position, remaining }) => [
      seat,
      printable(move),
      regret ?? 0,
      regret ? printable(best ?? "") : "",
      scores,
      remaining ?? printableLines(position),
    ])
    .filter((frame) => {
      room -= JSON.stringify(frame).length;
      return room > 0;
    });
  const seat = players.indexOf(owner);
  const regret = steps.reduce((sum, step) => sum + (step.seat === seat ? (step.regret ?? 0) : 0), 0);
  const against = players.length === 2 ? ` against ${shorten(printable(players[1 - seat]), 30)}` : "";
  const how = fault
    ? replay.reason
    : regret > 0
      ? `regret ${amount(regret)}`
      : players.length === 2
        ? "no mistake"
        : `${amount(replay.scores?.[0])} ${unit}`;
  const isWhole = replay.complete && frames.length === steps.length;
  // The row is drawn, so it need not be spelled out too.
  const record = Object.fromEntries(
    Object.entries(replay.record).filter(([, field]) => !(row && isDeepStrictEqual(field, row))),
  );
  return {
    owner: printable(owner),
    title: `Game ${game}${against}: ${how}`,
    board: printable(`Board ${replay.board}: ${boardText(record)}`),
    players: players.map(printable),
    row,
    start: row ? [0, row.length] : printableLines(replay.start),
    frames,
    ending: printable(`${isWhole ? "" : "The later moves are not shown. "}${endingOf(replay, unit)}`),
  };
}

/** `worstGames` are by entrant; `order` lists the labels by rank. */
export function replaySection(run: StoredRun, worstGames: StoredGame[][], order: string[]): Markup | undefined {
  const labels = run.manifest.plan.entrants.map(({ label }) => label);
  const wanted = order.flatMap((owner) => worstGames[labels.indexOf(owner)].map((game) => ({ owner, game })));
  if (wanted.length === 0) return undefined;
  const { unit } = run.game.measure;
  const replays = replaysOf(
    run,
    wanted.map(({ game }) => game),
  ).map((replay, i) => forViewer(replay, wanted[i].owner, unit, BUDGET_BYTES / wanted.length));
  return section(
    "Worst games",
    "Step with the buttons, or with the arrow keys, Home and End while the viewer has the focus.",
    html`<div id="viewer" tabindex="0" role="group" aria-label="Replay viewer">
<label>Game <select id="choice"></select></label>
<p id="board" class="note"></p>
<div class="controls">
<button type="button" id="first">Start</button>
<button type="button" id="previous">← Back</button>
<button type="button" id="next">Next →</button>
<button type="button" id="mistake">Next mistake</button>
<button type="button" id="last">End</button>
</div>
<p id="totals"></p>
<p id="step" aria-live="polite"></p>
<div id="position"></div>
</div><noscript>The viewer needs JavaScript.</noscript>${dataBlock("replays", replays)}`,
  );
}
