import { seededRandom } from "../../games/random.ts";
import type { Chooser, Strategy, Turn } from "../../strategies/strategy.ts";
import { describeValue } from "../base/describe-thrown.ts";
import { BotFault } from "../core/fault.ts";
import type { BotFacts, Seated } from "../core/player.ts";
import { isThenable, type Player } from "../core/player.ts";
import type { TurnInfo } from "../core/turn-info.ts";
import { defaultsOf } from "./strategy-options.ts";

type Settings = Record<string, unknown>;

/** Beyond this many sets of options, the oldest is parsed again when it comes back. */
const KEPT_OPTIONS = 256;

/** A bot's own window on its moves. It lasts from game to game, and shows nothing between them. */
function turnOf(current: () => TurnInfo | undefined): Turn {
  return Object.freeze({
    get timeLeft() {
      return current()?.timeLeft() ?? 0;
    },
    get clocks() {
      return current()?.clocks();
    },
    get lastMove() {
      return current()?.lastMove();
    },
    legal() {
      const moves = current() ? current()?.legal() : [];
      if (!moves) throw new Error("this game does not list its moves, so there is no legal()");
      return moves;
    },
    record(numbers: Record<string, unknown>) {
      if (typeof numbers !== "object" || numbers === null) {
        throw new Error("record() takes names with their numbers, as in record({ nodes: 1200 })");
      }
      current()?.record(numbers);
    },
  });
}

/** A strategy called directly, in this thread. */
export class StrategyPlayer implements Player {
  readonly facts: BotFacts;
  private readonly strategy: Strategy;
  private readonly parse: (given: Record<string, string>) => Settings;
  private readonly needsState: boolean;
  /** The same options are the same object, so that a strategy can keep work under it. */
  private readonly parsed = new Map<string, Settings>();
  private given: Record<string, string> | undefined;
  private options: Settings = {};
  private choose: Chooser<unknown, unknown> = () => undefined;
  protected seat: Seated | undefined;
  private readonly turn = turnOf(() => this.seat?.turn);

  constructor(strategy: Strategy, parse: (given: Record<string, string>) => Settings, needsState = false) {
    this.strategy = strategy;
    this.parse = parse;
    this.needsState = needsState;
    const { name, options, end } = strategy;
    this.facts = {
      name: typeof name === "string" ? name : undefined,
      defaults: defaultsOf(options),
      hasEnd: typeof end === "function",
      needsState,
    };
  }

  prepare(given: Record<string, string>): undefined {
    if (given === this.given) return;
    const key = JSON.stringify(given);
    this.options = this.parsed.get(key) ?? this.parse(given);
    this.given = given;
    if (this.parsed.set(key, this.options).size > KEPT_OPTIONS)
      this.parsed.delete(this.parsed.keys().next().value as string);
  }

  /** Lets the strategy refuse the options that `prepare` was given. */
  async checkOptions(): Promise<void> {
    await this.strategy.checkOptions?.(this.options);
  }

  start(setup: unknown, seat: Seated): PromiseLike<unknown> | undefined {
    this.seat = seat;
    seat.random = seededRandom(seat.seed);
    const context = { random: seat.random, options: this.options, seat: seat.index, players: seat.players };
    const started = this.strategy.start(this.needsState ? seat.board : setup, context);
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
    return choose(view, this.turn);
  }

  end(scores: number[] | null): unknown {
    return this.strategy.end?.({ seat: this.seat?.index ?? 0, scores });
  }

  finish(): undefined {
    this.seat = undefined;
  }

  takeOutput(): string {
    return "";
  }

  close(): undefined {}
}
