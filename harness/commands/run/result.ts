import { join } from "node:path";
import type { RankBy } from "../../../games/game.ts";
import { replaceFiles } from "../../base/write-file.ts";
import type { Fault } from "../../core/fault.ts";
import { hasLuck } from "../../core/luck.ts";
import { encodeTable } from "../../store/csv.ts";
import type { Status } from "../../store/manifest.ts";
import type { Run, StoredRun } from "../../store/progress.ts";
import type { Reported } from "../reported.ts";
import { type Comparison, comparisonOf } from "./comparison.ts";
import { headlineOf } from "./headline.ts";
import { notesOf, replayedGames } from "./notes.ts";
import { ADJUSTED_COLUMNS, BRACKET_COLUMNS, BREAKDOWN_COLUMNS, PAIRING_COLUMNS } from "./rows.ts";
import { stagesSoFar } from "./stages.ts";
import { type Standings, standingsOf } from "./standings.ts";

/** An entrant's first fault. */
export interface FirstFault {
  strategy: string;
  /** All its forfeits. */
  count: number;
  game: number;
  reason: Fault["reason"];
  detail: string;
}

/** The fields of a Comparison are there for a run of `compare`. */
export interface RunResult<Out extends string | null = string | null> extends Standings, Reported, Partial<Comparison> {
  /** The run's folder; null if it wrote nothing. */
  out: Out;
  status: Status;
  /** Why a run has the status `stopped`. */
  stopped?: string;
  game: string;
  rank_by: RankBy;
  /** The result in a sentence. */
  headline: string;
  /** What else a reader must know, a sentence or two each. */
  notes: string[];
  boards: number;
  /** Exact up to 8,191, and within about 1% beyond. */
  distinct_boards: number;
  games: number;
  /** How often a game was begun again because a bot had to wait for a core. */
  replayed_games: number;
  faults: FirstFault[];
}

export function firstFaultsOf({ manifest, progress }: Run, { leaderboard }: Standings): FirstFault[] {
  return progress.firstFaults.map(({ entrant, game, reason, detail }) => {
    const strategy = manifest.plan.entrants[entrant].label;
    return {
      strategy,
      count: leaderboard.find((row) => row.strategy === strategy)?.forfeits ?? 0,
      game,
      reason,
      detail,
    };
  });
}

export function resultOf(run: Run): RunResult {
  const { manifest, progress } = run;
  const standings = standingsOf(run);
  const faults = firstFaultsOf(run, standings);
  const boards = stagesSoFar(run)[0]?.boards ?? 0;
  const distinctBoards = progress.distinct.boards.count(boards);
  const comparison = manifest.schedule.test && comparisonOf(run, manifest.schedule.test, standings);
  return {
    out: run.folder,
    status: manifest.status,
    game: manifest.plan.game.name,
    rank_by: manifest.schedule.rankBy ?? "wins",
    headline: comparison?.sentence ?? headlineOf(run, standings),
    notes: notesOf(run, standings, distinctBoards),
    boards,
    distinct_boards: distinctBoards,
    games: progress.games,
    replayed_games: replayedGames(run),
    ...comparison,
    ...standings,
    faults,
  };
}

export function writeTables(
  { folder, manifest, game }: StoredRun,
  { leaderboard, pairings, breakdown, bracket }: Standings,
): void {
  const table = (name: string, columns: string[], rows: object[]): [string, string] => [
    join(folder, name),
    encodeTable(columns, rows, manifest.plan.csv),
  ];
  replaceFiles([
    table("leaderboard.csv", Object.keys(leaderboard[0]), leaderboard),
    table("pairings.csv", [...PAIRING_COLUMNS, ...(hasLuck(game) ? ADJUSTED_COLUMNS : [])], pairings),
    table("breakdown.csv", BREAKDOWN_COLUMNS, breakdown),
    ...(bracket ? [table("bracket.csv", BRACKET_COLUMNS, bracket)] : []),
  ]);
}
