import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { killMarked, MARK_VARIABLE, processIds } from "../../base/kill.ts";
import { killGroup, launch } from "../../base/launch.ts";

/** This waits for a command on its input. If the thread ends before it sends one, the shell runs nothing and ends too. */
const WAITING = `exec /bin/sh -c "$(command -p cat)" </dev/null`;

/** Where a command runs, and with how much memory. */
interface Place {
  cwd: string;
  dataBytes: number | undefined;
}

let launched = 0;
let spare: Shell | undefined;

/** A shell for one command. Node needs milliseconds to start a process, so each is started while the one before it runs. */
export class Shell {
  readonly child: ChildProcessWithoutNullStreams;
  private readonly place: Place;
  private readonly mark = `${process.env[MARK_VARIABLE] ?? ""}game${++launched}.`;
  private readonly earlier = new Set(processIds());

  private constructor(place: Place) {
    this.place = place;
    this.child = launch({
      script: WAITING,
      cwd: place.cwd,
      limits: { dataBytes: place.dataBytes },
      mark: this.mark,
      stdio: "pipe",
    }) as ChildProcessWithoutNullStreams;
    this.child.on("error", () => {});
    this.child.stdin?.on("error", () => {});
    // A spare one must not keep the thread alive; the game's timer does that for one that runs.
    for (const handle of [this.child, ...(this.child.stdio ?? [])]) (handle as Socket | null)?.unref();
  }

  /** Throws if no process can be started. */
  static async run(command: string, place: Place): Promise<Shell> {
    const shell = spare?.isWaitingIn(place) ? spare : new Shell(place);
    if (shell !== spare) spare?.child.stdin?.end();
    spare = undefined;
    if (!shell.child.pid) await once(shell.child, "spawn");
    shell.child.stdin.end(command, () => {
      try {
        spare ??= new Shell(place);
      } catch {
        // The next game tries again, and says why.
      }
    });
    return shell;
  }

  private isWaitingIn({ cwd, dataBytes }: Place): boolean {
    const { pid, exitCode, signalCode } = this.child;
    const isSamePlace = this.place.cwd === cwd && this.place.dataBytes === dataBytes;
    return isSamePlace && pid !== undefined && exitCode === null && signalCode === null;
  }

  killGroup(): void {
    killGroup(this.child);
  }

  /** This also kills the processes that have left the group. */
  killAll(): void {
    this.killGroup();
    killMarked(this.mark, this.earlier);
  }
}
