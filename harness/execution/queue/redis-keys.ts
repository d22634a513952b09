import type { Redis } from "ioredis";
import type { Machine } from "../../base/version.ts";
import type { LiveFile } from "../file-watch.ts";

/**
 * What coordinators and workers keep in Redis. Each run has a BullMQ queue and a few keys under one prefix, and is
 * listed in one shared set. A run lives as long as its listing, which its coordinator keeps renewing.
 */
const RUNS = "turneu:runs";
export const QUEUE_PREFIX = "turneu";
const LISTING_MS = 20_000;
/** A script in Redis can pass only a few thousand arguments to a command. */
const KEYS_PER_REMOVAL = 4000;

export const keysOf = (run: string) => ({
  listing: `turneu:${run}:notice`,
  /** A hash of the files that the plan needs, by name. */
  assets: `turneu:${run}:assets`,
  /** A hash of the workers' statuses. */
  workers: `turneu:${run}:cards`,
  /** A list of the workers' answers. */
  answers: `turneu:${run}:answers`,
});

/** Read by workers of every version, so its fields must stay as they are. */
export interface RunListing {
  version: string;
  needsCode: boolean;
  host: string;
  pid: number;
  /** The files of its programs, which a worker must have too. Only a worker of the same version reads this. */
  files: LiveFile[];
}

/** How a worker stands towards one run. Read by coordinators of every version. */
export interface WorkerStatus {
  machine: Machine;
  threads: number;
  refusal?: string;
  /** Changes with every renewal, which shows that the worker lives without comparing clocks. */
  beat: number;
}

export async function listRun(redis: Redis, run: string, listing: RunListing): Promise<void> {
  await redis.multi().set(keysOf(run).listing, JSON.stringify(listing), "PX", LISTING_MS).sadd(RUNS, run).exec();
}

/** Every listed run, with its listing if that has not lapsed. */
export async function listRuns(redis: Redis): Promise<Map<string, RunListing | undefined>> {
  const runs = await redis.smembers(RUNS);
  const notices = runs.length > 0 ? await redis.mget(runs.map((run) => keysOf(run).listing)) : [];
  return new Map(runs.map((run, i) => [run, parseOr<RunListing>(notices[i])]));
}

export function parseOr<T>(json: string | null): T | undefined {
  try {
    return JSON.parse(json ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Writes only while the run lives, so that a late worker leaves no key behind. */
export function whileListed(
  redis: Redis,
  run: string,
  command: "HSET" | "RPUSH",
  key: string,
  ...values: string[]
): Promise<unknown> {
  const script = "if redis.call('EXISTS', KEYS[1]) == 1 then redis.call(ARGV[1], KEYS[2], unpack(ARGV, 2)) end";
  return redis.eval(script, 2, keysOf(run).listing, key, command, ...values);
}

/** A run without its listing has ended: its workers leave it, and anyone may remove its keys. */
export async function unlistRun(redis: Redis, run: string): Promise<void> {
  await redis.del(keysOf(run).listing);
}

/** Removes keys of a run that has ended. If the run is listed, it removes nothing and returns false. */
export async function removeUnlessListed(redis: Redis, run: string, keys: string[]): Promise<boolean> {
  const script =
    "if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end redis.call('UNLINK', unpack(KEYS, 2)) return 1";
  return (await redis.eval(script, 1 + keys.length, keysOf(run).listing, ...keys)) === 1;
}

async function findKeys(redis: Redis, run: string): Promise<string[]> {
  // Anyone may write to the set of runs, and a name such as "*" must not match the keys of other runs.
  if (!/^[0-9a-f]+$/.test(run)) return [];
  const pages: string[][] = await redis.scanStream({ match: `turneu:${run}:*`, count: 1000 }).toArray();
  return pages.flat();
}

/**
 * Removes all that is left of a run that has ended. A worker that is still at work on it makes new keys as it moves
 * jobs about, so this goes on until it finds none. It stops if a coordinator that was only slow lists the run again.
 */
export async function removeRun(redis: Redis, run: string): Promise<void> {
  for (let keys = await findKeys(redis, run); keys.length > 0; keys = await findKeys(redis, run)) {
    if (!(await removeUnlessListed(redis, run, keys.slice(0, KEYS_PER_REMOVAL)))) return;
  }
  await redis.srem(RUNS, run);
}
