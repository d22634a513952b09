import type { GameParts } from "../../games/game.ts";
import { amount, fixed, microseconds, percent, plusMinus, signed } from "../base/figures.ts";
import { distributionOf, type LeaderboardRow } from "../commands/run/rows.ts";
import { type Column, type Table, tabulate } from "./table.ts";

type Field = keyof LeaderboardRow;

function figure(
  title: string,
  field: Field,
  format: (value: number | null | undefined) => string,
): Column<LeaderboardRow> {
  return { title, cell: (row) => format(row[field] as number | null), value: (row) => row[field] };
}

/** The columns that say something about this run; `detail` adds those for which a terminal has no room. */
export function leaderboardTable(rows: LeaderboardRow[], { measure }: GameParts, detail: "brief" | "full"): Table {
  const has = (field: Field) => rows.some((row) => typeof row[field] === "number");
  const full = detail === "full";
  return tabulate(rows, [
    figure("#", "rank", fixed),
    { title: "strategy", text: true, cell: (row) => row.strategy },
    has("elo") && figure("Elo", "elo", (elo) => signed(elo, fixed)),
    has("elo_low") && { title: "", cell: (row) => plusMinus(row.elo_low, row.elo_high, fixed) },
    has("score") && figure("score", "score", percent),
    figure("games", "games", fixed),
    ...(["wins", "draws", "losses"] as const).map((field) => full && has("score") && figure(field, field, fixed)),
    rows.some((row) => row.forfeits > 0) && figure("forfeits", "forfeits", fixed),
    has("mean_margin") && figure("margin", "mean_margin", signed),
    has("margin_low") && { title: "", cell: (row) => plusMinus(row.margin_low, row.margin_high) },
    has("mean_score") && figure(measure.unit, "total_score", amount),
    has("mean_score") && figure("mean", "mean_score", (mean) => fixed(mean, Math.abs(mean ?? 0) < 100 ? 3 : 0)),
    has("mean_score") && figure("worst", "worst_score", amount),
    has("mean_regret") && figure("regret", "mean_regret", amount),
    has("perfect_move_rate") && (full || !has("mean_score")) && figure("perfect", "perfect_move_rate", percent),
    figure("time/game", "mean_game_us", microseconds),
    full && figure("median move", "p50_move_us", microseconds),
    full && figure("p99 move", "p99_move_us", microseconds),
  ]);
}

/** Games by their number of guesses. The last column takes in all that would not fit. */
export function distributionTable(rows: LeaderboardRow[], unit: string): Table | undefined {
  const scores = distributionOf(rows[0]).length;
  const shown = Math.min(scores, 12);
  if (shown === 0) return undefined;
  const column = (index: number): Column<LeaderboardRow> => {
    const takesRest = index === shown - 1 && scores > shown;
    return {
      title: `${index + 1}${takesRest ? "+" : ""}`,
      cell: (row) =>
        fixed(
          distributionOf(row)
            .slice(index, takesRest ? scores : index + 1)
            .reduce((sum, count) => sum + count),
        ),
    };
  };
  return tabulate(rows, [
    { title: `games by ${unit}`, text: true, cell: (row) => row.strategy },
    ...Array.from({ length: shown }, (_, index) => column(index)),
  ]);
}
