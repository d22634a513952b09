import type { Game, Notation } from "../../games/game.ts";
import { BrokenGame, isInputError, messageOf } from "../../games/input-error.ts";
import { describeValue } from "../base/describe-thrown.ts";
import { HarnessError } from "../base/errors.ts";
import { Tail } from "../base/tail.ts";
import type { Clock } from "../core/clock.ts";
import type { Duty, Fault } from "../core/fault.ts";
import { BotFault, faultOf } from "../core/fault.ts";
import type { Source } from "../core/plan.ts";
import type { BotFacts, Player, Seated } from "../core/player.ts";
import { RestartGame } from "../core/player.ts";
import type { TurnFacts, TurnInfo } from "../core/turn-info.ts";
import { ToldTurn } from "../core/turn-info.ts";
import type { PlayedAt } from "./make-player.ts";

/** All that a module or a program needs of a game. A thread can then run it without the game's code. */
export interface GameOutline extends Pick<Game, "name" | "family"> {
  greeting: string;
}

type Step =
  | { kind: "prepare"; options: Record<string, string> }
  | { kind: "start"; limitMs: number; setup: unknown; seat: Omit<Seated, "turn"> }
  | { kind: "move"; limitMs: number; view: unknown; turn: TurnFacts }
  | { kind: "end"; limitMs: number; scores: number[] | null }
  | { kind: "finish"; fault: Fault | undefined };

export interface Call {
  playerId: number;
  step: Step;
  outline?: GameOutline;
}

export interface CallResult {
  reply?: unknown;
  ms?: number;
  facts?: BotFacts;
  fault?: Fault;
  /** Whether the player has thrown `RestartGame`. */
  wantsRestart?: boolean;
  output?: string;
  numbers?: Record<string, number>;
}

/** Set-ups and views reach a program as the text that the caller has made of them. */
export function gameFromOutline({ name, family, greeting }: GameOutline): PlayedAt {
  return {
    name,
    family,
    strategies: [],
    notation: { greetingText: () => greeting, setupText: String, viewText: String },
  };
}

/** A reply that cannot leave its thread is no legal move anyway, and goes as its description. */
function portable(reply: unknown): unknown {
  try {
    return structuredClone(reply);
  } catch {
    return `<${describeValue(reply)}>`;
  }
}

export function dutyOf({ step }: Call): Duty {
  if (step.kind === "move") return "move";
  return step.kind === "end" ? "take the result" : "get ready";
}

/** The clock and the turn of each player at the far end. */
const places = new WeakMap<Player, { clock: Clock; turn: ToldTurn }>();

function act(player: Player, step: Extract<Step, { limitMs: number }>, turn: ToldTurn): unknown {
  if (step.kind === "start") return player.start(step.setup, { ...step.seat, turn });
  if (step.kind === "end") return player.end(step.scores);
  turn.facts = step.turn;
  return player.move(step.view);
}

/** Carries out a call in the thread where the player runs, which is the far end of a `RemotePlayer`. */
export async function answerCall(
  player: Player,
  { playerId, step }: Call,
  makeClock: () => Clock,
): Promise<CallResult> {
  if (step.kind === "finish")
    return { fault: (await player.finish(step.fault)) ?? step.fault, output: player.takeOutput() };
  if (step.kind === "prepare") {
    try {
      await player.prepare(step.options);
      return { facts: player.facts };
    } catch (error) {
      if (!(error instanceof BotFault)) throw error;
      return { fault: error.fault };
    }
  }
  const clock = places.get(player)?.clock ?? makeClock();
  const turn = places.get(player)?.turn ?? new ToldTurn(clock);
  let outcome: CallResult;
  places.set(player, { clock, turn });
  clock.allow(step.limitMs);
  clock.start(playerId);
  try {
    outcome = { reply: await act(player, step, turn) };
  } catch (error) {
    if (error instanceof BrokenGame) throw error;
    outcome = error instanceof RestartGame ? { wantsRestart: true } : { fault: faultOf(error) };
  }
  // Times are not reported from here, so thinking that is off the clock is simply left out.
  const ms = clock.stop() - (step.kind === "move" ? (player.freeMs ?? 0) : 0);
  const isExcused = ms > clock.limitMs && clock.excuse(ms) !== undefined;
  return { ...outcome, reply: portable(outcome.reply), ms: isExcused ? 0 : ms, numbers: turn.takeNumbers() };
}

/** A player in another thread, where the watchdog can stop it, for a game that is refereed in this one. */
export class RemotePlayer implements Player {
  readonly isProcess = true;
  /** Whoever has made its thread sets this to end that. */
  close: Player["close"] = () => undefined;
  ownMs = 0;
  facts: BotFacts | undefined;
  private readonly send: (step: Step) => Promise<CallResult>;
  private readonly asText: Pick<Notation, "setupText" | "viewText"> | undefined;
  private readonly output = new Tail();
  private readonly isBuiltIn: boolean;
  private isPrepared = false;
  private turn!: TurnInfo;

  constructor(send: (call: Call) => Promise<CallResult>, playerId: number, { kind }: Source, game: PlayedAt) {
    const { name, family, notation } = game;
    const outline =
      kind === "module" || kind === "program" ? { name, family, greeting: notation.greetingText() } : undefined;
    this.send = (step) => send({ playerId, step, outline });
    this.isBuiltIn = kind === "built-in";
    this.asText = kind === "program" ? notation : undefined;
  }

  private async ask(step: Step): Promise<unknown> {
    const result = await this.send(step).catch((error: unknown) => {
      // The referee must not take this for the bot's own error.
      throw isInputError(error) ? new BrokenGame(error.message) : new HarnessError(messageOf(error), { cause: error });
    });
    const { reply, fault, numbers } = result;
    this.ownMs = result.ms ?? 0;
    this.facts = result.facts ?? this.facts;
    if (numbers) this.turn.record(numbers);
    if (result.wantsRestart) throw new RestartGame();
    if (fault) throw new BotFault(fault.reason, fault.detail, fault.rule);
    return reply;
  }

  prepare(options: Record<string, string>): Promise<void> | undefined {
    if (this.isPrepared) return undefined;
    this.isPrepared = true;
    return this.ask({ kind: "prepare", options }).then(() => {});
  }

  start(setup: unknown, { index, players, seed, board, turn }: Seated): Promise<unknown> {
    const seat = { index, players, seed, board: this.isBuiltIn ? board : undefined };
    this.turn = turn;
    return this.ask({ kind: "start", limitMs: turn.limitMs(), setup: this.asText?.setupText(setup) ?? setup, seat });
  }

  move(view: unknown): Promise<unknown> {
    const { turn, asText } = this;
    const facts = asText
      ? { lastWords: turn.lastWords(), legalWords: turn.legalWords() }
      : { lastMove: turn.lastMove(), legal: turn.legal() };
    const shown = asText?.viewText(view) ?? view;
    return this.ask({ kind: "move", limitMs: turn.limitMs(), view: shown, turn: { ...facts, clocks: turn.clocks() } });
  }

  end(scores: number[] | null): Promise<unknown> {
    return this.ask({ kind: "end", limitMs: this.turn.limitMs(), scores });
  }

  async finish(fault: Fault | undefined): Promise<Fault | undefined> {
    this.isPrepared = false;
    const { fault: found, output = "" } = await this.send({ kind: "finish", fault });
    this.output.add(output);
    return fault ? Object.assign(fault, found) : found;
  }

  takeOutput(): string {
    return this.output.take();
  }
}
