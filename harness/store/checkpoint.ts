// A checkpoint is a moment at which a folder's files and its ledger agree. Runs and leagues have the same kind.

import { join } from "node:path";
import type { RankBy } from "../../games/game.ts";
import { addHashes, emptyLedger, type Ledger } from "../core/ledger.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import type { DataNames } from "../core/reported-data.ts";
import { type Section, Tally, type TallyShape } from "../core/tally.ts";
import { INPUTS_FOLDER, type Stream } from "./file-names.ts";

export const CHECKPOINT_FORMAT = 3;

/** Where games are kept, and how much of each file counts. */
export interface GameFiles {
  folder: string;
  /** The id of the run or the league, which its checkpoint repeats. */
  id: string;
  /** Anything in a file beyond its size here was written after the last checkpoint, and is dropped on resuming. */
  sizes: Record<Stream, number>;
}

/** A run or a league, as far as its games are concerned. */
export interface StoredGames {
  plan: Plan;
  game: OpenGame;
  ledger: Ledger;
  files: GameFiles;
}

export const inputsOf = ({ files }: StoredGames) => join(files.folder, INPUTS_FOLDER);

export function emptyFiles(folder: string, id: string): GameFiles {
  return { folder, id, sizes: { "games.csv": 0, "boards.csv": 0, "faults.csv": 0, "more-moves.csv": 0 } };
}

/** Says that games.csv is about to get further columns. If it has this size, that has happened. */
export interface Widening {
  /** These are the names of all reported numbers in the wider file. */
  names: DataNames;
  size: number;
}

/** The contents of checkpoint.json. */
export interface Checkpoint extends Omit<Ledger, "stages" | "distinct">, Pick<GameFiles, "id" | "sizes"> {
  format_version: typeof CHECKPOINT_FORMAT;
  /** The sums in the tallies depend on the ranking, so a checkpoint with another ranking must be counted again. */
  rankBy: RankBy;
  stages: Record<string, number[]>[];
  distinct: Record<"boards" | "games", number[]>;
  widening?: Widening;
}

export function plainSections({ sections }: Tally): Record<string, number[]> {
  const used = Object.entries(sections).filter(([, cells]) => cells.length > 0);
  return Object.fromEntries(used.map(([name, cells]) => [name, Array.from(cells)]));
}

export function plainHashes({ distinct }: Ledger): Checkpoint["distinct"] {
  return { boards: Array.from(distinct.boards.kept()), games: Array.from(distinct.games.kept()) };
}

export function checkpointText({ ledger, files }: Pick<StoredGames, "ledger" | "files">, widening?: Widening): string {
  const checkpoint: Checkpoint = {
    format_version: CHECKPOINT_FORMAT,
    id: files.id,
    sizes: files.sizes,
    ...ledger,
    rankBy: ledger.stages[0]?.shape.rankBy ?? "wins",
    stages: ledger.stages.map(plainSections),
    distinct: plainHashes(ledger),
    widening,
  };
  return `${JSON.stringify(checkpoint)}\n`;
}

/** Fills these sections of a tally from stored ones. Returns false if one has another size. */
export function fillSections(tally: Tally, stored: Record<string, number[]>, names: Section[]): boolean {
  for (const name of names) {
    const cells = stored[name] ?? [];
    if (cells.length !== tally.sections[name].length) return false;
    tally.sections[name].set(cells);
  }
  return true;
}

/** The ledger that a checkpoint holds, or undefined if its tallies do not have this shape. */
export function ledgerFrom(checkpoint: Checkpoint, shape: TallyShape): Ledger | undefined {
  const { games, openBoard, firstFaults, reportedData, pairs, matches } = checkpoint;
  const ledger = { ...emptyLedger(), games, openBoard, firstFaults, reportedData, pairs, matches };
  for (const stored of checkpoint.stages) {
    const tally = new Tally(shape);
    if (!fillSections(tally, stored, Object.keys(tally.sections) as Section[])) return undefined;
    ledger.stages.push(tally);
  }
  addHashes(ledger, checkpoint.distinct);
  return ledger;
}
