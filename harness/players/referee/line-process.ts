import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { atMost } from "../../base/at-most.ts";
import { BothEnds } from "../../base/both-ends.ts";
import { HarnessError, plainCause } from "../../base/errors.ts";
import { killGroup, launch, type ShellScript } from "../../base/launch.ts";
import { now } from "../../core/clock.ts";
import { endingText } from "../child.ts";

const KEPT_BYTES = 1 << 20;
/** A process that has printed this much which nobody has asked for is made to wait. */
const MAX_UNREAD = 1 << 20;
const MAX_TIMER_MS = 2 ** 31 - 1;

export const ENDED = Symbol("the process has closed its output");
export const LATE = Symbol("the deadline has passed");

/** A process that is talked to line by line. */
export class LineProcess {
  readonly errors = new BothEnds(KEPT_BYTES);
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<unknown>;
  private unread = "";
  private hasEnded = false;
  private failure: unknown;
  private wake = () => {};

  constructor(script: Omit<ShellScript, "stdio">) {
    const child = launch({ ...script, stdio: "pipe" }) as ChildProcessWithoutNullStreams;
    this.child = child;
    this.closed = once(child, "close").catch((error: unknown) => {
      this.failure = error;
      this.wake();
    });
    // A process that has gone shows when its answer is read.
    child.stdin.on("error", () => {});
    child.stderr.on("data", (chunk: Buffer) => this.errors.add(chunk));
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.unread += text;
      if (this.unread.length > MAX_UNREAD) child.stdout.pause();
      this.wake();
    });
    child.stdout.on("close", () => {
      this.hasEnded = true;
      this.wake();
    });
  }

  send(line: string): void {
    this.child.stdin.write(`${line}\n`);
  }

  async receive(deadline: number): Promise<string | typeof ENDED | typeof LATE> {
    for (;;) {
      if (this.failure) throw new HarnessError(`cannot start a process: ${plainCause(this.failure)}`);
      const end = this.unread.indexOf("\n");
      if (end >= 0 || (this.hasEnded && this.unread !== "")) return this.take(end >= 0 ? end : this.unread.length);
      if (this.hasEnded) return ENDED;
      if (now() >= deadline) return LATE;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, Math.min(deadline - now(), MAX_TIMER_MS));
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  }

  private take(length: number): string {
    const line = this.unread.slice(0, length);
    this.unread = this.unread.slice(length + 1);
    if (this.unread.length <= MAX_UNREAD) this.child.stdout.resume();
    return line.replace(/\r$/, "");
  }

  /** Gives it a moment to end by itself, and says how it did. */
  async ending(graceMs: number): Promise<string> {
    await atMost(graceMs, this.closed);
    return (
      endingText({ code: this.child.exitCode, signal: this.child.signalCode, output: "" }) ?? "it closed its output"
    );
  }

  /** Once this is done, `errors` has all that it had printed. */
  async kill(): Promise<void> {
    killGroup(this.child);
    this.child.stdout.destroy();
    await atMost(1000, this.closed);
    this.child.stderr.destroy();
  }
}
