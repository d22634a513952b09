// The edge at which a command's input is sorted and parsed. Nothing untyped gets past this folder.

import { GAMES } from "../../games/index.ts";
import { InputError } from "../../games/input-error.ts";
import type { Options, Parsed } from "../../games/options.ts";
import { didYouMean } from "../base/nearest.ts";
import { flagOf, parseSettings, type SettingTexts } from "../base/settings.ts";
import type { LoadedGame } from "../core/open-game.ts";
import { ENCODING_FLAG } from "./flags.ts";

/** Flags as a caller gives them: text from the command line, or plain values from a script or a config file. */
export type Input = Record<string, unknown>;

type GameOptions = Pick<LoadedGame, "name" | "options">;

/** These decide where and how fast the work is done, and never its results. The queue's address may hold a password. */
const INCIDENTAL = ["out", "force", "report", "resume", "workers", "queue", "save", "note", "acceptChanges"];

/** These are read in order to find the game, so its options cannot take them over. */
const BEFORE_THE_GAME = ["game", "config", "resume", "against", "startUpTime"];

export interface Flags<Specs extends Options> {
  /** The command's own flags, parsed and with their defaults. */
  values: Parsed<Specs>;
  /** These are the command's flags that were given, as they were typed. */
  texts: SettingTexts;
  /** These are the game's options that were given, as they were typed. */
  ofGame: SettingTexts;
  /** These are the given flags and options that can change the results. A folder keeps them. */
  toStore: SettingTexts;
  /** The values of the flags that may be repeated. */
  lists: Record<string, unknown[]>;
  /** Whether `out: false` or `--no-out` was given. */
  writesNothing: boolean;
}

export function textOf(name: string, value: unknown): string {
  if (["string", "number", "boolean"].includes(typeof value)) return String(value);
  // A game that is given as an object goes by its name.
  const ownName = (value as { name?: unknown } | null)?.name;
  if (typeof ownName === "string") return ownName;
  throw new InputError(`${flagOf(name)} takes one number or text, not ${JSON.stringify(value)}`);
}

function unknownFlag(name: string, known: string[], game: GameOptions | undefined): InputError {
  const flag = flagOf(name);
  const owners = GAMES.filter(({ options }) => Object.hasOwn(options, name)).map((owner) => owner.name);
  if (game && owners.length > 0 && !owners.includes(game.name)) {
    return new InputError(`${flag} is a flag of --game ${owners.join(" or ")}, not of ${game.name}`);
  }
  return new InputError(`unknown flag ${flag}${didYouMean(flag, known.map(flagOf)) ?? "; see --help"}`);
}

export function refuseTakenNames(specs: Options, { name, options }: GameOptions): void {
  const taken = BEFORE_THE_GAME.find((flag) => Object.hasOwn(options, flag) && Object.hasOwn(specs, flag));
  if (taken) throw new InputError(`${name}: the option ${taken} needs another name, since ${flagOf(taken)} is taken`);
}

/**
 * Sorts the input into the command's flags and the game's options, and refuses anything else. A name that both have
 * goes to the game.
 */
export function readFlags<Specs extends Options>(specs: Specs, input: Input, game?: GameOptions): Flags<Specs> {
  const own: Options = { ...specs, ...ENCODING_FLAG };
  const gameOptions = game?.options ?? {};
  if (game) refuseTakenNames(specs, game);
  const flags: Omit<Flags<Specs>, "values"> = { texts: {}, ofGame: {}, toStore: {}, lists: {}, writesNothing: false };
  for (const [name, value] of Object.entries(input)) {
    if (value === undefined) continue;
    if (Object.hasOwn(gameOptions, name)) {
      flags.ofGame[name] = textOf(name, value);
      flags.toStore[name] = flags.ofGame[name];
    } else if (!Object.hasOwn(own, name)) {
      throw unknownFlag(name, Object.keys({ ...own, ...gameOptions }), game);
    } else if (own[name].kind === "list") {
      flags.lists[name] = [value].flat();
    } else if (name === "out" && value === false) {
      flags.writesNothing = true;
    } else {
      flags.texts[name] = textOf(name, value);
      if (!INCIDENTAL.includes(name)) flags.toStore[name] = flags.texts[name];
    }
  }
  return { ...flags, values: parseSettings(specs, flags.texts) };
}

/** Parses just these flags, which are needed before the game is known. */
export function peekFlags<Specs extends Options>(specs: Specs, input: Input): Parsed<Specs> {
  const given = Object.keys(specs).filter((name) => input[name] !== undefined);
  return parseSettings(specs, Object.fromEntries(given.map((name) => [name, textOf(name, input[name])])));
}

/**
 * Work that is continued may have its original flags repeated, but only the `adjustable` ones changed. Returns the first
 * other flag that differs from what is stored.
 */
export function alteredFlag(
  asked: Flags<Options>,
  stored: SettingTexts,
  specs: Options,
  adjustable: readonly string[],
): string | undefined {
  const mayChange = (name: string) => Object.hasOwn(asked.texts, name) && [...adjustable, "encoding"].includes(name);
  const altered = Object.keys(asked.toStore).find(
    (name) => !mayChange(name) && asked.toStore[name] !== (stored[name] ?? specs[name]?.default),
  );
  return altered && flagOf(altered);
}

export function without(settings: SettingTexts, names: readonly string[]): SettingTexts {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));
}
