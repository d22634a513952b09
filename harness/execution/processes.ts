import type { ChildProcess } from "node:child_process";
import { closeSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { atMost } from "../base/at-most.ts";
import { HarnessError, plainCause } from "../base/errors.ts";
import { killGroup, launch } from "../base/launch.ts";
import { Scratch } from "../base/scratch.ts";
import { Tail } from "../base/tail.ts";
import { type Ending, type Launch, type Pipes, WAKE_UP } from "../players/child.ts";
import { type Fifo, Fifos, inject } from "./fifos.ts";

/** After a kill, how long to wait for the rest of what it printed. */
const DRAIN_MS = 200;

interface Running {
  process: ChildProcess;
  thread: number;
  toChild: Fifo;
  fromChild: Fifo;
  ownFolder?: string;
  output: Tail;
  closed: Promise<unknown>;
  killed: boolean;
}

/** The bots' processes. Each leads a process group, so that a wrapper's children go with it. */
export class Processes {
  private readonly mark: string;
  private readonly scratch = new Scratch();
  private readonly fifos = new Fifos(this.scratch);
  private readonly running = new Map<number, Running>();
  /** What has been printed and not yet taken, by the thread that started the process and then by label. */
  private readonly outputs = new Map<number, Map<string, Tail>>();
  private launched = 0;

  constructor(mark: string) {
    this.mark = mark;
  }

  async launch(
    { script, args, cwd, privatePipes, dataBytes, fileBytes, label }: Launch,
    thread: number,
  ): Promise<Pipes> {
    const id = ++this.launched;
    const toChild = this.fifos.open("never-block");
    const fromChild = this.fifos.open("block");
    const ownFolder = cwd === undefined ? mkdtempSync(join(this.scratch.path, "work-")) : undefined;
    const child = launch({
      script,
      args,
      cwd: ownFolder ?? cwd,
      limits: { dataBytes, fileBytes },
      mark: `${this.mark}child`,
      stdio: privatePipes
        ? ["ignore", "pipe", "pipe", toChild.reader, fromChild.writer]
        : [toChild.reader, fromChild.writer, "pipe"],
    });
    closeSync(toChild.reader);
    closeSync(fromChild.writer);

    const output = new Tail();
    const untaken = this.untakenOutput(thread, label);
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk: Buffer) => {
        const text = chunk.subarray(-8192).toString();
        output.add(text);
        untaken.add(text);
      });
    }
    const closed = new Promise((resolve) => child.once("close", resolve));
    const entry = { process: child, thread, toChild, fromChild, ownFolder, output, closed, killed: false };
    this.running.set(id, entry);
    child.once("exit", () => this.endGroup(entry));
    await new Promise((resolve, reject) => child.once("spawn", resolve).once("error", reject)).catch(
      (error: unknown) => {
        throw new HarnessError(`cannot start ${label}: ${plainCause(error)}`);
      },
    );
    return { id, pid: child.pid ?? 0, toChild: toChild.writer, fromChild: fromChild.reader };
  }

  private untakenOutput(thread: number, label: string): Tail {
    const byLabel = this.outputs.get(thread) ?? new Map<string, Tail>();
    const tail = byLabel.get(label) ?? new Tail();
    this.outputs.set(thread, byLabel.set(label, tail));
    return tail;
  }

  private endGroup({ process: child, fromChild }: Running): void {
    killGroup(child);
    inject(fromChild.path, `${WAKE_UP}\n`);
  }

  /** Leaves the pipes open, since a worker may be reading them. */
  kill(id: number): void {
    const entry = this.running.get(id);
    if (!entry || entry.process.exitCode !== null || entry.process.signalCode !== null) return;
    entry.killed = true;
    this.endGroup(entry);
  }

  killAll(): void {
    for (const id of this.running.keys()) this.kill(id);
  }

  /** Only for a process whose pipes no worker will use again. Closing its input first asks it to leave. */
  async stop(id: number, graceMs: number, input: "keep" | "close" = "keep"): Promise<Ending> {
    const entry = this.running.get(id);
    if (!entry || entry.thread < 0) return { code: null, signal: null, output: "" };
    const { process: child, toChild, fromChild, ownFolder, closed } = entry;
    entry.thread = -1;
    if (input === "close") closeSync(toChild.writer);
    if (graceMs > 0) await atMost(graceMs, closed);
    this.kill(id);
    await atMost(DRAIN_MS, closed);
    this.running.delete(id);
    if (input === "keep") closeSync(toChild.writer);
    closeSync(fromChild.reader);
    child.stdout?.destroy();
    child.stderr?.destroy();
    for (const path of [toChild.path, fromChild.path, ownFolder])
      if (path) rmSync(path, { recursive: true, force: true });
    const output = entry.output.text;
    return entry.killed
      ? { code: null, signal: null, output }
      : { code: child.exitCode, signal: child.signalCode, output };
  }

  /** Stops the processes of a thread that has ended, or of all threads. */
  async dismiss(thread?: number): Promise<void> {
    const leaving = [...this.running].filter(([, entry]) => thread === undefined || entry.thread === thread);
    await Promise.all(leaving.map(([id]) => this.stop(id, DRAIN_MS, "close")));
  }

  /** What these bots have printed so far, in the processes of the given threads or else of all threads. */
  async takeOutput(labels: string[], threads = [...this.outputs.keys()]): Promise<[label: string, text: string][]> {
    const outputs = threads.flatMap((thread) => this.outputs.get(thread) ?? []);
    if (outputs.length === 0) return [];
    // A thread's answer can overtake what its processes printed before it. Node reads the pipes between two immediates.
    await setImmediate();
    await setImmediate();
    return outputs.flatMap((byLabel) =>
      labels.flatMap((label): [string, string][] => {
        const text = byLabel.get(label)?.take();
        return text ? [[label, text]] : [];
      }),
    );
  }

  async close(): Promise<void> {
    await this.dismiss();
    this.killAll();
    this.scratch.remove();
  }
}
