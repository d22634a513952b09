import type { Game, Notation } from "../../games/game.ts";
import { BrokenGame, isInputError, messageOf } from "../../games/input-error.ts";
import { describeValue } from "../base/describe-thrown.ts";
import { HarnessError } from "../base/errors.ts";
import { Tail } from "../base/tail.ts";
import type { Clock } from "../core/clock.ts";
import type { Fault } from "../core/fault.ts";
import { BotFault, faultOf } from "../core/fault.ts";
import type { Source } from "../core/plan.ts";
import type { BotFacts, Player, Seated } from "../core/player.ts";
import { RestartGame } from "../core/player.ts";
import type { PlayedAt } from "./make-player.ts";

/** All that a module or a program needs of a game. A thread can then run it without the game's code. */
export interface GameOutline extends Pick<Game, "name" | "family"> {
  greeting: string;
}

type Step =
  | { kind: "prepare"; options: Record<string, string> }
  | { kind: "start"; setup: unknown; seat: Seated }
  | { kind: "move"; view: unknown }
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
  output?: string;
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

/** The far end of a RemotePlayer. */
export async function answerCall(player: Player, { playerId, step }: Call, clock: Clock): Promise<CallResult> {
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
  let outcome: CallResult;
  clock.start(playerId);
  try {
    outcome = { reply: await (step.kind === "start" ? player.start(step.setup, step.seat) : player.move(step.view)) };
  } catch (error) {
    if (error instanceof BrokenGame) throw error;
    outcome = { fault: error instanceof RestartGame ? RESTART : faultOf(error) };
  }
  const ms = clock.stop();
  const isExcused = ms > clock.limitMs && clock.excuse(ms) !== undefined;
  return { ...outcome, reply: portable(outcome.reply), ms: isExcused ? 0 : ms };
}

const RESTART: Fault = { reason: "crash", detail: "", rule: "restart" };

/** A player in another thread, where the watchdog can stop it, for a game that is refereed in this one. */
export class RemotePlayer implements Player {
  ownMs = 0;
  facts: BotFacts | undefined;
  private readonly send: (step: Step) => Promise<CallResult>;
  private readonly asText: Pick<Notation, "setupText" | "viewText"> | undefined;
  private readonly output = new Tail();
  private readonly isBuiltIn: boolean;
  private isPrepared = false;

  constructor(send: (call: Call) => Promise<CallResult>, playerId: number, { kind }: Source, game: PlayedAt) {
    const { name, family, notation } = game;
    const outline =
      kind === "module" || kind === "program" ? { name, family, greeting: notation.greetingText() } : undefined;
    this.send = (step) => send({ playerId, step, outline });
    this.isBuiltIn = kind === "built-in";
    this.asText = kind === "program" ? notation : undefined;
  }

  private async ask(step: Step): Promise<unknown> {
    const {
      reply,
      ms = 0,
      facts = this.facts,
      fault,
    } = await this.send(step).catch((error: unknown) => {
      // The referee must not take this for the bot's own error.
      throw isInputError(error) ? new BrokenGame(error.message) : new HarnessError(messageOf(error), { cause: error });
    });
    this.ownMs = ms;
    this.facts = facts;
    if (fault)
      throw fault.rule === RESTART.rule ? new RestartGame() : new BotFault(fault.reason, fault.detail, fault.rule);
    return reply;
  }

  prepare(options: Record<string, string>): Promise<void> | undefined {
    if (this.isPrepared) return undefined;
    this.isPrepared = true;
    return this.ask({ kind: "prepare", options }).then(() => {});
  }

  start(setup: unknown, { index, seed, board }: Seated): Promise<unknown> {
    return this.ask({
      kind: "start",
      setup: this.asText?.setupText(setup) ?? setup,
      seat: { index, seed, board: this.isBuiltIn ? board : undefined },
    });
  }

  move(view: unknown): Promise<unknown> {
    return this.ask({ kind: "move", view: this.asText?.viewText(view) ?? view });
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

  close(): undefined {}
}
