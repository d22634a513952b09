import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { killMarked, killQuietly, MARK_VARIABLE, processIds } from "../../base/kill.ts";

/** Waits for a command on its input. If that ends first, as it does with this thread, the command is empty. */
const WAITING = `exec /bin/sh -c "$(command -p cat)" </dev/null`;

let launched = 0;
let spare: Shell | undefined;

/** A shell for one command. Node needs milliseconds to start a process, so each is started while the one before it runs. */
export class Shell {
  readonly child: ChildProcessWithoutNullStreams;
  private readonly cwd: string;
  private readonly mark = `${process.env[MARK_VARIABLE] ?? ""}game${++launched}.`;
  private readonly earlier = new Set(processIds());

  private constructor(cwd: string) {
    this.cwd = cwd;
    this.child = spawn("/bin/sh", ["-c", WAITING], {
      // On another machine the run's own folder may not exist.
      cwd: existsSync(cwd) ? cwd : undefined,
      env: { ...process.env, [MARK_VARIABLE]: this.mark },
      detached: true,
    });
    this.child.on("error", () => {});
    this.child.stdin?.on("error", () => {});
    // A spare one must not keep the thread alive; the game's timer does that for one that runs.
    for (const handle of [this.child, ...(this.child.stdio ?? [])]) (handle as Socket | null)?.unref();
  }

  /** Throws if no process can be started. */
  static async run(command: string, cwd: string): Promise<Shell> {
    const shell = spare?.isWaitingIn(cwd) ? spare : new Shell(cwd);
    if (shell !== spare) spare?.child.stdin?.end();
    spare = undefined;
    if (!shell.child.pid) await once(shell.child, "spawn");
    shell.child.stdin.end(command, () => {
      try {
        spare ??= new Shell(cwd);
      } catch {
        // The next game tries again, and says why.
      }
    });
    return shell;
  }

  private isWaitingIn(cwd: string): boolean {
    const { pid, exitCode, signalCode } = this.child;
    return this.cwd === cwd && pid !== undefined && exitCode === null && signalCode === null;
  }

  killGroup(): void {
    if (this.child.pid) killQuietly(-this.child.pid);
  }

  /** Also the processes that have left the group. */
  killAll(): void {
    this.killGroup();
    killMarked(this.mark, this.earlier);
  }
}
