import { amount, counted, fixed, microseconds, percent, plusMinus, signed } from "../base/figures.ts";
import { printable } from "../base/printable.ts";
import type { GameFacts } from "../core/open-game.ts";
import { figureName } from "../core/ranking.ts";
import type { LeagueResult, LeagueRow } from "../results/league/league-result.ts";
import { type Column, figureColumn, type Grid, gridOf } from "./grid.ts";
import { eloText, RELATIVE_LEGEND } from "./leaderboard-grid.ts";

function chanceText(chance: number | null | undefined): string {
  if (typeof chance !== "number") return "-";
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : percent(chance);
}

/** The column of the rating that decides the rank, in a league that ranks by a mean. */
function ratingColumn(rows: LeagueRow[], unit: string, isRelative: boolean): Column<LeagueRow> {
  if (isRelative) return figureColumn("relative", (row) => row.rating, amount);
  // The rows are in the order of their ranks, so the ratings show which way is better.
  const ratings = rows.flatMap(({ rating }) => rating ?? []);
  const best = ratings[0] < ratings[ratings.length - 1] ? "lowest" : "highest";
  return {
    ...figureColumn(unit, (row) => row.rating, signed, best),
    meaning: `Its rating in ${printable(unit)}, which decides the rank.`,
  };
}

/** A league shows ratings rather than shares of the points, since those would depend on whom each version has met. */
export function leagueGrid(rows: LeagueRow[], { unit, best }: GameFacts["measure"]): Grid {
  const has = (field: keyof LeagueRow) => rows.some((row) => row[field] !== null && row[field] !== undefined);
  return gridOf(rows, [
    figureColumn("#", (row) => row.rank, fixed, "lowest"),
    { title: "version", text: true, cell: ({ strategy, retired }) => strategy + (retired ? " (retired)" : "") },
    has("rating") && ratingColumn(rows, unit, has("mean_relative")),
    has("rating_low") && { title: "", cell: (row) => plusMinus(row.rating_low, row.rating_high) },
    figureColumn("Elo", (row) => row.elo, eloText),
    has("elo_low") && { title: "", cell: (row) => plusMinus(row.elo_low, row.elo_high, fixed) },
    figureColumn("best", (row) => row.chance_best, chanceText),
    figureColumn("games", (row) => row.games, fixed),
    rows.some(({ forfeits }) => forfeits > 0) && figureColumn("forfeits", (row) => row.forfeits, fixed, "lowest"),
    has("worst_score") && {
      ...figureColumn(`mean ${unit}`, (row) => row.mean_score, amount, best),
      meaning: "Its own total in an average game.",
    },
    has("mean_regret") && figureColumn("regret", (row) => row.mean_regret, amount, "lowest"),
    has("mean_game_us") && figureColumn("time/game", (row) => row.mean_game_us, microseconds, "lowest"),
    (has("note") || has("commit")) && {
      title: "note",
      text: true,
      cell: ({ note, commit }) => [note, commit].filter(Boolean).join(" · "),
    },
  ]);
}

export function leagueHeading({ game, games, rank_by, leaderboard, where, anchor, seed }: LeagueResult): string {
  const by = rank_by === "wins" ? "" : ` by ${figureName(rank_by)}`;
  const boards = where ? ` with ${where}` : "";
  const zero = anchor ? `, from ${anchor}` : "";
  return printable(
    `${game}, league${by}: ${counted(leaderboard.length, "version")}, ${counted(games, "game")}${boards}${zero}, seed ${seed}`,
  );
}

export function leagueLegend({ rank_by }: LeagueResult): string {
  const ratings = rank_by === "relative" ? RELATIVE_LEGEND : "Ratings are those of a round robin.";
  return `± is a 95% interval. ${ratings} Best: its chance of being the best.`;
}
