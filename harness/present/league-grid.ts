import { amount, counted, fixed, microseconds, percent, plusMinus, signed } from "../base/figures.ts";
import { printable } from "../base/printable.ts";
import { figureName } from "../core/ranking.ts";
import type { LeagueResult, LeagueRow } from "../results/league/league-result.ts";
import type { Grid } from "./grid.ts";
import { gridOf } from "./grid.ts";
import { RELATIVE_LEGEND } from "./leaderboard-grid.ts";

function chanceText(chance: number | null): string {
  if (chance === null) return "-";
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : percent(chance);
}

/** A share of the points, or a mean, would depend on whom each has met, so with opponents the table has ratings instead. */
export function leagueGrid(rows: LeagueRow[], unit: string): Grid {
  const has = (field: keyof LeagueRow) => rows.some((row) => row[field] !== null && row[field] !== undefined);
  const ratings = rows.flatMap(({ rating }) => rating ?? []);
  return gridOf(rows, [
    { title: "#", lowIsBest: true, cell: ({ rank }) => fixed(rank) },
    { title: "version", text: true, cell: ({ strategy, retired }) => strategy + (retired ? " (retired)" : "") },
    has("rating") && {
      title: has("mean_relative") ? "relative" : unit,
      meaning: has("mean_relative") ? undefined : `Its rating in ${printable(unit)}, which decides the rank.`,
      lowIsBest: ratings[0] < ratings[ratings.length - 1],
      cell: ({ rating }) => (has("mean_relative") ? amount(rating) : signed(rating)),
      value: ({ rating }) => rating,
    },
    has("rating_low") && { title: "", cell: (row) => plusMinus(row.rating_low, row.rating_high) },
    { title: "Elo", cell: ({ elo }) => signed(elo, fixed), value: ({ elo }) => elo },
    has("elo_low") && { title: "", cell: (row) => plusMinus(row.elo_low, row.elo_high, fixed) },
    {
      title: "best",
      cell: (row) => chanceText(row.chance_best),
      value: (row) => row.chance_best,
    },
    { title: "games", cell: ({ games }) => fixed(games), value: ({ games }) => games },
    rows.some(({ forfeits }) => forfeits > 0) && {
      title: "forfeits",
      lowIsBest: true,
      cell: ({ forfeits }) => fixed(forfeits),
      value: ({ forfeits }) => forfeits,
    },
    has("worst_score") && {
      title: `mean ${unit}`,
      meaning: "Its own total in an average game.",
      cell: (row) => amount(row.mean_score),
      value: (row) => row.mean_score,
    },
    has("mean_regret") && {
      title: "regret",
      lowIsBest: true,
      cell: (row) => amount(row.mean_regret),
      value: (row) => row.mean_regret,
    },
    has("mean_game_us") && {
      title: "time/game",
      lowIsBest: true,
      cell: (row) => microseconds(row.mean_game_us),
      value: (row) => row.mean_game_us,
    },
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
