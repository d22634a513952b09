import type { Rules } from "../game.ts";
import { InputError, quoted, within } from "../input-error.ts";
import { type Option, wholeNumber } from "../options.ts";
import { shuffle } from "../random.ts";
import { type Clue, type CodeSpace, countCodes, MAX_CODES, type Setup, spaceOf, type View } from "./space.ts";
import { plainWord } from "./spelling.ts";

export interface State {
  secret: number;
  history: Clue[];
  solved: boolean;
}

export const maxGuesses = {
  describe: "A breaker that has not found the secret in this many guesses forfeits",
  default: "100",
  parse: wholeNumber(1, 10_000),
} satisfies Option<number>;

/** Beyond this many codes, a default run leaves out the breakers that weigh every guess. */
const QUICK_TO_WEIGH = 50_000;

/** A code as people type it: any case, with or without spaces between the symbols. */
export function readCode(space: CodeSpace, reply: unknown): number {
  const typed = Array.isArray(reply) ? reply.join("") : reply;
  if (typeof typed !== "string" && typeof typed !== "number") throw new InputError("a guess is a string of symbols");
  const text = String(typed).replace(/[\s,]/g, "");
  return space.find(space.setup.words ? plainWord(text) : text.toUpperCase());
}

export function clueText({ guess, bulls, cows }: Clue): string {
  return `${guess}: ${bulls} ${bulls === 1 ? "bull" : "bulls"}, ${cows} ${cows === 1 ? "cow" : "cows"}`;
}

/** The rules that all code-breaking games share. Boards and moves are numbers of codes. */
export function codeRules(setup: Setup, guesses: number): Rules<number, State, number, Setup, View> {
  const count = countCodes(setup);
  if (count > MAX_CODES) {
    throw new InputError(
      `that makes ${count.toLocaleString("en")} codes, and the limit is ${MAX_CODES.toLocaleString("en")}; lower --length`,
    );
  }
  const space = spaceOf(setup);
  return {
    // Shuffled, or the order of the games would tell a breaker the secret.
    boards: { deck: (random) => shuffle(random, space.secrets()) },
    start: (secret) => ({ secret, history: [], solved: false }),
    turn: (state) => (state.solved ? null : 0),
    setup: () => ({ ...setup }),
    view: ({ history }) => ({ history: history.map((clue) => ({ ...clue })) }),
    check: (_state, reply) => readCode(space, reply),
    play(state, guess) {
      state.history.push(space.clue(guess, state.secret));
      state.solved = guess === state.secret;
      return state;
    },
    score: (state) => state.history.length,
    maxMoves: () => guesses,
    moveText: (guess) => space.text(guess),
    greetingText: () => setup.words?.join(" ") ?? "",
    setupText: () => `${setup.length} ${setup.symbols} ${Number(setup.repeats)} ${Number(setup.leadingZero)}`,
    viewText: ({ history }) => history.map(({ guess, bulls, cows }) => `${guess} ${bulls} ${cows}`).join(" "),
    draw: ({ history }) => history.map(clueText).join("\n"),
    howToMove: setup.words
      ? `Guess a word of ${setup.length} letters.`
      : `Guess ${setup.length} ${setup.repeats ? "" : "different "}symbols out of ${setup.symbols}.`,
    record: (secret) => ({ secret: space.text(secret) }),
    readBoard({ secret }) {
      if (secret === undefined) throw new InputError("the board has no secret");
      // Spreadsheets drop a leading zero.
      const text = setup.symbols.startsWith("0") ? String(secret).padStart(setup.length, "0") : String(secret);
      const code = within(`the secret ${quoted(String(secret))}`, () => readCode(space, text));
      if (code < space.firstSecret) throw new InputError(`the secret ${quoted(text)} needs --leading-zero`);
      return code;
    },
    traits: {},
    entrants: ["random", "consistent", ...(count <= QUICK_TO_WEIGH ? ["minimax", "entropy"] : [])],
    measure: { best: "lowest", unit: "guesses", distribution: guesses },
  };
}
