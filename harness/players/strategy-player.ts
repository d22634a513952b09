import { seededRandom } from "../../games/random.ts";
import type { Chooser, Strategy } from "../../strategies/strategy.ts";
import { describeValue } from "../base/describe-thrown.ts";
import { BotFault } from "../core/fault.ts";
import type { BotFacts, Seated } from "../core/player.ts";
import { isThenable, type Player } from "../core/player.ts";
import { defaultsOf } from "./strategy-options.ts";

type Settings = Record<string, unknown>;

/** Beyond this many sets of options, the oldest is parsed again when it comes back. */
const KEPT_OPTIONS = 256;

/** A strategy called directly, in this thread. */
export class StrategyPlayer implements Player {
  private readonly strategy: Strategy;
  private readonly parse: (given: Record<string, string>) => Settings;
  private readonly needsBoard: boolean;
  /** The same options are the same object, so that a strategy can keep work under it. */
  private readonly parsed = new Map<string, Settings>();
  private given: Record<string, string> | undefined;
  private options: Settings = {};
  private choose: Chooser<unknown, unknown> = () => undefined;

  constructor(strategy: Strategy, parse: (given: Record<string, string>) => Settings, needsBoard = false) {
    this.strategy = strategy;
    this.parse = parse;
    this.needsBoard = needsBoard;
  }

  get facts(): BotFacts {
    const { name, options } = this.strategy;
    return { name: typeof name === "string" ? name : undefined, defaults: defaultsOf(options) };
  }

  prepare(given: Record<string, string>): undefined {
    if (given === this.given) return;
    const key = JSON.stringify(given);
    this.options = this.parsed.get(key) ?? this.parse(given);
    this.given = given;
    if (this.parsed.set(key, this.options).size > KEPT_OPTIONS)
      this.parsed.delete(this.parsed.keys().next().value as string);
  }

  start(setup: unknown, { seed, board }: Seated): PromiseLike<unknown> | undefined {
    const context = { random: seededRandom(seed), options: this.options };
    const started = this.strategy.start(this.needsBoard ? board : setup, context);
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
