import { setImmediate, setTimeout } from "node:timers/promises";
import { InputError, isInputError } from "../../games/input-error.ts";
import { describeThrown } from "../base/describe-thrown.ts";
import { Tail } from "../base/tail.ts";
import type { Fault } from "../core/fault.ts";
import { BotFault, faultOf } from "../core/fault.ts";
import type { Heartbeat } from "../core/heartbeat.ts";
import type { BotFacts, Seated } from "../core/player.ts";
import { isThenable, type Player } from "../core/player.ts";
import { type CodeOwner, containModules, running } from "./containment.ts";
import type { Host } from "./program-player.ts";
import { restoreGlobals } from "./shared-globals.ts";
import type { StrategyPlayer } from "./strategy-player.ts";

/** A game's result waits for timers this short, so that an error in one is charged to the game that set it. */
const AWAITED_TIMER_MS = 50;

interface Timer {
  _idleTimeout: number;
  _repeat: number | null;
  _destroyed: boolean;
}

/** A user's module, run in this thread and held to account for what it leaves behind. */
export class ModulePlayer implements Player, CodeOwner {
  readonly playerId: number;
  private readonly heartbeat: Heartbeat;
  private readonly load: () => Promise<StrategyPlayer>;
  private readonly label: string;
  private games = 0;
  private readonly output = new Tail();
  private inner: StrategyPlayer | undefined;
  /** An error from a callback, which costs the game in progress or else the next. */
  private lateFault: BotFault | undefined;
  private interrupt: ((fault: BotFault) => void) | undefined;
  private hasScheduled = false;
  private timers: Timer[] = [];
  facts: BotFacts | undefined;

  constructor({ playerId, heartbeat }: Host, label: string, load: () => Promise<StrategyPlayer>) {
    this.playerId = playerId;
    this.heartbeat = heartbeat;
    this.load = load;
    this.label = label;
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
    this.lateFault ??=
      error instanceof BotFault ? error : new BotFault("crash", `a callback threw ${describeThrown(error)}`);
    this.interrupt?.(this.lateFault);
  }

  /** Its answer, unless one of its callbacks fails first: that answer may then never come. */
  private unlessInterrupted<T>(answer: PromiseLike<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.interrupt = reject;
      answer.then(resolve, reject);
    });
  }

  prepare(options: Record<string, string>): Promise<void> | undefined {
    return this.inner ? this.inner.prepare(options) : this.loadInner(options);
  }

  private async loadInner(options: Record<string, string>): Promise<void> {
    this.heartbeat.enterStartUp(this.playerId);
    running.owner = this;
    const loading = this.load();
    running.owner = undefined;
    try {
      const inner = await this.unlessInterrupted(loading);
      inner.prepare(options);
      running.owner = this;
      const checking = inner.checkOptions();
      running.owner = undefined;
      await this.unlessInterrupted(checking);
      this.facts = inner.facts;
      this.inner = inner;
    } catch (error) {
      throw new BotFault("crash", isInputError(error) ? error.message : faultOf(error).detail);
    } finally {
      this.heartbeat.leaveLate();
    }
    this.checkGlobals();
  }

  /** It would change how others play, and that is no result. */
  private checkGlobals(): void {
    const replaced = restoreGlobals();
    if (replaced === undefined) return;
    throw new InputError(
      `${this.label} replaces ${replaced}, which the other bots and the referee use too; run it with --isolate`,
    );
  }

  start(setup: unknown, seat: Seated): PromiseLike<unknown> | undefined {
    if (this.lateFault) throw this.lateFault;
    let started: PromiseLike<unknown> | undefined;
    running.owner = this;
    try {
      started = this.inner?.start(setup, seat);
    } finally {
      running.owner = undefined;
    }
    return started && this.unlessInterrupted(started);
  }

  move(view: unknown): unknown {
    if (this.lateFault) throw this.lateFault;
    let reply: unknown;
    running.owner = this;
    try {
      reply = this.inner?.move(view);
    } finally {
      running.owner = undefined;
    }
    return isThenable(reply) ? this.unlessInterrupted(reply) : reply;
  }

  end(scores: number[] | null): unknown {
    let ending: unknown;
    running.owner = this;
    try {
      ending = this.inner?.end(scores);
    } finally {
      running.owner = undefined;
    }
    return isThenable(ending) && this.unlessInterrupted(ending);
  }

  finish(fault: Fault | undefined): Promise<Fault | undefined> | undefined {
    this.inner?.finish();
    // Looking takes as long as a small game.
    if (++this.games <= 64 || this.games % 64 === 0) this.checkGlobals();
    return fault || this.lateFault || this.hasScheduled ? this.settle(fault) : undefined;
  }

  private async settle(fault: Fault | undefined): Promise<Fault | undefined> {
    const due = this.timers.filter(
      (timer) => !timer._destroyed && !timer._repeat && timer._idleTimeout <= AWAITED_TIMER_MS,
    );
    if (due.length > 0) await setTimeout(Math.max(...due.map((timer) => timer._idleTimeout)));
    if (this.hasScheduled) await setImmediate();
    const found = fault ?? this.lateFault?.fault;
    this.timers = [];
    this.hasScheduled = false;
    this.lateFault = undefined;
    this.interrupt = undefined;
    if (found) found.output = this.output.text;
    return found;
  }

  takeOutput(): string {
    this.checkGlobals();
    return this.output.take();
  }

  close(): undefined {}
}
