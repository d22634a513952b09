import type { Notation } from "../../games/game.ts";
import { quoted } from "../../games/input-error.ts";
import type { Clocks } from "../../strategies/strategy.ts";
import { numbersInLine } from "../core/bot-numbers.ts";
import { BotFault } from "../core/fault.ts";
import type { BotFacts, Seated } from "../core/player.ts";

const PROTOCOL = 1;

/** A dialect words the lines that are sent to one process, and reads the lines that come back. */
export interface Dialect {
  greeting(): string;
  /** Takes note of a line that came before the process's first `ready`. Returns a warning if the line is odd. */
  hear(line: string): string | undefined;
  /** Returns what is known about the bot, given the text that followed its first `ready`. */
  facts(said: string): BotFacts;
  /** Only an isolated module takes options. */
  options?(options: Record<string, string>): string;
  start(setup: unknown, seat: Seated): string;
  move(view: unknown, seat: Seated): string;
  reply(line: string): unknown;
  /** Returns the numbers that a line reports of the move at hand, and undefined if it is another kind of line. */
  numbers(line: string): Record<string, unknown> | undefined;
  end(scores: number[] | null): string;
  /** This is true if the process answers the `end` line with `ready`. */
  readonly answersEnd: boolean;
  /** Returns the answer if the line is a question from the process, and undefined if it is not. */
  answer?(line: string, seat: Seated | undefined): string | undefined;
}

export type Spelling = Pick<Notation, "greetingText" | "setupText" | "viewText">;

/** A program may ask for these extra lines, with a line such as `want time legal` before its first `ready`. */
const WANTS = ["seat", "time", "clocks", "last", "legal", "end"];

const clockWords = (clocks: Clocks | undefined) => (clocks ? [clocks.increment, ...clocks.left].map(Math.floor) : []);

/** This dialect is the line protocol that docs/bots.md describes. */
export class TextDialect implements Dialect {
  readonly answersEnd = false;
  private readonly game: string;
  private readonly spelling: Spelling;
  private wants = new Set<string>();

  constructor(game: string, spelling: Spelling) {
    this.game = game;
    this.spelling = spelling;
  }

  greeting(): string {
    this.wants = new Set();
    return `turneu ${PROTOCOL} ${this.game} ${this.spelling.greetingText()}`.trimEnd();
  }

  hear(line: string): string | undefined {
    const [command, ...words] = line.toLowerCase().split(/[\s,]+/);
    if (command !== "want") return undefined;
    // A line with an unknown word may be a banner that happens to begin with "want". Its program would not expect any
    // extra lines, so the whole line is ignored.
    const unknown = words.find((word) => !WANTS.includes(word));
    if (unknown !== undefined) {
      return `it wants ${quoted(unknown)}, so that line was ignored; there are ${WANTS.join(", ")}`;
    }
    for (const word of words) this.wants.add(word);
    return undefined;
  }

  facts(said: string): BotFacts {
    return { name: said || undefined, hasEnd: this.wants.has("end") };
  }

  /** Returns an extra line with its line break, or nothing if the program has not asked for it. */
  private ifWanted(want: string, words: () => (string | number)[]): string {
    return this.wants.has(want) ? `${[want, ...words()].join(" ")}\n` : "";
  }

  start(setup: unknown, { seed, index, players }: Seated): string {
    const seat = this.ifWanted("seat", () => [index, players]);
    return `${seat}start ${seed} ${this.spelling.setupText(setup)}`;
  }

  move(view: unknown, { turn }: Seated): string {
    const line = `move ${this.spelling.viewText(view)}`.trimEnd();
    if (this.wants.size === 0) return line;
    const last = this.ifWanted("last", () => turn.lastWords());
    const legal = this.ifWanted("legal", () => turn.legalWords());
    const clocks = this.ifWanted("clocks", () => clockWords(turn.clocks()));
    // The time is read last, because listing the legal moves uses some of it.
    const time = this.ifWanted("time", () => [Math.floor(turn.timeLeft())]);
    return time + clocks + last + legal + line;
  }

  reply(line: string): string {
    return line;
  }

  numbers(line: string): Record<string, number> | undefined {
    return line.startsWith("#") ? numbersInLine(line) : undefined;
  }

  end(scores: number[] | null): string {
    return ["end", ...(scores ?? [])].join(" ");
  }
}

const QUESTIONS = ["timeLeft", "clocks", "lastMove", "legal"] as const;

export type Question = (typeof QUESTIONS)[number];

/**
 * This dialect is spoken with isolated-module.ts. That process sends `?` and a question when its module asks about the
 * turn, `=` and the numbers that it has recorded, and `!` and a message when its module throws.
 */
export const JSON_DIALECT: Dialect = {
  greeting: () => "load",
  hear: () => undefined,
  facts: (said) => ({ ...(JSON.parse(said) as BotFacts), needsState: false }),
  options: (options) => `options ${JSON.stringify(options)}`,
  start: (setup, { index, players, seed }) => `start ${JSON.stringify({ setup, seat: { index, players, seed } })}`,
  move: (view) => `move ${JSON.stringify(view)}`,
  reply: (line) => (JSON.parse(line) as { reply: unknown }).reply,
  numbers: (line) => (line.startsWith("=") ? (JSON.parse(line.slice(1)) as Record<string, unknown>) : undefined),
  end: (scores) => `end ${JSON.stringify(scores)}`,
  answersEnd: true,
  answer(line, seat) {
    if (line.startsWith("!")) throw new BotFault("crash", JSON.parse(line.slice(1)) as string);
    if (!line.startsWith("?")) return undefined;
    const question = QUESTIONS.find((known) => line === `?${known}`);
    if (question === undefined) return undefined;
    return JSON.stringify({ answer: seat?.turn[question]() });
  },
};
