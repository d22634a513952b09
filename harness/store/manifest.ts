import { randomUUID } from "node:crypto";
import type { RankBy } from "../../games/game.ts";
import type { Machine } from "../base/version.ts";
import { VERSION } from "../base/version.ts";
import type { FaultRecord } from "../core/game-record.ts";
import type { Plan } from "../core/plan.ts";
import { gameAssets } from "../core/plan.ts";
import type { SequentialTest } from "../statistics/sequential.ts";

export const RUN_FORMAT = 2;
export const MANIFEST_FILE = "run.json";
export const CHECKPOINT_FILE = "checkpoint.json";
export const INPUTS_FOLDER = "inputs";
/** The files that grow as the run goes. */
export const STREAMS = ["games.csv", "boards.csv", "faults.csv"] as const;
export type Stream = (typeof STREAMS)[number];

/** `stopped` is by a bot's timeouts. A killed run stays `running`. */
export const STATUSES = ["running", "finished", "interrupted", "stopped", "failed"] as const;
export type Status = (typeof STATUSES)[number];

export const FORMATS = ["round-robin", "gauntlet", "knockout", "compare"] as const;

export interface Schedule {
  /** A league has no run.json, but is read as a run. */
  format: (typeof FORMATS)[number] | "league";
  /** For each match of a knockout; at most, for a comparison. */
  boards: number;
  /** A run of format 1 has none. It goes by wins, and its knockout does not break ties by forfeits. */
  rankBy?: RankBy;
  test?: SequentialTest & { require?: "stronger" | "not-weaker" };
}

/** run.json */
export interface Manifest {
  format_version: number;
  status: Status;
  started: string;
  /** Tells its checkpoint from that of a run which it has replaced. A run begun in format 1 has none. */
  id?: string;
  /** The entrants and flags as they were given. Relative paths begin at `cwd`. */
  request: { entrants: string[]; settings: Record<string, string>; cwd?: string };
  plan: Plan;
  schedule: Schedule;
  /** The asset holds the file's boards as JSON, and is named by their hash. */
  boardsFile?: {
    path: string;
    asset: string;
    /** The run has written over the original. */
    isReplaced?: boolean;
  };
  versions: { turneu: string; node: string };
  machines: Machine[];
}

/** In a league: all that some versions have played together. The lists go by these versions, and are sums over boards. */
export interface LeagueMatch {
  /** Ascending. */
  versions: number[];
  boards: number;
  /** As a tally has them. */
  halfPoints: number[];
  results: number[];
  products: number[];
  /** Their own totals, the squares of each board's, and their finished games. */
  scores: number[];
  squares: number[];
  finished: number[];
}

/** checkpoint.json: a moment at which the files and the tallies agree. */
export interface Checkpoint {
  format_version: number;
  games: number;
  /** Anything in a file beyond its size here was written later, and is dropped on resuming. */
  sizes: Record<Stream, number>;
  /** One tally for each round of a knockout, otherwise just one. */
  stages: Record<string, number[]>[];
  /** These come with format 2. The first is that of the manifest to which it belongs. */
  id?: string;
  openBoard?: number[];
  distinct?: Record<"boards" | "games", number[]>;
  firstFaults: FaultRecord[];
  matches?: LeagueMatch[];
}

export function newManifest(
  request: Manifest["request"],
  plan: Plan,
  schedule: Schedule,
  boardsFile?: Manifest["boardsFile"],
): Manifest {
  return {
    format_version: RUN_FORMAT,
    status: "running",
    started: new Date().toISOString(),
    id: randomUUID(),
    ...{ request, plan, schedule, boardsFile },
    versions: { turneu: VERSION, node: process.versions.node },
    machines: [],
  };
}

/** The assets that a run keeps in its folder. */
export const storedAssets = ({ plan, boardsFile }: Manifest) => [
  ...gameAssets(plan.game),
  ...(boardsFile ? [boardsFile.asset] : []),
];
