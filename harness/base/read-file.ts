import { closeSync, createReadStream, fstatSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "../../games/input-error.ts";
import { codeOf, plainCause } from "./errors.ts";
import { memoryText } from "./units.ts";

export const MAX_FILE_BYTES = 256 * 2 ** 20;

/** What a message calls a user's file. */
export const fileName = (path: string) => (path === "-" ? "standard input" : path);

function refuseIfLarger(size: number, limit: number): void {
  if (size > limit) throw new Error(`it is larger than the limit of ${memoryText(limit)}`);
}

const unreadable = (path: string, error: unknown) =>
  new InputError(`cannot read ${fileName(path)}: ${plainCause(error)}`);

/** Reads from a descriptor, and waits for data even if the descriptor is non-blocking, by trying again every `napMs`. */
export function readWhenReady(fd: number, chunk: Buffer, napMs: number): number {
  for (;;) {
    try {
      return readSync(fd, chunk);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, napMs);
    }
  }
}

/** Reads a user's file whole, or standard input for `-`. */
export function readBytes(path: string, limit = MAX_FILE_BYTES): Buffer {
  let fd = 0;
  try {
    if (path !== "-") fd = openSync(path, "r");
    refuseIfLarger(fstatSync(fd).size, limit);
    const chunks: Buffer[] = [];
    const chunk = Buffer.allocUnsafe(1 << 20);
    let total = 0;
    for (;;) {
      // Another program may have left a shared standard input non-blocking.
      const count = readWhenReady(fd, chunk, 5);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(chunk.subarray(0, count)));
      total += count;
      refuseIfLarger(total, limit);
    }
  } catch (error) {
    throw unreadable(path, error);
  } finally {
    if (fd !== 0) closeSync(fd);
  }
}

/** Reads a user's file in pieces, or standard input for `-`. Waiting for each piece gives Ctrl-C its turn. */
export async function* streamBytes(path: string, limit: number): AsyncGenerator<Buffer> {
  try {
    refuseIfLarger((path === "-" ? fstatSync(0) : statSync(path)).size, limit);
    let total = 0;
    for await (const bytes of path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 18 })) {
      total += bytes.length;
      refuseIfLarger(total, limit);
      yield bytes;
    }
  } catch (error) {
    throw unreadable(path, error);
  }
}
