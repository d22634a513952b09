import { type PooledResults, pooledResults, type Skipped } from "../results/pooled-results.ts";
import type { PairingRow } from "../results/rows.ts";
import type { RateRequest } from "../session/requests/rate.ts";
import { type PoolRatings, ratePool } from "../statistics/pooled/rate-pool.ts";
import { rounded } from "../statistics/rounded.ts";
import { encodeTable } from "../store/csv.ts";
import { csvPieces, type Value } from "../store/csv-pieces.ts";
import { replaceResults } from "../store/out-folder.ts";
import type { ReportOutcome } from "./report-outcome.ts";
import type { RunResult } from "./run/run-result.ts";

const RATED_COLUMNS = [
  "rank",
  "strategy",
  "games",
  "wins",
  "draws",
  "losses",
  "forfeits",
  "score",
  "elo",
  "elo_low",
  "elo_high",
];
const RATED_PAIRING_COLUMNS = ["strategy", "opponent", "games", "wins", "draws", "losses"];

/** What a run returns, as far as games from anywhere can tell it. `boards` counts the independent samples. */
export interface RateResult extends Omit<RunResult, "game" | "seed"> {
  /** This is null unless all sources are runs of one game. */
  game: string | null;
  sources: string[];
  anchor: string | null;
  /** The advantage of moving first in Elo, with its interval. It is fitted only where the seats are not balanced. */
  advantage: number | null;
  advantage_low: number | null;
  advantage_high: number | null;
  skipped: Skipped;
}

export interface RateOutcome extends ReportOutcome {
  request: RateRequest;
  ratings: PoolRatings;
  results: PooledResults;
}

function* cellsOf(pairings: Iterable<PairingRow>): Generator<Value[]> {
  for (const { strategy, opponent, games, wins, draws, losses } of pairings)
    yield [strategy, opponent, games, wins, draws, losses];
}

export function rate(request: RateRequest): RateOutcome {
  const { gathered, out, csv } = request;
  const ratings = ratePool(gathered.pool, request);
  const results = pooledResults(gathered, ratings);
  if (out !== undefined) {
    replaceResults(out, {
      "leaderboard.csv": encodeTable(RATED_COLUMNS, results.leaderboard, csv),
      "pairings.csv": csvPieces(RATED_PAIRING_COLUMNS, cellsOf(results.pairings()), csv),
    });
  }
  return { request, ratings, results };
}

/** The public form of an outcome. It lists every pairing, which takes a while with thousands of players. */
export function rateResultOf({ request, ratings, results, ...report }: RateOutcome): RateResult {
  const { advantage, samples } = ratings;
  const { gathered, anchor } = request;
  return {
    out: request.out ?? null,
    status: "finished",
    game: request.game ?? null,
    sources: request.sources,
    rank_by: "wins",
    headline: results.headline,
    notes: results.notes,
    boards: samples,
    distinct_boards: samples,
    games: results.games,
    skipped: gathered.skipped,
    replayed_games: 0,
    anchor: anchor ? gathered.pool.names[anchor.player] : null,
    advantage: rounded(advantage?.value, 1),
    advantage_low: rounded(advantage?.low, 1),
    advantage_high: rounded(advantage?.high, 1),
    leaderboard: results.leaderboard,
    pairings: [...results.pairings()],
    breakdown: [],
    faults: [],
    not_started: [],
    ...report,
  };
}
