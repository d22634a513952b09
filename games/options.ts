import { InputError, quoted } from "./input-error.ts";

/** One setting of a game, a strategy or a command. Settings travel as text and are parsed where they are used. */
export interface Option<Value = unknown> {
  describe: string;
  /** As the user would type it. Without one, the setting is undefined unless given. */
  default?: string;
  /** A `switch` needs no value. A `file` names a file, and `parse` gets that file's text. A `list` may be repeated. */
  kind?: "switch" | "file" | "list";
  /** For a file: boils it down, as it is read, to the text that `parse` gets and a run keeps. */
  condense?(file: TextFile): Promise<string>;
  /** It only shapes generated boards, so a boards file makes it pointless. */
  generatorOnly?: boolean;
  parse(text: string): Value;
}

/** A user's file that may be too large for memory. */
export interface TextFile {
  name: string;
  /** Its text, some lines at a time. */
  blocks: AsyncIterable<{ text: string }>;
  /** The game's other options, as text. */
  options: Record<string, string>;
  /** What was kept of the files of the options before this one. */
  earlier: Record<string, string>;
  tell(message: string): void;
}

export type Options = Record<string, Option>;

export type Parsed<Specs extends Options> = {
  [Name in keyof Specs]:
    | ReturnType<Specs[Name]["parse"]>
    | (Specs[Name] extends { default: string } ? never : undefined);
};

export interface Range {
  low: number;
  high: number;
}

/** Word processors and spreadsheets turn a minus into one of several dashes. */
export function plainMinus(text: string): string {
  return text.replace(/[\u2212\u2010-\u2014\ufe63\uff0d]/g, "-");
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    // The usual case comes first, for speed. Adding 0 turns -0 into 0.
    if (/^-?\d{1,15}$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text) + 0;
    const plain = plainMinus(text.trim()).normalize("NFKC");
    const value = Number(plain);
    if (/^[+-]?[1-9]\d{0,2}[.,\s]\d{3}$/.test(plain)) {
      throw new InputError(
        `${quoted(text)} could be a fraction or thousands; write a whole number without a separator`,
      );
    }
    if (!DECIMAL.test(plain) || !Number.isInteger(value) || value < low || value > high) {
      throw new InputError(`${quoted(text)} is not a whole number from ${low} to ${high}`);
    }
    return value + 0;
  };
}

export function realNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    const plain = plainMinus(text.trim());
    const value = Number(plain);
    if (!DECIMAL.test(plain) || value < low || value > high) {
      // Bounds that only stand in for "any number" would be noise in the message.
      const omitsBounds = Math.min(-low, high) >= 1e9 && !DECIMAL.test(plain);
      throw new InputError(`${quoted(text)} is not a number${omitsBounds ? "" : ` from ${low} to ${high}`}`);
    }
    return value;
  };
}

/** `7` or `1..10`. */
export function wholeRange(low: number, high: number): (text: string) => Range {
  const bound = wholeNumber(low, high);
  return (text) => {
    const ends = text.split("..");
    if (ends.length > 2 || /\d-\d/.test(text)) {
      throw new InputError(`${quoted(text)} is not a number, or a range such as ${low}..${high}`);
    }
    const range = { low: bound(ends[0]), high: bound(ends[ends.length - 1]) };
    if (range.low > range.high) throw new InputError(`the range ${quoted(text)} is empty: put the smaller end first`);
    return range;
  };
}

export function oneOf<const Choice extends string>(...choices: Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((known) => known === text.trim().toLowerCase());
    if (choice === undefined) throw new InputError(`${quoted(text)} is not one of ${choices.join(", ")}`);
    return choice;
  };
}

export function someText(text: string): string {
  if (text.trim() === "") throw new InputError("it needs a value");
  return text;
}

export function onOrOff(text: string): boolean {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  if (/^(false|no|off|0)$/i.test(text)) return false;
  throw new InputError(`${quoted(text)} is neither true nor false`);
}

export function aSwitch(describe: string) {
  return { describe, default: "false", kind: "switch", parse: onOrOff } as const satisfies Option<boolean>;
}
