import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/** Linux shows how long each thread has been ready to run, yet without a core. Elsewhere that is never known. */
function threadWaitUs(task: string): number {
  try {
    return (Number(readFileSync(`${task}/schedstat`, "latin1").split(" ")[1]) / 1000) | 0;
  } catch {
    return 0;
  }
}

/** However busy the machine, a call ends after this many times its limit. */
export const MAX_STRETCH = 10;

/** How many times longer this thread's work has taken so far than it would have with a core to itself. */
export function slowdownSoFar(): number {
  try {
    const [running, waiting] = readFileSync("/proc/thread-self/schedstat", "latin1").split(" ").map(Number);
    return running > 0 ? Math.min(1 + waiting / running, MAX_STRETCH) : 1;
  } catch {
    return 1;
  }
}

/** The wait of a process, with its threads and all that they have started. */
function familyWaitUs(pid: number | string): number {
  let total = 0;
  try {
    for (const thread of readdirSync(`/proc/${pid}/task`)) {
      const task = `/proc/${pid}/task/${thread}`;
      total += threadWaitUs(task);
      for (const child of readFileSync(`${task}/children`, "latin1").split(" "))
        if (child) total += familyWaitUs(child);
    }
  } catch {
    // It has ended, or the system does not list children.
  }
  return total | 0;
}

/** The cells hold the ids of the thread and of the child, each followed by its wait at the mark. */
const THREAD = 0;
const THREAD_BEFORE = 1;
const CHILD = 2;
const CHILD_BEFORE = 3;
export const CORE_WAIT_CELLS = 4;

/**
 * How long a thread, and the child that it waits for, have had to wait for a core since a mark. Asking costs more than
 * most moves, so a mark serves for a while. The cells are shared, so that the watchdog can ask too; they wrap around.
 */
export class CoreWait {
  private readonly cells: Int32Array;

  constructor(cells: Int32Array = new Int32Array(CORE_WAIT_CELLS)) {
    this.cells = cells;
  }

  /** Only the thread itself may call this. */
  markThread(): void {
    const { cells } = this;
    try {
      cells[THREAD] ||= Number(readlinkSync("/proc/thread-self").split("/").pop());
    } catch {
      cells[THREAD] = -1;
    }
    cells[THREAD_BEFORE] = this.threadUs();
  }

  static markOfChild(pid: number): number {
    return familyWaitUs(pid);
  }

  followChild(pid: number, mark: number): void {
    this.cells[CHILD] = pid;
    this.cells[CHILD_BEFORE] = mark;
  }

  private threadUs(): number {
    return this.cells[THREAD] > 0 ? threadWaitUs(`/proc/self/task/${this.cells[THREAD]}`) : 0;
  }

  sinceMarkMs(withChild: boolean): number {
    const { cells } = this;
    const own = (this.threadUs() - cells[THREAD_BEFORE]) | 0;
    const child = withChild ? (familyWaitUs(cells[CHILD]) - cells[CHILD_BEFORE]) | 0 : 0;
    return (Math.max(own, 0) + Math.max(child, 0)) / 1000;
  }
}

/** How long a mark may serve. Whatever was waited in that time before a call counts as if in the call. */
export const markLifeMs = (limitMs: number) => Math.min(Math.max(limitMs / 20, 2), 100);
