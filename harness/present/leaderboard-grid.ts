import { amount, fixed, microseconds, percent, plusMinus, signed } from "../base/figures.ts";
import { printable } from "../base/printable.ts";
import { rankedFigure, rankedSign } from "../results/merit.ts";
import { distributionOf, type LeaderboardRow } from "../results/rows.ts";
import type { TournamentResults } from "../results/tournament-results.ts";
import { dataNameOf } from "../store/columns.ts";
import { type Column, figureColumn, type Grid, gridOf } from "./grid.ts";

type ColumnName = keyof LeaderboardRow;

interface Standings extends Pick<TournamentResults, "field" | "isExact"> {
  tables: { leaderboard: LeaderboardRow[] };
}

export const RELATIVE_LEGEND = "Relative: the score in percent of the best on the same board.";

const MAX_SCORE_COLUMNS = 12;
const LOW_IS_BEST = /^(rank|losses|forfeits|mean_regret|mean_rank)$|_us$/;

function figure(
  title: string,
  field: ColumnName,
  format: (value: number | null | undefined) => string,
): Column<LeaderboardRow> {
  const best = LOW_IS_BEST.test(field) ? "lowest" : "highest";
  return figureColumn(title, (row) => row[field] as number | null, format, best);
}

const mean = (value: number | null | undefined) => fixed(value, Math.abs(value ?? 0) < 100 ? 3 : 0);

export const eloText = (elo: number | null | undefined) => signed(elo, fixed);

/** The lower end of a regret's interval may be cut off at 0, so its width is taken from the upper half. */
function regretInterval({ mean_regret, regret_high }: LeaderboardRow): string {
  if (typeof mean_regret !== "number" || typeof regret_high !== "number") return "";
  return `±${amount(regret_high - mean_regret)}`;
}

/** The ranked mean needs a column of its own if it differs from the plain means, as when forfeits are charged. */
function hasOwnRankedMean(rows: LeaderboardRow[]): boolean {
  const plainMeans = (row: LeaderboardRow) => [row.mean_margin, row.adjusted_margin, row.mean_score, row.mean_regret];
  const differs = (row: LeaderboardRow) =>
    plainMeans(row).every((plain) => typeof plain !== "number" || Math.abs(plain - (row.ranked_mean ?? 0)) > 0.001);
  return rows.some((row) => typeof row.ranked_mean === "number" && (row.forfeits > 0 || differs(row)));
}

