import { SharedCache } from "../../games/shared-cache.ts";
import type { AnyBuiltIn, Thinking } from "../../strategies/strategy.ts";
import { now } from "../core/clock.ts";
import type { Heartbeat } from "../core/heartbeat.ts";
import { parseDeclared } from "./strategy-options.ts";
import { StrategyPlayer } from "./strategy-player.ts";

/** Progress is told after each such stretch of thinking. */
const TELL_MS = 200;

/** What a built-in has thought since it last told of it. */
export interface Thought {
  label: string;
  steps: number;
}

/** What a thread gives the built-ins that think for the whole run. */
export interface ThinkingHost {
  heartbeat: Heartbeat;
  /** Without memory that all threads share, each cache has its own. */
  cacheMemory?: SharedArrayBuffer;
  onThought(thought: Thought): void;
}

/** The thinking of one player. */
class Thinker {
  /** Since it was last set to 0. */
  ms = 0;
  private readonly host: ThinkingHost;
  private readonly label: string;
  private isThinking = false;
  private began = 0;
  private steps = 0;
  private untoldMs = 0;

  constructor(host: ThinkingHost, label: string) {
    this.host = host;
    this.label = label;
  }

  private count(steps: number): void {
    const time = now();
    this.ms += time - this.began;
    this.untoldMs += time - this.began;
    this.began = time;
    this.steps += steps;
    if (this.untoldMs < TELL_MS) return;
    this.host.onThought({ label: this.label, steps: this.steps });
    this.untoldMs = this.steps = 0;
  }

  private readonly step = () => this.count(1);

  readonly offTheClock: Thinking["offTheClock"] = (work) => {
    if (this.isThinking) return work(this.step);
    const resume = this.host.heartbeat.suspend();
    this.isThinking = true;
    this.began = now();
    try {
      return work(this.step);
    } finally {
      this.isThinking = false;
      this.count(0);
      resume();
    }
  };
}

/** A built-in that thinks for the whole run. `identity` tells it from every other that uses the same memory. */
export class ThinkingPlayer extends StrategyPlayer {
  private readonly thinker: Thinker;

  constructor(strategy: AnyBuiltIn, host: ThinkingHost, label: string, identity: string) {
    const thinker = new Thinker(host, label);
    const start = strategy.startWith?.((options) => ({
      cache: host.cacheMemory
        ? new SharedCache(host.cacheMemory, identity + JSON.stringify(options))
        : new SharedCache(),
      offTheClock: thinker.offTheClock,
    }));
    super({ ...strategy, start: start ?? strategy.start }, (given) => parseDeclared(strategy.options ?? {}, given));
    this.thinker = thinker;
  }

  get freeMs(): number {
    return this.thinker.ms;
  }

  override move(view: unknown): unknown {
    this.thinker.ms = 0;
    return super.move(view);
  }
}
