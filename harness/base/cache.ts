// Keeps what is slow to make, such as builds and solved games, from one command to the next. Nothing depends on an
// entry being there.

import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { deserialize, serialize } from "node:v8";
import { contentHash } from "./assets.ts";
import { VERSION } from "./version.ts";

/** Beyond this size, the entries that have been unused for longest are removed. */
const MAX_CACHE_BYTES = 2 ** 30;
const HASH_LENGTH = 32;
/** The user may have other files in the folder, and only these are ever removed. */
const OUR_FILE = /^[0-9a-f]{32}\.turneu(\.[\w-]+)?$/;

export function cacheFolder(): string {
  const { TURNEU_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(TURNEU_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "turneu"));
}

const pathOf = (key: unknown) => join(cacheFolder(), `${contentHash(JSON.stringify([VERSION, key]))}.turneu`);

/** An entry begins with the hash of the rest, so one that is damaged or half written counts as missing. */
export function readCache<Value>(key: unknown): Value | undefined {
  try {
    const entry = readFileSync(pathOf(key));
    const body = entry.subarray(HASH_LENGTH);
    if (entry.toString("latin1", 0, HASH_LENGTH) !== contentHash(body)) return undefined;
    utimesSync(pathOf(key), new Date(), new Date());
    return deserialize(body) as Value;
  } catch {
    return undefined;
  }
}

function removeOldest(folder: string): void {
  const entries = readdirSync(folder)
    .filter((name) => OUR_FILE.test(name))
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const { path, stats } of entries) {
    bytes += stats.size;
    if (bytes > MAX_CACHE_BYTES) rmSync(path, { force: true });
  }
}

export function writeCache(key: unknown, value: unknown): void {
  try {
    const body = serialize(value);
    const draft = `${pathOf(key)}.${randomUUID()}`;
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    // A solved game may take hundreds of megabytes, and joining the two parts in memory would copy it.
    writeFileSync(draft, contentHash(body));
    appendFileSync(draft, body);
    renameSync(draft, pathOf(key));
    removeOldest(cacheFolder());
  } catch {
    // With a full or read-only cache, the work is simply done again next time.
  }
}
