import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HarnessError, plainCause } from "./harness-error.ts";

const duties = new Set<() => void>();

function runDuties(): void {
  for (const duty of [...duties].reverse()) duty();
}

/** Runs `duty` when the process exits, unless the returned function has called it off. */
export function atExit(duty: () => void): () => void {
  if (duties.size === 0) process.on("exit", runDuties);
  duties.add(duty);
  return () => {
    duties.delete(duty);
    if (duties.size === 0) process.off("exit", runDuties);
  };
}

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
