import { readSync, writeSync } from "node:fs";
import { constants } from "node:os";
import { performance } from "node:perf_hooks";
import { codeOf } from "../base/errors.ts";
import type { Fault } from "../core/fault.ts";
import { BotFault } from "../core/fault.ts";
import type { ChildMark, Heartbeat } from "../core/heartbeat.ts";

export interface Launch {
  /** A shell command, with `args` as its positional parameters. */
  script: string;
  args: string[];
  /** By default a scratch folder of its own. */
  cwd?: string;
  /** Talks on descriptors 3 and 4, leaving its standard output free. */
  privatePipes: boolean;
  /** The limit on the data of each of its processes. */
  dataBytes?: number;
  /** The largest file that it may write. */
  fileBytes?: number;
  /** Whose output it is. */
  label: string;
}

/** Descriptors belong to the process, so a worker can use those that the main thread opened. */
export interface Pipes {
  id: number;
  pid: number;
  toChild: number;
  fromChild: number;
}

export interface Ending {
  /** Both null if it was still running and had to be killed. */
  code: number | null;
  signal: string | null;
  output: string;
}

/** Starts and stops processes in the main thread, which outlives any worker and can always clean up. */
export interface Supervisor {
  launch(launch: Launch): Promise<Pipes>;
  /** Gives it `graceMs` to end by itself. */
  stop(id: number, graceMs: number): Promise<Ending>;
}

/** What the supervisor writes to wake a reader whose pipe some stray process still holds open. */
export const WAKE_UP = "\0\0";
const MAX_LINE_BYTES = 65536;
const EXIT_GRACE_MS = 250;
const NEWLINE = 10;
const nap = new Int32Array(new SharedArrayBuffer(4));

/** A shell or a sandbox reports the signal that ended its command as an exit code. */
export function withSignal(ending: Ending): Ending {
  const signal = Object.entries(constants.signals).find(([, number]) => number + 128 === ending.code)?.[0];
  return signal ? { ...ending, code: null, signal } : ending;
}

export function endingText({ code, signal }: Ending): string | undefined {
  if (signal) return `it was killed by ${signal}`;
  return code === null ? undefined : `it exited with code ${code}`;
}

/**
 * A worker's end of a child's pipes. Reads block the thread, which is several times faster than events; the
 * watchdog ends a read that takes too long by killing the child.
 */
export class Child {
  private readonly pipes: Pipes;
  private readonly supervisor: Supervisor;
  private readonly heartbeat: Heartbeat;
  private readonly buffer = Buffer.allocUnsafe(MAX_LINE_BYTES);
  private from = 0;
  private to = 0;
  private mark: ChildMark | undefined;
  /** False once the stream is closed or its lines can no longer be told apart. */
  usable = true;

  constructor(pipes: Pipes, supervisor: Supervisor, heartbeat: Heartbeat) {
    this.pipes = pipes;
    this.supervisor = supervisor;
    this.heartbeat = heartbeat;
  }

  /** A child that has gone shows when its answer is read, so that its last words are not lost. */
  send(line: string): void {
    this.mark = this.heartbeat.markChild(this.pipes.pid, this.mark);
    this.heartbeat.waitFor(this.pipes.id);
    const text = `${line}\n`;
    let rest: Buffer | undefined;
    for (;;) {
      try {
        const written = rest ? writeSync(this.pipes.toChild, rest) : writeSync(this.pipes.toChild, text);
        if (written === (rest ? rest.length : Buffer.byteLength(text))) return;
        rest = (rest ?? Buffer.from(text)).subarray(written);
      } catch (error) {
        if (codeOf(error) === "EPIPE") return;
        if (codeOf(error) !== "EAGAIN") throw error;
        if (this.heartbeat.gaveUpOn(this.pipes.id)) return;
        Atomics.wait(nap, 0, 0, 0.2);
      }
    }
  }

  /** Whether a whole line has come that nobody has read. */
  get hasLine(): boolean {
    return this.from < this.to && this.buffer.subarray(this.from, this.to).includes(NEWLINE);
  }

  /** The next line, trimmed. */
  receive(): string {
    this.heartbeat.waitFor(this.pipes.id);
    const { buffer } = this;
    for (let at = this.from; ; ) {
      while (at < this.to && buffer[at] !== NEWLINE) at++;
      if (at < this.to) {
        const line = buffer.toString("utf8", this.from, at);
        this.from = at + 1;
        if (line.endsWith(WAKE_UP)) this.fail("crash", "it closed its output");
        return line.trim();
      }
      at -= this.from;
      if (at > 0) buffer.copyWithin(0, this.from, this.to);
      if (at === buffer.length) this.fail("illegal", `it sent a line longer than ${MAX_LINE_BYTES} bytes`);
      const count = this.heartbeat.gaveUpOn(this.pipes.id)
        ? 0
        : readSync(this.pipes.fromChild, buffer, at, buffer.length - at, null);
      if (count === 0) this.fail("crash", "it closed its output");
      this.from = 0;
      this.to = at + count;
    }
  }

  private fail(reason: Fault["reason"], detail: string): never {
    this.usable = false;
    throw new BotFault(reason, detail);
  }

  /** Runs `handshake` under the start-up allowance. */
  startUp(playerId: number, allowanceMs: number, handshake: () => void, lateDetail: () => string): void {
    const began = performance.now();
    this.heartbeat.enterStartUp(playerId);
    try {
      handshake();
    } catch (error) {
      throw performance.now() - began > allowanceMs ? new BotFault("timeout", lateDetail()) : error;
    } finally {
      this.heartbeat.leaveLate();
    }
  }

  /** Ends the child. One that seems to have crashed gets a moment to say how. */
  stop(fault?: Fault): Promise<Ending> {
    return this.supervisor.stop(this.pipes.id, fault?.reason === "crash" ? EXIT_GRACE_MS : 0);
  }
}
