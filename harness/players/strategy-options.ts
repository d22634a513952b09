import { InputError, quoted } from "../../games/input-error.ts";
import type { Option, Options } from "../../games/options.ts";
import { didYouMean } from "../base/nearest.ts";
import { readSettings } from "../base/settings.ts";
import type { BotFacts } from "../core/player.ts";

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
export function plainValue(text: string): unknown {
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

export function defaultsOf(declared: unknown): BotFacts["defaults"] {
  if (typeof declared !== "object" || declared === null) return undefined;
  const plain = (value: unknown) =>
    typeof value === "number" || typeof value === "string" || typeof value === "boolean" ? value : null;
  return Object.fromEntries(Object.entries(declared).map(([name, value]) => [name, plain(value)]));
}

/** What is odd about the options given to a module that declares its own. It may still mean to take them. */
export function doubtsAbout(given: Record<string, string>, defaults: BotFacts["defaults"]): string[] {
  const known = Object.keys(defaults ?? {});
  return Object.entries(defaults ? given : {}).flatMap(([name, text]) => {
    if (!known.includes(name)) {
      return `it declares no option ${quoted(name)}${didYouMean(name, known) ?? (known.length > 0 ? `; it has ${known.join(", ")}` : "")}`;
    }
    const [usual, value] = [defaults?.[name], plainValue(text)];
    if (usual === null || typeof usual === typeof value) return [];
    const kindOf = (some: unknown) => (typeof some === "string" ? "text" : `a ${typeof some}`);
    return `the option ${name} is ${kindOf(usual)} by default, but ${quoted(text)} arrives as ${kindOf(value)}`;
  });
}
