/** The rows of a run's tables. docs/files.md describes each column. */
type Figure = number | null;

interface Margins {
  mean_margin: Figure;
  margin_low: Figure;
  margin_high: Figure;
}

interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

/** Two-player games have the margins, one-player games the three scores. */
export interface LeaderboardRow extends Results, Partial<Margins> {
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
  round_reached?: number;
  [guesses: `guesses_${number}`]: number;
}

export interface PairingRow extends Results, Margins {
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
}

export interface BracketRow {
  round: number;
  first: string;
  second: string;
  winner: string | null;
  first_points: Figure;
  second_points: Figure;
  margin: Figure;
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
];
export const BRACKET_COLUMNS = ["round", "first", "second", "winner", "first_points", "second_points", "margin"];

/** How many games took 1, 2, ... guesses. */
export function distributionOf(row: LeaderboardRow): number[] {
  return Object.entries(row).flatMap(([column, count]) => (/_\d+$/.test(column) ? [count as number] : []));
}
