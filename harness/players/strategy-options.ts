import { InputError, quoted } from "../../games/input-error.ts";
import type { Option, Options } from "../../games/options.ts";
import { didYouMean } from "../base/nearest.ts";
import { readSettings } from "../base/settings.ts";

export function parseDeclared(specs: Options, given: Record<string, string>): Record<string, unknown> {
  const known = Object.keys(specs);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const hint = known.length === 0 ? "; it has no options" : `; it has ${known.join(", ")}`;
    throw new InputError(`unknown option ${quoted(unknown)}${didYouMean(unknown, known) ?? hint}`);
  }
  return readSettings(specs, given, (name) => name);
}

/** Text that reads back the same as a number or a boolean becomes one; a code such as 0123 stays text. */
function plainValue(text: string): unknown {
  if (text === "true" || text === "false") return text === "true";
  return /^-?((0|[1-9]\d{0,14})(\.\d+)?|\.\d+)(e-?\d+)?$/.test(text) ? Number(text) : text;
}

/** A module takes any option. Its own `options`, if it has any, are defaults, or the specs of a bundled built-in. */
export function moduleOptions(declared: object | undefined, given: Record<string, string>): Record<string, unknown> {
  const specs = Object.values(declared ?? {}) as (Partial<Option> | undefined)[];
  if (specs.length > 0 && specs.every((spec) => typeof spec?.parse === "function")) {
    return parseDeclared(declared as Options, given);
  }
  return { ...declared, ...Object.fromEntries(Object.entries(given).map(([name, text]) => [name, plainValue(text)])) };
}