/** Leaves out the columns that these results do not fill. A brief grid also leaves out what a terminal has no room for. */
export function leaderboardGrid({ field, tables, isExact }: Standings, detail: "brief" | "full"): Grid {
  const rows = tables.leaderboard;
  const { measure } = field.game;
  const has = (name: ColumnName) => rows.some((row) => typeof row[name] === "number");
  const full = detail === "full";
  const isRelative = has("mean_relative");
  const showsRanked = isRelative || hasOwnRankedMean(rows);
  const isCrowded = showsRanked || has("mean_score") || has("regret_low") || has("adjusted_margin");
  const inGameUnit = (column: Column<LeaderboardRow>) => ({ ...column, lowIsBest: measure.best === "lowest" });
  const interval = (name: ColumnName, cell: Column<LeaderboardRow>["cell"]) =>
    has(name) && !isExact && { title: "", cell };
  // Beside a ranked mean, a terminal has no room for the intervals of the plain ones.
  const plainInterval: typeof interval = (name, cell) => (full || !showsRanked) && interval(name, cell);
  const rankedFormat = rankedFigure(field) === "margin" ? signed : mean;
  return gridOf(rows, [
    figure("#", "rank", fixed),
    { title: "strategy", text: true, cell: (row) => row.strategy },
    showsRanked && {
      ...figure(isRelative ? "relative" : "ranked", "ranked_mean", rankedFormat),
      lowIsBest: rankedSign(field) < 0,
    },
    showsRanked && interval("ranked_low", (row) => plusMinus(row.ranked_low, row.ranked_high)),
    has("elo") && figure("Elo", "elo", eloText),
    interval("elo_low", (row) => plusMinus(row.elo_low, row.elo_high, fixed)),
    has("score") && figure("score", "score", percent),
    figure("games", "games", fixed),
    ...(["wins", "draws", "losses"] as const).map((name) => full && has("score") && figure(name, name, fixed)),
    has("mean_rank") && figure("place", "mean_rank", (rank) => fixed(rank, 2)),
    full && has("first_places") && figure("first places", "first_places", fixed),
    rows.some((row) => row.forfeits > 0) && figure("forfeits", "forfeits", fixed),
    has("mean_margin") && figure("margin", "mean_margin", signed),
    plainInterval("margin_low", (row) => plusMinus(row.margin_low, row.margin_high)),
    has("adjusted_margin") && figure("adjusted", "adjusted_margin", signed),
    plainInterval("adjusted_low", (row) => plusMinus(row.adjusted_low, row.adjusted_high)),
    has("total_score") &&
      (full || !isRelative) && {
        ...inGameUnit(figure(measure.unit, "total_score", amount)),
        meaning: "Its total over all finished games.",
      },
    has("mean_score") && inGameUnit(figure("mean", "mean_score", mean)),
    plainInterval("mean_score_low", (row) => plusMinus(row.mean_score_low, row.mean_score_high, mean)),
    has("worst_score") && inGameUnit(figure("worst", "worst_score", amount)),
    has("mean_regret") && figure("regret", "mean_regret", amount),
    plainInterval("regret_low", regretInterval),
    has("perfect_move_rate") && (full || !isCrowded) && figure("perfect", "perfect_move_rate", percent),
    has("mean_game_us") && figure("time/game", "mean_game_us", microseconds),
    full && has("p50_move_us") && figure("median move", "p50_move_us", microseconds),
    full && has("p99_move_us") && figure("p99 move", "p99_move_us", microseconds),
  ]);
}

/** A reported number may be of any size, so a small one keeps four significant digits. */
function reportedMean(value: number | null | undefined): string {
  if (typeof value !== "number" || Math.abs(value) >= 1000) return fixed(value);
  return value.toLocaleString("en", { maximumSignificantDigits: 4 });
}

/** The means of the numbers that the bots or a referee program have reported, if there are any. */
export function reportedGrid(rows: LeaderboardRow[]): Grid | undefined {
  const fields = Object.keys(rows[0]).filter((name): name is `data_${string}` => name.startsWith("data_"));
  if (fields.length === 0) return undefined;
  return gridOf(rows, [
    { title: "strategy", text: true, cell: (row) => row.strategy },
    ...fields.map((field) => ({
      ...figure(printable(dataNameOf(field)), field, reportedMean),
      meaning: `The mean over its games. It is ${printable(field)} in leaderboard.csv.`,
    })),
  ]);
}

/** Counts each entrant's games by their score, such as the number of guesses. The last column includes all higher scores. */
export function distributionGrid(rows: LeaderboardRow[], unit: string): Grid | undefined {
  const scores = distributionOf(rows[0]).length;
  const shown = Math.min(scores, MAX_SCORE_COLUMNS);
  if (shown === 0) return undefined;
  const column = (index: number): Column<LeaderboardRow> => {
    const takesRest = index === shown - 1 && scores > shown;
    return {
      title: `${index + 1}${takesRest ? "+" : ""}`,
      cell(row) {
        const counts = distributionOf(row).slice(index, takesRest ? scores : index + 1);
        return fixed(counts.reduce((sum, count) => sum + count));
      },
    };
  };
  return gridOf(rows, [
    { title: `games by ${unit}`, text: true, cell: (row) => row.strategy },
    ...Array.from({ length: shown }, (_, index) => column(index)),
  ]);
}
