import type { Strategy } from "../../strategies/strategy.ts";
import type { Duty } from "../core/fault.ts";
import { BotFault, timeoutFault } from "../core/fault.ts";
import type { Seated } from "../core/player.ts";
import { isThenable } from "../core/player.ts";
import { moduleOptions } from "./strategy-options.ts";
import { StrategyPlayer } from "./strategy-player.ts";

/** A bot that a script gives as an object. No watchdog can stop its loops, but a promise need not be awaited for ever. */
export class ObjectPlayer extends StrategyPlayer {
  constructor(strategy: Strategy) {
    super(strategy, (given) => moduleOptions(strategy.options, given));
  }

  private inTime(answer: PromiseLike<unknown>, duty: Duty): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const limitMs = this.seat?.turn.limitMs() ?? 0;
      const { reason, detail } = timeoutFault(limitMs, duty);
      const timer = setTimeout(() => reject(new BotFault(reason, detail)), limitMs + 1);
      Promise.resolve(answer)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  override start(setup: unknown, seat: Seated): PromiseLike<unknown> | undefined {
    const starting = super.start(setup, seat);
    return starting && this.inTime(starting, "get ready");
  }

  override move(view: unknown): unknown {
    const reply = super.move(view);
    return isThenable(reply) ? this.inTime(reply, "move") : reply;
  }

  override end(scores: number[] | null): unknown {
    const ending = super.end(scores);
    return isThenable(ending) && this.inTime(ending, "take the result");
  }
}
