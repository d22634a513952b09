import type { Notation } from "../../games/game.ts";
import { quoted } from "../../games/input-error.ts";
import { BotFault } from "../core/fault.ts";
import type { BotFacts, Seated } from "../core/player.ts";

const PROTOCOL = 1;

/** The lines that one process is sent, and what its own mean. */
export interface Dialect {
  greeting(): string;
  /** Takes note of a line from before its first `ready`. Returns what is odd about it, if anything. */
  hear(line: string): string | undefined;
  /** From what follows that `ready`. */
  facts(said: string): BotFacts;
  /** Only an isolated module takes options. */
  options?(options: Record<string, string>): string;
  start(setup: unknown, seat: Seated): string;
  move(view: unknown, seat: Seated): string;
  reply(line: string): unknown;
  end(scores: number[] | null): string;
  /** Whether that is answered with `ready`. */
  readonly answersEnd: boolean;
  /** The answer to a line that is a question rather than a reply. */
  answer?(line: string, seat: Seated | undefined): string | undefined;
}

export type Spelling = Pick<Notation, "greetingText" | "setupText" | "viewText">;

const WANTS = ["seat", "time", "last", "legal", "end"];

/** The line protocol of docs/bots.md. */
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
    // Then it may well be a banner, and its program must see no new lines.
    const unknown = words.find((word) => !WANTS.includes(word));
    if (unknown !== undefined)
      return `it wants ${quoted(unknown)}, so that line was ignored; there are ${WANTS.join(", ")}`;
    for (const word of words) this.wants.add(word);
    return undefined;
  }

  facts(said: string): BotFacts {
    return { name: said || undefined, hasEnd: this.wants.has("end") };
  }

  private ifWanted(want: string, words: () => (string | number)[]): string {
    return this.wants.has(want) ? `${[want, ...words()].join(" ")}\n` : "";
  }

  start(setup: unknown, { seed, index, players }: Seated): string {
    return `${this.ifWanted("seat", () => [index, players])}start ${seed} ${this.spelling.setupText(setup)}`;
  }

  move(view: unknown, { turn }: Seated): string {
    const line = `move ${this.spelling.viewText(view)}`.trimEnd();
    if (this.wants.size === 0) return line;
    const last = this.ifWanted("last", () => turn.lastWords());
    const legal = this.ifWanted("legal", () => turn.legalWords());
    return this.ifWanted("time", () => [Math.floor(turn.timeLeft())]) + last + legal + line;
  }

  reply(line: string): string {
    return line;
  }

  end(scores: number[] | null): string {
    return ["end", ...(scores ?? [])].join(" ");
  }
}

const QUESTIONS = ["timeLeft", "lastMove", "legal"] as const;

export type Question = (typeof QUESTIONS)[number];

/** For isolated-module.ts, which asks about a turn only when its module does. */
export const JSON_DIALECT: Dialect = {
  greeting: () => "load",
  hear: () => undefined,
  facts: (said) => ({ ...(JSON.parse(said) as BotFacts), needsState: false }),
  options: (options) => `options ${JSON.stringify(options)}`,
  start: (setup, { index, players, seed }) => `start ${JSON.stringify({ setup, seat: { index, players, seed } })}`,
  move: (view) => `move ${JSON.stringify(view)}`,
  reply: (line) => (JSON.parse(line) as { reply: unknown }).reply,
  end: (scores) => `end ${JSON.stringify(scores)}`,
  answersEnd: true,
  answer(line, seat) {
    if (line.startsWith("!")) throw new BotFault("crash", JSON.parse(line.slice(1)) as string);
    const question = QUESTIONS.find((known) => line[0] === "?" && line === `?${known}`);
    return question && JSON.stringify({ answer: seat?.turn[question]() });
  },
};
