import { readdirSync, readFileSync } from "node:fs";

/** Inherited by every process that a bot starts, however it detaches itself. */
export const MARK_VARIABLE = "TURNEU_MARK";

export function killQuietly(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

function carries(pid: string, mark: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`).includes(`${MARK_VARIABLE}=${mark}`);
  } catch {
    return false;
  }
}

/** Kills the processes whose mark begins with `mark`. Only Linux shows other processes' environments. */
export function killMarked(mark: string): void {
  if (process.platform !== "linux") return;
  // One may fork while the list is read, so look again until none is left.
  for (let attempt = 0; attempt < 10; attempt++) {
    const marked = readdirSync("/proc").filter((name) => /^\d+$/.test(name) && carries(name, mark));
    if (marked.length === 0) return;
    for (const pid of marked) killQuietly(Number(pid));
  }
}
