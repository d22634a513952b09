import { counted, fixed, listed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { RateOutcome } from "../../commands/rate.ts";
import { terminalGrid } from "../grid.ts";
import { leaderboardGrid } from "../leaderboard-grid.ts";
import { wrapped } from "../text-layout.ts";
import { pathsText } from "./result-lines.ts";

/** If the whole leaderboard is in a file, the terminal shows no more players than this. */
const MAX_SHOWN = 50;

export function rateHeading({ request, ratings, results }: RateOutcome): string {
  const { games, leaderboard } = results;
  const samples =
    ratings.samples < games ? ` on ${counted(ratings.samples, "board or opening", "boards or openings")}` : "";
  return `${listed(request.sources)}: ${counted(games, "game")} of ${counted(leaderboard.length, "player")}${samples}`;
}

export function scaleSentence({ request: { anchor, gathered }, results }: RateOutcome): string {
  const scale = anchor
    ? `${gathered.pool.names[anchor.player]} is fixed at ${fixed(anchor.elo)}`
    : "The ratings have a mean of 0";
  if (results.leaderboard.every(({ elo_low }) => elo_low === null)) return `${scale}.`;
  return `${scale}, and ± is a 95% interval${anchor ? " of the distance from there" : ""}.`;
}

export function rateText(outcome: RateOutcome): string {
  const { request, results, report } = outcome;
  const { field, leaderboard } = results;
  const shown = request.out === undefined ? leaderboard : leaderboard.slice(0, MAX_SHOWN);
  const blocks = [
    printable(rateHeading(outcome)),
    terminalGrid(leaderboardGrid({ field, tables: { leaderboard: shown }, isExact: false }, "full")),
    shown.length < leaderboard.length &&
      `leaderboard.csv has ${counted(leaderboard.length - shown.length, "more player")}.`,
    ...[scaleSentence(outcome), results.headline, ...results.notes].map(wrapped),
    pathsText({ out: request.out ?? null, report }),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
