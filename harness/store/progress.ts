import type { FaultRecord } from "../core/batch.ts";
import { type Section, Tally, type TallyShape } from "../core/tally.ts";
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
