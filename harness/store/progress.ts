import type { BatchResult, BoardList, Lineup } from "../core/batch.ts";
import { boardIn } from "../core/batch.ts";
import type { FaultRecord } from "../core/game-record.ts";
import type { Hashes } from "../core/hasher.ts";
import { itemSize } from "../core/meeting.ts";
import type { OpenGame } from "../core/open-game.ts";
import { Scorer } from "../core/scorer.ts";
import { type Section, Tally, type TallyShape, tallyShape } from "../core/tally.ts";
import { DistinctCount } from "../statistics/distinct.ts";
import type { LeagueMatch, Manifest } from "./manifest.ts";
import { type Checkpoint, RUN_FORMAT, type Stream } from "./manifest.ts";

/** How far a run has come: a checkpoint as it is kept in memory. */
export interface Progress {
  games: number;
  sizes: Record<Stream, number>;
  stages: Tally[];
  /** The figures of the games played so far on the last stage's next board, which no tally has yet. */
  openBoard: number[];
  distinct: Record<keyof Hashes, DistinctCount>;
  firstFaults: FaultRecord[];
  /** Only in a league. */
  matches?: LeagueMatch[];
}

export function noProgress(): Progress {
  return {
    games: 0,
    sizes: { "games.csv": 0, "boards.csv": 0, "faults.csv": 0 },
    stages: [],
    openBoard: [],
    firstFaults: [],
    // Of the games, only a rough share is ever told.
    distinct: { boards: new DistinctCount(), games: new DistinctCount(1024) },
  };
}

export function checkpointText({ manifest, progress: { stages, distinct, ...rest } }: Run): string {
  const plain = ({ sections }: Tally) =>
    Object.fromEntries(
      Object.entries(sections).flatMap(([name, cells]) => (cells.length > 0 ? [[name, Array.from(cells)]] : [])),
    );
  const checkpoint: Checkpoint = {
    format_version: RUN_FORMAT,
    id: manifest.id,
    ...rest,
    stages: stages.map(plain),
    distinct: { boards: Array.from(distinct.boards.kept()), games: Array.from(distinct.games.kept()) },
  };
  return `${JSON.stringify(checkpoint)}\n`;
}

/** The sections that a checkpoint of format 1 lacks. */
export const SINCE_FORMAT_2: Section[] = ["spreads", "differences", "replays", "largest"];

/** Undefined if the tallies do not have this shape. */
export function progressFrom(
  { format_version, id: _, stages, distinct, ...rest }: Checkpoint,
  shape: TallyShape,
): Progress | undefined {
  const progress = {
    ...noProgress(),
    ...rest,
    openBoard: rest.openBoard ?? [],
    stages: stages.map(() => new Tally(shape)),
  };
  for (const [index, { sections }] of progress.stages.entries()) {
    for (const name of Object.keys(sections) as Section[]) {
      if (format_version === 1 && SINCE_FORMAT_2.includes(name)) continue;
      const cells = stages[index][name] ?? [];
      if (cells.length !== sections[name].length) return undefined;
      sections[name].set(cells);
    }
  }
  if (distinct) addHashes(progress, distinct);
  return progress;
}

export function addHashes({ distinct }: Progress, hashes: Record<keyof Hashes, ArrayLike<number>>): void {
  distinct.boards.add(hashes.boards);
  distinct.games.add(hashes.games);
}

export interface Run {
  /** From a boards file, while the run is being played. */
  boards?: BoardList;
  /** Null for a run that writes nothing. */
  folder: string | null;
  manifest: Manifest;
  game: OpenGame;
  progress: Progress;
}

export interface StoredRun extends Run {
  folder: string;
}

export const isStored = <R extends Run>(run: R): run is R & StoredRun => run.folder !== null;

export const boardOf = ({ boards, game }: Run, number: number) =>
  boards ? boardIn(boards, number - 1) : game.board(number);

/** All of a batch but its tally. */
export function countGames(progress: Progress, { from, to, hashes, faults }: BatchResult): void {
  progress.games += to - from;
  addHashes(progress, hashes);
  for (const fault of faults)
    if (!progress.firstFaults.some(({ entrant }) => entrant === fault.entrant)) progress.firstFaults.push(fault);
}

/** Counts a batch's games, and scores a board once its games have all come, from however many batches. */
export function addToProgress(run: Run, result: BatchResult, stage: Lineup & { index: number }): void {
  const { progress, manifest, game } = run;
  const [head, tail] = result.loose;
  countGames(progress, result);
  progress.stages[stage.index] ??= new Tally(tallyShape(manifest.plan.entrants.length, game));
  const tally = progress.stages[stage.index];
  // The time of a game whose thread was ended is NaN, which JSON cannot hold and no sum uses.
  for (const figure of head) progress.openBoard.push(figure || 0);
  if (progress.openBoard.length === stage.seatings.length * itemSize(game.players)) {
    new Scorer({ tally }, stage, game).addBoard(
      boardOf(run, tally.boards + 1),
      Float64Array.from(progress.openBoard),
      0,
      tally.boards + 1,
    );
    progress.openBoard = [];
  }
  for (const figure of tail) progress.openBoard.push(figure || 0);
  tally.add(result.tally);
}
