import type { RankBy } from "../../../games/game.ts";
import { InputError, quoted, within } from "../../../games/input-error.ts";
import type { Strategy } from "../../../strategies/strategy.ts";
import type { Assets } from "../../base/assets.ts";
import { didYouMean } from "../../base/nearest.ts";
import type { Given } from "../../base/settings.ts";
import { readSettings } from "../../base/settings.ts";
import type { BoardList } from "../../core/batch.ts";
import { boardIn } from "../../core/batch.ts";
import { generatedBoards } from "../../core/open-game.ts";
import type { Limits, Plan } from "../../core/plan.ts";
import { defaultsOf } from "../../players/strategy-options.ts";
import type { BoardsFile } from "../../session/choose-boards.ts";
import { readBoardsFile } from "../../session/choose-boards.ts";
import type { ChosenGame } from "../../session/choose-game.ts";
import { chooseGame } from "../../session/choose-game.ts";
import { readCsvStyle } from "../../session/choose-out.ts";
import { TUNE_FLAGS } from "../../session/command-flags.ts";
import type { Warner } from "../../session/make-plan.ts";
import { loadPlan, parseSpecs, readLimits, tryEntrants } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import { Resolver } from "../../session/resolve-entrants.ts";
import type { Spec } from "../../session/spec.ts";
import { readRankBy } from "../run/schedule.ts";
import type { Asked, Parameter } from "./parameters.ts";
import { optionsBefore, parameterOf, parseAsked } from "./parameters.ts";

/** Every fourth board of a file or a deck is kept for the check. */
const HELD = 4;
const FEWEST_LISTED = 8;

export interface TuneRequest {
  bot: unknown;
  params: string[];
  against: unknown[];
  /** Where a program's options begin, as `name=value`. */
  starts: string[];
  given: Given;
}

/** A tuning whose input is all checked. */
export interface Setup {
  spec: Spec;
  parameters: Parameter[];
  game: ChosenGame;
  /** The bot is entered twice, so that the two sides of a duel share no variables. Any opponents follow. */
  plan: Plan;
  rankBy: RankBy;
  file: BoardsFile | undefined;
  /** Where the boards are few enough to come again: those to tune on, without end, and those for the check. */
  split: { tuning: BoardList; check: BoardList } | undefined;
}

function splitBoards(boards: BoardList): Setup["split"] {
  if (boards.length < FEWEST_LISTED) {
    throw new InputError(
      `a tuning keeps a quarter of the boards for its check, and needs at least ${FEWEST_LISTED}, not ${boards.length}`,
    );
  }
  const held = Math.floor(boards.length / HELD);
  const listOf = (length: number, indexOf: (i: number) => number): BoardList => ({
    length,
    slice: (from, to) => Array.from({ length: to - from }, (_, i) => boardIn(boards, indexOf(from + i))),
  });
  const forTuning = (i: number) => i + Math.floor(i / (HELD - 1));
  return {
    tuning: listOf(Infinity, (i) => forTuning(i % (boards.length - held))),
    check: listOf(held, (i) => HELD * i + HELD - 1),
  };
}

/** The options that the bot declares, with their defaults. A program declares those that its command names. */
async function declaredBy(
  spec: Spec,
  game: ChosenGame,
  limits: Limits,
  assets: Assets,
): Promise<Record<string, string | undefined>> {
  if (spec.kind === "program")
    return Object.fromEntries([...spec.target.matchAll(/(?<!\$)\{([\w-]+)\}/g)].map(([, name]) => [name, undefined]));
  const entrant = await new Resolver(game, assets, process.cwd()).entrant(spec);
  if (spec.kind === "built-in") {
    const { options = {} } = game.strategies.find(({ name }) => name === spec.target) ?? {};
    return Object.fromEntries(Object.entries(options).map(([name, option]) => [name, option.default]));
  }
  const plan = { game: game.plan, seed: game.seed, entrants: [entrant], limits, csv: readCsvStyle({}) };
  const defaults = spec.object
    ? defaultsOf((spec.object as Strategy).options)
    : (await tryEntrants(plan, game, assets))[0]?.defaults;
  return Object.fromEntries(
    Object.entries(defaults ?? {}).map(([name, value]) => [name, value === null ? undefined : String(value)]),
  );
}

function refuseUndeclared(name: string, { kind, target }: Spec, declared: string[]): void {
  if (declared.includes(name)) return;
  if (kind === "program")
    throw new InputError(`--param ${name}: the command does not name {${name}}; put that where the value goes`);
  const hint =
    declared.length > 0
      ? `; it has ${declared.join(", ")}`
      : kind === "built-in"
        ? ""
        : `; give it a default, as in options: { ${name}: 1 }`;
  throw new InputError(`--param ${name}: ${target} declares no such option${didYouMean(name, declared) ?? hint}`);
}

function startsOf(texts: string[], asked: Asked[]): Record<string, string> {
  const starts = texts.map((text) => {
    const [, name, value] = /^\s*([\w-]+)=(.+)$/s.exec(text) ?? [];
    if (!asked.some((each) => each.name === name))
      throw new InputError(`--from ${quoted(text)} is not NAME=VALUE for one of the options to tune`);
    return [name, value.trim()];
  });
  return Object.fromEntries(starts);
}

export async function setUpTuning(
  { bot, params, against, starts, given }: TuneRequest,
  assets: Assets,
  warner: Warner,
): Promise<Setup> {
  const game = await chooseGame(given, TUNE_FLAGS, assets, warner);
  const rankBy = readRankBy(given, game);
  const limits = readLimits(given, game, 0);
  const asked = parseAsked(params);
  const [spec, ...more] = parseSpecs([bot]);
  if (more.length > 0) throw new InputError("tune takes one bot, not a sweep; give its ranges with --param");
  if (spec.kind === "version")
    throw new InputError(`${spec.text} is frozen; to tune it, write its code out with turneu league extract`);
  if (against.length > 0 && game.players === 1)
    throw new InputError(`--against: ${game.name} is played alone, so the candidates share boards instead`);
  const declared = await declaredBy(spec, game, limits, assets);
  for (const { name } of asked) refuseUndeclared(name, spec, Object.keys(declared));
  const unfilled = Object.keys(spec.kind === "program" ? declared : {}).find(
    (name) => !asked.some((each) => each.name === name),
  );
  if (unfilled) warner.onWarning?.(`no --param fills {${unfilled}}, so the program gets it as it stands`);
  const usual = { ...declared, ...spec.options, ...startsOf(starts, asked) };
  const parameters = asked.map((each) => parameterOf(each, usual[each.name]));
  const builtIn = spec.kind === "built-in" ? game.strategies.find(({ name }) => name === spec.target) : undefined;
  for (const { name, values } of builtIn ? parameters : []) {
    for (const value of values) within(`--param ${name}`, () => builtIn?.options?.[name].parse(value));
  }

  const sides = ["one", "other"].map((label) => ({
    ...spec,
    label,
    options: { ...spec.options, ...optionsBefore(parameters) },
  }));
  const plan = await loadPlan(game, [...sides, ...parseSpecs(against)], given, limits, assets, warner);
  const { boardsFile } = readSettings(TUNE_FLAGS, given);
  const file = boardsFile === undefined ? undefined : await readBoardsFile(boardsFile, game, assets, given);
  const deck = game.deckSize();
  const listed = file ?? (deck === undefined ? undefined : generatedBoards(game, deck));
  const split = listed && splitBoards(listed);
  await prepareFor(game, plan, listed ?? generatedBoards(game), assets, warner);
  return { spec, parameters, game, plan, rankBy, file, split };
}
