import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../games/input-error.ts";
import { HarnessError } from "../base/errors.ts";
import type { Scratch } from "../base/scratch.ts";

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
const MADE_AT_ONCE = 16;

export interface Fifo {
  path: string;
  reader: number;
  writer: number;
}

/** Named pipes. Node's own pipes never block, and a blocking read is the fastest way to wait for a reply. */
export class Fifos {
  private readonly scratch: Scratch;
  private readonly spare: string[] = [];
  private made = 0;

  constructor(scratch: Scratch) {
    this.scratch = scratch;
  }

  open(writes: "block" | "never-block"): Fifo {
    if (this.spare.length === 0) {
      const paths = Array.from({ length: MADE_AT_ONCE }, () => join(this.scratch.path, `pipe-${this.made++}`));
      try {
        execFileSync("mkfifo", paths, { stdio: "pipe", env: { PATH: `${process.env.PATH}:/usr/bin:/bin` } });
      } catch (error) {
        throw new HarnessError(`programs need named pipes, and mkfifo failed: ${messageOf(error)}`);
      }
      this.spare.push(...paths);
    }
    const path = this.spare.pop() as string;
    // Opening either end waits for the other, unless one is there already.
    const placeholder = openSync(path, O_RDONLY | O_NONBLOCK);
    const writer = openSync(path, O_WRONLY | (writes === "block" ? 0 : O_NONBLOCK));
    const reader = openSync(path, O_RDONLY);
    closeSync(placeholder);
    return { path, reader, writer };
  }
}

/** Slips text into a pipe from outside. A full or closed pipe has no reader waiting, so a failure does not matter. */
export function inject(path: string, text: string): void {
  let fd: number | undefined;
  try {
    fd = openSync(path, O_WRONLY | O_NONBLOCK);
    writeSync(fd, text);
  } catch {
    // See above.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
