import type { BatchResult } from "../core/batch.ts";
import type { FaultRecord } from "../core/game-record.ts";
import type { OpenGame } from "../core/open-game.ts";
import { type Section, Tally, type TallyShape, tallyShape } from "../core/tally.ts";
import type { Manifest } from "./manifest.ts";
import { type Checkpoint, RUN_FORMAT, type Stream } from "./manifest.ts";

/** How far a run has come: a checkpoint as it is kept in memory. */
export interface Progress {
  games: number;
  sizes: Record<Stream, number>;
  stages: Tally[];
  firstFaults: FaultRecord[];
}

export function noProgress(): Progress {
  return { games: 0, sizes: { "games.csv": 0, "boards.csv": 0, "faults.csv": 0 }, stages: [], firstFaults: [] };
}

export function checkpointText({ games, sizes, stages, firstFaults }: Progress): string {
  const plain = ({ sections }: Tally) =>
    Object.fromEntries(Object.entries(sections).map(([name, cells]) => [name, Array.from(cells)])) as Record<
      Section,
      number[]
    >;
  const checkpoint: Checkpoint = { format_version: RUN_FORMAT, games, sizes, firstFaults, stages: stages.map(plain) };
  return `${JSON.stringify(checkpoint)}\n`;
}

/** Undefined if the tallies do not have this shape. */
export function progressFrom(
  { games, sizes, stages, firstFaults }: Checkpoint,
  shape: TallyShape,
): Progress | undefined {
  const tallies = stages.map(() => new Tally(shape));
  for (const [index, { sections }] of tallies.entries()) {
    for (const name of Object.keys(sections) as Section[]) {
      if (stages[index][name]?.length !== sections[name].length) return undefined;
      sections[name].set(stages[index][name]);
    }
  }
  return { games, sizes, stages: tallies, firstFaults };
}

export interface Run {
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

/** Counts a batch's games. */
export function addToProgress(
  { progress, manifest, game }: Run,
  result: BatchResult,
  stage: number,
  games: number,
): void {
  progress.games += games;
  progress.stages[stage] ??= new Tally(tallyShape(manifest.plan.entrants.length, game));
  progress.stages[stage].add(result.tally);
  for (const fault of result.faults) {
    if (!progress.firstFaults.some(({ entrant }) => entrant === fault.entrant)) progress.firstFaults.push(fault);
  }
}
