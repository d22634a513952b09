import { InputError, quoted } from "../../games/input-error.ts";
import type { Option, Options } from "../../games/options.ts";
import { didYouMean } from "../base/nearest.ts";
import { parseSettings } from "../base/settings.ts";
import type { BotFacts } from "../core/player.ts";

/** Parses the options of a strategy that declares how to read each. Throws an InputError for an unknown one. */
export function parseDeclared(specs: Options, given: Record<string, string>): Record<string, unknown> {
  const known = Object.keys(specs);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const hint = known.length === 0 ? "; it has no options" : `; it has ${known.join(", ")}`;
    throw new InputError(`unknown option ${quoted(unknown)}${didYouMean(unknown, known) ?? hint}`);
  }
  return parseSettings(specs, given, (name) => name);
}

/** This matches a decimal number without leading zeros, whose whole part is short enough to be held exactly. */
const PLAIN_NUMBER = /^-?((0|[1-9]\d{0,14})(\.\d+)?|\.\d+)(e-?\d+)?$/;

/** Text that reads back the same as a number or a boolean becomes one; a code such as 0123 stays text. */
export function plainValue(text: string): unknown {
  if (text === "true" || text === "false") return text === "true";
  return PLAIN_NUMBER.test(text) ? Number(text) : text;
}

/**
 * Returns the options for a module, which may be given any option. What the module declares is normally a set of
 * defaults, but a bundled built-in strategy declares how to parse each option instead.
 */
export function moduleOptions(declared: object | undefined, given: Record<string, string>): Record<string, unknown> {
  const specs = Object.values(declared ?? {}) as (Partial<Option> | undefined)[];
  if (specs.length > 0 && specs.every((spec) => typeof spec?.parse === "function")) {
    return parseDeclared(declared as Options, given);
  }
  const values = Object.entries(given).map(([name, text]) => [name, plainValue(text)]);
  return { ...declared, ...Object.fromEntries(values) };
}

/** Returns the defaults that a module declares. One that is not a number, text or a boolean becomes null. */
export function defaultsOf(declared: unknown): BotFacts["defaults"] {
  if (typeof declared !== "object" || declared === null) return undefined;
  const plain = (value: unknown) =>
    typeof value === "number" || typeof value === "string" || typeof value === "boolean" ? value : null;
  return Object.fromEntries(Object.entries(declared).map(([name, value]) => [name, plain(value)]));
}

function kindOf(value: unknown): string {
  return typeof value === "string" ? "text" : `a ${typeof value}`;
}

/**
 * Lists what is odd about the options given to a module that declares its own. These are only warnings, because the
 * module may still mean to take such options.
 */
export function doubtsAbout(given: Record<string, string>, defaults: BotFacts["defaults"]): string[] {
  if (!defaults) return [];
  const known = Object.keys(defaults);
  const doubts: string[] = [];
  for (const [name, text] of Object.entries(given)) {
    if (!known.includes(name)) {
      const hint = known.length > 0 ? `; it has ${known.join(", ")}` : "";
      doubts.push(`it declares no option ${quoted(name)}${didYouMean(name, known) ?? hint}`);
      continue;
    }
    const usual = defaults[name];
    const value = plainValue(text);
    if (usual !== null && typeof usual !== typeof value) {
      doubts.push(`the option ${name} is ${kindOf(usual)} by default, but ${quoted(text)} arrives as ${kindOf(value)}`);
    }
  }
  return doubts;
}
