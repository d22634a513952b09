// Checks what a tuning is asked to do against what the bot declares, and makes its plan.

import { InputError, quoted, within } from "../../games/input-error.ts";
import type { AnyBuiltIn, Strategy } from "../../strategies/strategy.ts";
import { didYouMean } from "../base/nearest.ts";
import { type BoardList, boardIn, boardList } from "../core/batch.ts";
import { deckOf, generatedBoards } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { defaultsOf } from "../players/strategy-options.ts";
import type { Parameter } from "../store/tuning-folder.ts";
import { loadPlan } from "./make-plan.ts";
import { type AskedRange, optionsBefore, parameterOf } from "./parameters.ts";
import { prepareFor, prepareToGoOn } from "./prepare-game.ts";
import { Resolver } from "./resolve-entrants.ts";
import { planOf, type Session, withMaxTimeouts } from "./session.ts";
import type { Spec } from "./spec.ts";
import { tryEntrants } from "./try-entrants.ts";

/** Every fourth board of a file or a deck is kept for the check. */
const CHECK_EVERY = 4;
const FEWEST_LISTED = 8;

export interface TuningOrder {
  isResumed: boolean;
  bot: Spec;
  ranges: AskedRange[];
  /** The values that options had before the tuning, each as `name=value`. */
  starts: string[];
  opponents: Spec[];
}

export interface TuningSetup extends Pick<TuningOrder, "bot" | "opponents"> {
  parameters: Parameter[];
  /** The bot is entered twice, so that the two sides of a duel share no variables. Any opponents follow. */
  plan: Plan;
  /**
   * A file or a deck has so few boards that they come again, so it is split. The `tuningBoards` boards for the tuning
   * repeat without end, and the others are kept for the check.
   */
  split?: { tuning: BoardList; tuningBoards: number; check: BoardList };
}

function splitBoards(boards: BoardList): TuningSetup["split"] {
  if (boards.length < FEWEST_LISTED) {
    throw new InputError(
      `a tuning keeps a quarter of the boards for its check, and needs at least ${FEWEST_LISTED}, not ${boards.length}`,
    );
  }
  const forCheck = Math.floor(boards.length / CHECK_EVERY);
  const skippingChecked = (index: number) => index + Math.floor(index / (CHECK_EVERY - 1));
  return {
    tuning: boardList(Infinity, (index) => boardIn(boards, skippingChecked(index % (boards.length - forCheck)))),
    tuningBoards: boards.length - forCheck,
    check: boardList(forCheck, (index) => boardIn(boards, CHECK_EVERY * index + CHECK_EVERY - 1)),
  };
}

function builtInOf({ kind, target }: Spec, { game }: Session): AnyBuiltIn | undefined {
  return kind === "built-in" && game.kind === "rules" ? game.strategies.find(({ name }) => name === target) : undefined;
}

/**
 * Returns the options that the bot declares, with their defaults. A program declares those that its command names, and
 * a source takes any.
 */
async function declaredBy({ bot, ranges }: TuningOrder, session: Session): Promise<Record<string, string | undefined>> {
  if (bot.kind === "program") {
    return Object.fromEntries([...bot.target.matchAll(/(?<!\$)\{([\w-]+)\}/g)].map(([, name]) => [name, undefined]));
  }
  if (bot.kind === "source") return Object.fromEntries(ranges.map(({ name }) => [name, undefined]));
  const entrant = await new Resolver(session).entrant(bot);
  const builtIn = builtInOf(bot, session);
  if (builtIn)
    return Object.fromEntries(Object.entries(builtIn.options ?? {}).map(([name, option]) => [name, option.default]));
  const defaults = bot.object
    ? defaultsOf((bot.object as Strategy).options)
    : (await tryEntrants(session, planOf(session, [entrant])))[0]?.defaults;
  return Object.fromEntries(
    Object.entries(defaults ?? {}).map(([name, value]) => [name, value === null ? undefined : String(value)]),
  );
}

function refuseUndeclared(name: string, { kind, target }: Spec, declared: string[]): void {
  if (declared.includes(name)) return;
  if (kind === "program")
    throw new InputError(`--param ${name}: the command does not name {${name}}; put that where the value goes`);
  let hint = kind === "built-in" ? "" : `; give it a default, as in options: { ${name}: 1 }`;
  if (declared.length > 0) hint = didYouMean(name, declared) ?? `; it has ${declared.join(", ")}`;
  throw new InputError(`--param ${name}: ${target} declares no such option${hint}`);
}

function parseStarts({ starts, ranges }: TuningOrder): Record<string, string> {
  const pairs = starts.map((text) => {
    const [, name, value] = /^\s*([\w-]+)=(.+)$/s.exec(text) ?? [];
    if (!ranges.some((range) => range.name === name)) {
      throw new InputError(`--from ${quoted(text)} is not NAME=VALUE for one of the options to tune`);
    }
    return [name, value.trim()];
  });
  return Object.fromEntries(pairs);
}

async function chooseParameters(order: TuningOrder, session: Session): Promise<Parameter[]> {
  const { bot, ranges } = order;
  const declared = await declaredBy(order, session);
  for (const { name } of ranges) refuseUndeclared(name, bot, Object.keys(declared));
  if (bot.kind === "program") {
    const unfilled = Object.keys(declared).find((name) => !ranges.some((range) => range.name === name));
    if (unfilled) session.warnings.tell(`no --param fills {${unfilled}}, so the program gets it as it stands`);
  }
  const usual = { ...declared, ...bot.options, ...parseStarts(order) };
  const parameters = ranges.map((range) => ({
    ...parameterOf(range, usual[range.name]),
    isLeftOutBefore: (bot.kind === "source" && usual[range.name] === undefined) || undefined,
  }));
  const specs = builtInOf(bot, session)?.options;
  if (specs) {
    for (const { name, values } of parameters) {
      for (const value of values) within(`--param ${name}`, () => specs[name].parse(value));
    }
  }
  return parameters;
}

export async function setUpTuning(order: TuningOrder, session: Session): Promise<TuningSetup> {
  const { bot, opponents } = order;
  const { game } = session;
  if (bot.kind === "version")
    throw new InputError(`${bot.text} is frozen; to tune it, write its code out with turneu league extract`);
  if (opponents.length > 0 && game.seating.kind === "solo") {
    throw new InputError(`--against: ${game.name} is played alone, so the candidates share boards instead`);
  }
  const parameters = await chooseParameters(order, session);
  const side = { ...bot, label: bot.label ?? bot.text, options: { ...bot.options, ...optionsBefore(parameters) } };
  // A single timeout ends a duel, so that a candidate which hangs is not waited for again.
  const plan = await loadPlan(withMaxTimeouts(session, 1), [side, side, ...opponents]);
  const listed = session.boardsFile?.boards ?? deckOf(game);
  const split = listed && splitBoards(listed);
  const prepare = order.isResumed ? prepareToGoOn : prepareFor;
  await prepare(session, plan, listed ?? generatedBoards(game));
  return { bot, opponents, parameters, plan, split };
}
