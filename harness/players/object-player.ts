import type { Strategy } from "../../strategies/strategy.ts";
import { BotFault, timeoutFault } from "../core/fault.ts";
import type { Seated } from "../core/player.ts";
import { isThenable } from "../core/player.ts";
import { moduleOptions } from "./strategy-options.ts";
import { StrategyPlayer } from "./strategy-player.ts";

/** A bot that a script gives as an object. No watchdog can stop its loops, but a promise need not be awaited for ever. */
export class ObjectPlayer extends StrategyPlayer {
  private readonly limitMs: number;

  constructor(strategy: Strategy, limitMs: number) {
    super(strategy, (given) => moduleOptions(strategy.options, given));
    this.limitMs = limitMs;
  }

  private inTime(answer: PromiseLike<unknown>, inSetUp: boolean): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const { reason, detail } = timeoutFault(this.limitMs, inSetUp);
      const timer = setTimeout(() => reject(new BotFault(reason, detail)), this.limitMs + 1);
      Promise.resolve(answer)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  override start(setup: unknown, seat: Seated): PromiseLike<unknown> | undefined {
    const starting = super.start(setup, seat);
    return starting && this.inTime(starting, true);
  }

  override move(view: unknown): unknown {
    const reply = super.move(view);
    return isThenable(reply) ? this.inTime(reply, false) : reply;
  }
}
