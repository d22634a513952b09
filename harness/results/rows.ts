// The rows of the result tables. docs/files.md describes each column.

type Figure = number | null;

interface Margins {
  mean_margin: Figure;
  margin_low: Figure;
  margin_high: Figure;
}

/** These are there if the game measures luck. */
interface AdjustedMargins {
  adjusted_margin?: Figure;
  adjusted_low?: Figure;
  adjusted_high?: Figure;
}

interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

/** One-player games have the three scores, and all others the margins. */
export interface LeaderboardRow extends Results, Partial<Margins>, AdjustedMargins {
  rank: number;
  strategy: string;
  forfeits: number;
  score: Figure;
  elo: Figure;
  elo_low: Figure;
  elo_high: Figure;
  total_score?: Figure;
  mean_score?: Figure;
  worst_score?: Figure;
  mean_regret: Figure;
  perfect_move_rate: Figure;
  mean_game_us: Figure;
  p50_move_us: Figure;
  p99_move_us: Figure;
  /** These are there only where they decide the rank. */
  mean_score_low?: Figure;
  mean_score_high?: Figure;
  regret_low?: Figure;
  regret_high?: Figure;
  /** The mean over boards of the score in percent of the best. */
  mean_relative?: Figure;
  /** Where a mean decides the rank, this is that mean with the forfeits charged. */
  ranked_mean?: Figure;
  ranked_low?: Figure;
  ranked_high?: Figure;
  /** These two are there with three players or more. */
  mean_rank?: Figure;
  first_places?: number;
  round_reached?: number;
  [guesses: `guesses_${number}`]: number;
  /** The means of what a referee program or the bot reports. */
  [name: `data_${string}`]: Figure;
}

export interface PairingRow extends Results, Margins, AdjustedMargins {
  strategy: string;
  opponent: string;
}

export interface BreakdownRow {
  strategy: string;
  by: string;
  low: Figure;
  high: Figure;
  games: number;
  forfeits: number;
  score: Figure;
  mean_score: Figure;
  mean_regret: Figure;
  mean_game_us: Figure;
  score_low: Figure;
  score_high: Figure;
  mean_score_low: Figure;
  mean_score_high: Figure;
  regret_low: Figure;
  regret_high: Figure;
}

export interface BracketRow {
  round: number;
  first: string;
  second: string;
  winner: string | null;
  first_points: Figure;
  second_points: Figure;
  margin: Figure;
  decided_by: "points" | "forfeits" | "margin" | "seeding" | null;
}

export const PAIRING_COLUMNS = [
  "strategy",
  "opponent",
  "games",
  "wins",
  "draws",
  "losses",
  "mean_margin",
  "margin_low",
  "margin_high",
];
export const ADJUSTED_COLUMNS = ["adjusted_margin", "adjusted_low", "adjusted_high"];
export const BREAKDOWN_COLUMNS = [
  "strategy",
  "by",
  "low",
  "high",
  "games",
  "forfeits",
  "score",
  "mean_score",
  "mean_regret",
  "mean_game_us",
  "score_low",
  "score_high",
  "mean_score_low",
  "mean_score_high",
  "regret_low",
  "regret_high",
];
export const BRACKET_COLUMNS = [
  "round",
  "first",
  "second",
  "winner",
  "first_points",
  "second_points",
  "margin",
  "decided_by",
];

/** A distribution's columns are named by the unit and a number, such as `guesses_3`. Reported data may look alike. */
const isDistributionColumn = (column: string) => /_\d+$/.test(column) && !column.startsWith("data_");

/** Returns how many games took 1, 2, ... guesses. */
export function distributionOf(row: LeaderboardRow): number[] {
  return Object.entries(row).flatMap(([column, count]) => (isDistributionColumn(column) ? [count as number] : []));
}
