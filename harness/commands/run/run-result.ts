import type { RankBy } from "../../../games/game.ts";
import type { Seed } from "../../../games/random.ts";
import type { NotStarted } from "../../core/plan.ts";
import type { Comparison } from "../../results/comparison.ts";
import { textsOf } from "../../results/notes.ts";
import type { FirstFault, ResultTables } from "../../results/tables.ts";
import { resultsOf, type TournamentResults } from "../../results/tournament-results.ts";
import type { Run, Status } from "../../store/run-folder.ts";
import type { ReportOutcome } from "../report-outcome.ts";

/** What the library returns and --json prints. The fields of a Comparison are there for a run of `compare`. */
export interface RunResult<Out extends string | null = string | null>
  extends ResultTables,
    ReportOutcome,
    Partial<Comparison> {
  /** The run's folder, or null if it wrote nothing. */
  out: Out;
  status: Status;
  /** Why a run has the status `stopped`. */
  stopped?: string;
  game: string;
  /** With this seed, the same command plays the same games. */
  seed: Seed;
  rank_by: RankBy;
  /** The result in a sentence. */
  headline: string;
  /** What else a reader must know, in a sentence or two each. */
  notes: string[];
  boards: number;
  /** This is exact up to 8,191, and within about 1% beyond. */
  distinct_boards: number;
  games: number;
  /** How often a game was begun again because a bot had to wait for a core. */
  replayed_games: number;
  faults: FirstFault[];
  /** The entrants that --keep-going has left out. */
  not_started: NotStarted[];
}

/** A run with what it has shown, both as data for turneu itself and in its public form. */
export interface RunOutcome {
  run: Run;
  results: TournamentResults;
  result: RunResult;
  /** The flag whose limit has stopped it, if any. */
  stoppedBy?: string;
}

export function outcomeOf(run: Run): RunOutcome {
  const { status } = run.info;
  const results = resultsOf(run, status === "finished");
  const result: RunResult = {
    out: run.files?.folder ?? null,
    status,
    game: run.game.name,
    seed: run.plan.seed,
    rank_by: run.schedule.rankBy,
    headline: results.headline,
    notes: textsOf(results.notes),
    boards: results.boards,
    distinct_boards: results.distinctBoards,
    games: results.games,
    replayed_games: results.replayedGames,
    ...results.comparison?.figures,
    ...results.tables,
    faults: results.faults,
    not_started: run.info.notStarted ?? [],
  };
  return { run, results, result };
}
