import { seededRandom } from "../../games/random.ts";
import type { Chooser, Strategy } from "../../strategies/strategy.ts";
import { describeValue } from "../base/describe-thrown.ts";
import { BotFault, isThenable, type Player } from "../core/player.ts";

/** A strategy called directly, in this thread. */
export class StrategyPlayer implements Player {
  private readonly strategy: Strategy;
  private readonly options: Record<string, unknown>;
  private choose: Chooser<unknown, unknown> = () => undefined;

  constructor(strategy: Strategy, options: Record<string, unknown>) {
    this.strategy = strategy;
    this.options = options;
  }

  prepare(): undefined {}

  start(setup: unknown, seed: number): PromiseLike<unknown> | undefined {
    const started = this.strategy.start(setup, { random: seededRandom(seed), options: this.options });
    if (isThenable(started)) return Promise.resolve(started).then((chooser) => this.adopt(chooser));
    this.adopt(started);
    return undefined;
  }

  private adopt(chooser: unknown): void {
    if (typeof chooser !== "function") {
      throw new BotFault(
        "crash",
        `start() must return a function that chooses moves, but gave ${describeValue(chooser)}`,
      );
    }
    this.choose = chooser as Chooser<unknown, unknown>;
  }

  move(view: unknown): unknown {
    const { choose } = this;
    return choose(view);
  }

  finish(): undefined {}

  takeOutput(): string {
    return "";
  }

  close(): undefined {}
}
