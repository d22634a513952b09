import { isDeepStrictEqual } from "node:util";
import { boardText } from "../../base/board-text.ts";
import { amount, counted } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import type { Replay } from "../../commands/replay.ts";
import { replaysOf } from "../../commands/replay.ts";
import { bestOther } from "../../core/table.ts";
import type { StoredRun } from "../../store/progress.ts";
import type { StoredGame } from "../../store/read-games.ts";
import { shorten } from "../table.ts";
import { endingOf } from "../terminal/replay-text.ts";
import { dataBlock, html, type Markup, section } from "./html.ts";

/** For all replays together, so that the report can be mailed. */
const BUDGET_BYTES = 1_000_000;

/** The lines of a drawing that differ from the one before, each after its index; the count of lines comes first. */
function changedLines(before: string[], after: string[]): (string | number)[] {
  return [after.length, ...after.flatMap((line, index) => (line === before[index] ? [] : [index, line]))];
}

/** As page/viewer.js reads them. */
function framesOf({ start, steps }: Replay): unknown[][] {
  const linesOf = (drawing: string) => printableLines(drawing).split("\n");
  let lines = linesOf(start);
  return steps.map(({ seat, move, regret, best, scores, position, remaining }) => {
    const before = lines;
    if (!remaining) lines = linesOf(position);
    return [
      seat,
      printable(move),
      regret ?? 0,
      regret ? printable(best ?? "") : "",
      scores,
      remaining ?? changedLines(before, lines),
    ];
  });
}

/** Cuts lists to fit the budget together. Short ones leave their share to the long. */
function withinBudget(lists: unknown[][][]): unknown[][][] {
  const sizes = lists.map((frames) => frames.map((frame) => JSON.stringify(frame).length + 1));
  const totals = sizes.map((each) => each.reduce((sum, size) => sum + size, 0));
  const order = [...lists.keys()].sort((a, b) => totals[a] - totals[b]);
  const cut: unknown[][][] = [];
  let budget = BUDGET_BYTES;
  for (const [done, index] of order.entries()) {
    let room = budget / (order.length - done);
    budget -= Math.min(room, totals[index]);
    cut[index] = lists[index].filter((_, frame) => {
      room -= sizes[index][frame];
      return room >= 0;
    });
  }
  return cut;
}

function forViewer(replay: Replay, frames: unknown[][], owner: string, unit: string) {
  const { game, players, row, steps, fault, regrets, scores } = replay;
  const seat = players.indexOf(owner);
  const against = players.length === 2 ? ` against ${shorten(printable(players[1 - seat]), 30)}` : "";
  const result =
    players.length > 1
      ? `${amount(scores?.[seat])} to ${amount(scores && bestOther(scores, seat))}`
      : `${amount(scores?.[0])} ${unit}`;
  const how = fault
    ? replay.reason
    : regrets?.[seat]
      ? `regret ${amount(regrets[seat])}`
      : regrets && players.length === 2
        ? "no mistake"
        : result;
  const isWhole = replay.complete && frames.length === steps.length;
  const whole = regrets ? ` In the whole game, the regret of ${owner} was ${amount(regrets[seat])}.` : "";
  // The row is drawn, so it need not be spelled out too.
  const record = Object.fromEntries(
    Object.entries(replay.record).filter(([, field]) => !(row && isDeepStrictEqual(field, row))),
  );
  return {
    owner: printable(owner),
    seat,
    title: `Game ${game}${against}: ${how}`,
    board: printable(`Board ${replay.board}: ${boardText(record)}`),
    cut: isWhole
      ? ""
      : printable(`This replay is cut: it shows only the first ${counted(frames.length, "move")}.${whole}`),
    players: players.map(printable),
    row,
    start: row ? [0, row.length] : printableLines(replay.start),
    frames,
    forfeited: fault?.strategy === owner,
    ending: printable(`${isWhole ? "" : "The game went on from here. "}${endingOf(replay, unit)}`),
    output: printableLines(fault?.output ?? ""),
  };
}

/** `worstGames` are by entrant; `order` lists the labels by rank. */
export function replaySection(run: StoredRun, worstGames: StoredGame[][], order: string[]): Markup | undefined {
  const labels = run.manifest.plan.entrants.map(({ label }) => label);
  const wanted = order.flatMap((owner) => worstGames[labels.indexOf(owner)].map((game) => ({ owner, game })));
  if (wanted.length === 0) return undefined;
  const played = replaysOf(
    run,
    wanted.map(({ game }) => game),
  );
  const frames = withinBudget(played.map(framesOf));
  const replays = played.map((replay, i) => forViewer(replay, frames[i], wanted[i].owner, run.game.measure.unit));

  return section(
    "Worst games",
    "Step with the buttons, or with the arrow keys, Home and End while the viewer has the focus.",
    html`<div id="viewer" tabindex="0" role="group" aria-label="Replay viewer">
<label>Game <select id="choice" autocomplete="off"></select></label>
<p id="board" class="note"></p>
<p id="cut" class="warning"></p>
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
<pre id="output"></pre>
</div><noscript>The viewer needs JavaScript.</noscript>${dataBlock("replays", replays)}`,
  );
}
