import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atExit } from "./at-exit.ts";
import { HarnessError, plainCause } from "./errors.ts";

/** A temporary folder, made when first used and gone after `remove` or the end of the process. */
export class Scratch {
  #made: { path: string; callOff: () => void } | undefined;

  get exists(): boolean {
    return this.#made !== undefined;
  }

  get path(): string {
    try {
      this.#made ??= { path: mkdtempSync(join(tmpdir(), "turneu-")), callOff: atExit(() => this.remove()) };
    } catch (error) {
      throw new HarnessError(`cannot make a temporary folder in ${tmpdir()}: ${plainCause(error)}`);
    }
    return this.#made.path;
  }

  remove(): void {
    if (!this.#made) return;
    this.#made.callOff();
    rmSync(this.#made.path, { recursive: true, force: true, maxRetries: 2 });
    this.#made = undefined;
  }
}
