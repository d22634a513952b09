import { setImmediate, setTimeout } from "node:timers/promises";
import { isInputError } from "../../games/input-error.ts";
import { describeThrown } from "../base/describe-thrown.ts";
import { Tail } from "../base/tail.ts";
import type { Heartbeat } from "../core/heartbeat.ts";
import { BotFault, type Fault, faultOf, isThenable, type Player } from "../core/player.ts";
import { type CodeOwner, containModules, running } from "./containment.ts";
import type { Loaded } from "./load-strategy.ts";
import { StrategyPlayer } from "./strategy-player.ts";

/** A game's result waits for timers this short, so that an error in one is charged to the game that set it. */
const AWAITED_TIMER_MS = 50;

interface Timer {
  _idleTimeout: number;
  _repeat: number | null;
  _destroyed: boolean;
}

/** A user's module, run in this thread and held to account for what it leaves behind. */
export class ModulePlayer implements Player, CodeOwner {
  readonly entrant: number;
  private readonly heartbeat: Heartbeat;
  private readonly load: () => Promise<Loaded>;
  private readonly output = new Tail();
  private inner: StrategyPlayer | undefined;
  /** An error from a callback, which costs the game in progress or else the next. */
  private owed: BotFault | undefined;
  private interrupt: ((fault: BotFault) => void) | undefined;
  private hasScheduled = false;
  private timers: Timer[] = [];
  name: string | undefined;

  constructor(entrant: number, heartbeat: Heartbeat, load: () => Promise<Loaded>) {
    this.entrant = entrant;
    this.heartbeat = heartbeat;
    this.load = load;
    containModules(heartbeat);
  }

  printed(text: string): void {
    this.output.add(text);
  }

  scheduled(type: string, resource: object): void {
    this.hasScheduled = true;
    if (type === "Timeout" && this.timers.length < 1000) this.timers.push(resource as Timer);
  }

  failedLate(error: unknown): void {
    this.owed ??=
      error instanceof BotFault ? error : new BotFault("crash", `a callback threw ${describeThrown(error)}`);
    this.interrupt?.(this.owed);
  }

  /** Its answer, unless one of its callbacks fails first: that answer may then never come. */
  private unlessInterrupted<T>(answer: PromiseLike<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.interrupt = reject;
      answer.then(resolve, reject);
    });
  }

  prepare(): Promise<void> | undefined {
    return this.inner ? undefined : this.loadInner();
  }

  private async loadInner(): Promise<void> {
    this.heartbeat.enterStartUp(this.entrant);
    running.owner = this;
    const loading = this.load();
    running.owner = undefined;
    try {
      const { strategy, options } = await this.unlessInterrupted(loading);
      this.name = typeof strategy.name === "string" ? strategy.name : undefined;
      this.inner = new StrategyPlayer(strategy, options);
    } catch (error) {
      throw new BotFault("crash", isInputError(error) ? error.message : faultOf(error).detail);
    } finally {
      this.heartbeat.leaveLate();
    }
  }

  start(setup: unknown, seed: number): PromiseLike<unknown> | undefined {
    if (this.owed) throw this.owed;
    let started: PromiseLike<unknown> | undefined;
    running.owner = this;
    try {
      started = this.inner?.start(setup, seed);
    } finally {
      running.owner = undefined;
    }
    return started && this.unlessInterrupted(started);
  }

  move(view: unknown): unknown {
    if (this.owed) throw this.owed;
    let reply: unknown;
    running.owner = this;
    try {
      reply = this.inner?.move(view);
    } finally {
      running.owner = undefined;
    }
    return isThenable(reply) ? this.unlessInterrupted(reply) : reply;
  }

  finish(fault: Fault | undefined): Promise<Fault | undefined> | undefined {
    return fault || this.owed || this.hasScheduled ? this.settle(fault) : undefined;
  }

  private async settle(fault: Fault | undefined): Promise<Fault | undefined> {
    const due = this.timers.filter(
      (timer) => !timer._destroyed && !timer._repeat && timer._idleTimeout <= AWAITED_TIMER_MS,
    );
    if (due.length > 0) await setTimeout(Math.max(...due.map((timer) => timer._idleTimeout)));
    if (this.hasScheduled) await setImmediate();
    const found = fault ?? this.owed?.fault;
    this.timers = [];
    this.hasScheduled = false;
    this.owed = undefined;
    this.interrupt = undefined;
    if (found) found.output = this.output.text;
    return found;
  }

  takeOutput(): string {
    return this.output.take();
  }

  close(): undefined {}
}
