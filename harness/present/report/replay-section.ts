import { boardText } from "../../base/board-text.ts";
import { amount, counted } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import type { Replay } from "../../commands/replay.ts";
import { replaysOf } from "../../commands/replay.ts";
import type { GameFacts } from "../../core/open-game.ts";
import { bestOther } from "../../core/scoresheet.ts";
import { labelsOf } from "../../core/tournament.ts";
import type { LeaderboardRow } from "../../results/rows.ts";
import { worstGames } from "../../results/worst-games.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import { shorten } from "../grid.ts";
import { endingOf } from "../terminal/replay-text.ts";
import { dataBlock, html, type Markup, section } from "./html.ts";
import { MAX_CHARTED } from "./result-sections.ts";

/** The moves and pictures of all replays may take this much together, so that the report stays under 2 MB. */
const BUDGET_BYTES = 1_300_000;

/** Describes a changed line by how many characters stay at its start and at its end, and by the new text between. */
function lineEdit(before: string, after: string): [keptStart: number, keptEnd: number, middle: string] {
  const shorter = Math.min(before.length, after.length);
  let keptStart = 0;
  while (keptStart < shorter && before[keptStart] === after[keptStart]) keptStart++;
  let keptEnd = 0;
  while (keptStart + keptEnd < shorter && before.at(-1 - keptEnd) === after.at(-1 - keptEnd)) keptEnd++;
  return [keptStart, keptEnd, after.slice(keptStart, after.length - keptEnd)];
}

/** Lists the new count of lines, and then the index and the edit of each line that differs from the one before. */
function changesBetween(before: string, after: string): (string | number)[] {
  const oldLines = before.split("\n");
  const newLines = after.split("\n");
  const changes: (string | number)[] = [newLines.length];
  for (const [index, line] of newLines.entries()) {
    if (line !== oldLines[index]) changes.push(index, ...lineEdit(oldLines[index] ?? "", line));
  }
  return changes;
}

/** Makes one frame for each move, in the form that page/viewer.js reads. */
function framesOf({ start, startPicture, steps }: Replay): unknown[][] {
  let previous = { position: start, picture: startPicture };
  return steps.map(({ seat, move, regret, best, scores, position, picture, standIn }) => {
    const frame = [
      seat,
      printable(standIn ? `${move} (by a stand-in)` : move),
      regret ?? 0,
      regret ? printable(best ?? "") : "",
      scores,
      changesBetween(printableLines(previous.position), printableLines(position)),
    ];
    if (picture !== undefined) frame.push(changesBetween(previous.picture ?? "", picture));
    previous = { position, picture };
    return frame;
  });
}

/**
 * A game's pictures have most of their text in common. The page therefore holds one of them whole, as the base, and
 * each replay's first picture as changes to it. The longest makes the best base, since it lacks the fewest lines.
 */
function startPicturesOf(replays: Replay[]) {
  let base = "";
  for (const { startPicture = "" } of replays) {
    if (startPicture.length > base.length) base = startPicture;
  }
  const changes = replays.map(({ startPicture }) =>
    startPicture === undefined ? null : changesBetween(base, startPicture),
  );
  return { base, changes };
}

/** Cuts lists to fit the budget together. Short ones leave their share to the long. */
function withinBudget(lists: unknown[][][], bytes: number): unknown[][][] {
  const sizes = lists.map((frames) => frames.map((frame) => JSON.stringify(frame).length + 1));
  const totals = sizes.map((each) => each.reduce((sum, size) => sum + size, 0));
  const order = [...lists.keys()].sort((a, b) => totals[a] - totals[b]);
  const cut: unknown[][][] = [];
  let budget = bytes;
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

/** What a game's title says of how it went for a seat. */
function outcomeText({ players, fault, reason, regrets, scores }: Replay, seat: number, unit: string): string {
  if (fault) return reason;
  if (regrets?.[seat]) return `regret ${amount(regrets[seat])}`;
  if (players.length === 1) return `${amount(scores?.[0])} ${unit}`;
  return regrets ? "no mistake" : `${amount(scores?.[seat])} to ${amount(scores && bestOther(scores, seat))}`;
}

function forViewer(replay: Replay, frames: unknown[][], owner: string, facts: GameFacts) {
  const { unit } = facts.measure;
  const { game, players, startPicture, steps, fault, regrets } = replay;
  const seat = players.indexOf(owner);
  const against = players.length === 2 ? ` against ${shorten(printable(players[1 - seat]), 30)}` : "";
  const isWhole = replay.complete && frames.length === steps.length;
  const whole = regrets ? ` In the whole game, the regret of ${owner} was ${amount(regrets[seat])}.` : "";
  // A picture shows the board, so the board's lists, which may be long, need not be spelled out too.
  const record = Object.fromEntries(
    Object.entries(replay.record).filter(([, field]) => startPicture === undefined || !Array.isArray(field)),
  );
  return {
    owner: printable(owner),
    seat,
    title: `Game ${game}${against}: ${outcomeText(replay, seat, unit)}`,
    board: printable(`Board ${replay.board}: ${boardText(record)}`),
    cut: isWhole
      ? ""
      : printable(`This replay is cut: it shows only the first ${counted(frames.length, "move")}.${whole}`),
    players: players.map(printable),
    start: printableLines(replay.start),
    frames,
    forfeited: fault?.strategy === owner,
    ending: printable(`${isWhole ? "" : "The game went on from here. "}${endingOf(replay, facts)}`),
    output: printableLines(fault?.output ?? ""),
  };
}

const NO_MOVES =
  "A referee program played these games, so turneu has no moves to show. turneu replay prints the command that plays a game again.";

/** A viewer with each entrant's worst games, in the order of the leaderboard. */
export function replaySection(stored: StoredGames, leaderboard: LeaderboardRow[]): Markup | undefined {
  if (stored.game.kind === "referee-program") return section("Replays", NO_MOVES, "");
  const labels = labelsOf(stored.plan);
  const worst = worstGames(stored, labels.length > MAX_CHARTED ? 1 : 3);
  const wanted = leaderboard.flatMap(({ strategy: owner }) =>
    worst[labels.indexOf(owner)].map((game) => ({ owner, game })),
  );
  if (wanted.length === 0) return undefined;
  const played = replaysOf(
    stored,
    wanted.map(({ game }) => game),
    { withPictures: true },
  );
  const pictures = startPicturesOf(played);
  const frames = withinBudget(played.map(framesOf), Math.max(0, BUDGET_BYTES - JSON.stringify(pictures).length));
  const replays = played.map((replay, i) => ({
    ...forViewer(replay, frames[i], wanted[i].owner, stored.game),
    startPictureChanges: pictures.changes[i],
  }));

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
</div><noscript>The viewer needs JavaScript.</noscript>${dataBlock("base-picture", pictures.base)}${dataBlock("replays", replays)}`,
  );
}
