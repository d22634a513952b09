import { GAMES } from "../../games/index.ts";
import { InputError, within } from "../../games/input-error.ts";
import type { Options, Parsed } from "../../games/options.ts";
import { didYouMean } from "./nearest.ts";

/** Settings as a caller gives them: text from the command line, or plain values from a script or a config file. */
export type Given = Record<string, unknown>;

export const flagOf = (name: string) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
export const nameOf = (flag: string) => flag.replace(/[-_]([a-z])/g, (_, letter: string) => letter.toUpperCase());

export function textOf(name: string, value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (["string", "number", "boolean"].includes(typeof value)) return String(value);
  // A game that is given as an object goes by its name.
  if (typeof (value as Given | null)?.name === "string") return String((value as Given).name);
  throw new InputError(`${flagOf(name)} takes one number or text, not ${JSON.stringify(value)}`);
}

/** Parses those of the given settings that `specs` describes. */
export function readSettings<Specs extends Options>(specs: Specs, given: Given, label = flagOf): Parsed<Specs> {
  const parsed = Object.entries(specs).map(([name, spec]) => {
    const text = textOf(name, given[name]) ?? spec.default;
    return [name, text === undefined ? undefined : within(label(name), () => spec.parse(text))];
  });
  return Object.fromEntries(parsed) as Parsed<Specs>;
}

/** Throws on a setting that none of the specs describes. */
export function refuseUnknown(given: Given, specs: Options, game?: string): void {
  const unknown = Object.keys(given).find((name) => given[name] !== undefined && !Object.hasOwn(specs, name));
  if (unknown === undefined) return;
  const flag = flagOf(unknown);
  const owners = GAMES.filter(({ options }) => Object.hasOwn(options, unknown)).map(({ name }) => name);
  if (game && owners.length > 0 && !owners.includes(game)) {
    throw new InputError(`${flag} is a flag of --game ${owners.join(" or ")}, not of ${game}`);
  }
  throw new InputError(`unknown flag ${flag}${didYouMean(flag, Object.keys(specs).map(flagOf)) ?? "; see --help"}`);
}
