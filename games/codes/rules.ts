import type { GameParts } from "../game.ts";
import { InputError, quoted, within } from "../input-error.ts";
import { type Options, onOrOff, type Parsed, wholeNumber } from "../options.ts";
import { describeMove, picture } from "../pictures/codes.ts";
import { shuffle } from "../random.ts";
import { perfectBreaking } from "./regret.ts";
import type { Clue } from "./scoring.ts";
import { withSecretHolder } from "./secret-holder.ts";
import { countCodes, MAX_CODES, type Setup, spaceOf, type View } from "./space.ts";
import { attemptsText, COLOUR_KEY, clueText, clueWords, readCode } from "./spelling.ts";

export interface State {
  secret: number;
  history: Clue[];
  solved: boolean;
}

/** The members that are the same in all code-breaking games. */
export const CODE_GAME = {
  family: { name: "codes", title: "the code-breaking games" },
  players: 1,
  boardFlag: { name: "secret", describe: "Code-breaking: the secret, set by a friend" },
} as const;

export const CODE_OPTIONS = {
  maxGuesses: {
    describe: "A breaker that has not found the secret in this many guesses forfeits",
    default: "100",
    parse: wholeNumber(1, 10_000),
  },
  regret: {
    describe: "Rate each guess against perfect play, and give hints; small games only",
    kind: "switch",
    parse: onOrOff,
  },
} satisfies Options;

/** Beyond this many codes, a default run leaves out the breakers that weigh every guess. */
const QUICK_TO_WEIGH = 50_000;

/** The parts that all code-breaking games share. Boards and moves are numbers of codes. */
export function codeParts(
  setup: Setup,
  { maxGuesses: guesses, regret }: Parsed<typeof CODE_OPTIONS>,
): GameParts<number, State, number, Setup, View> {
  const count = countCodes(setup);
  if (count > MAX_CODES) {
    throw new InputError(
      `that makes ${count.toLocaleString("en")} codes, and the limit is ${MAX_CODES.toLocaleString("en")}; lower --length`,
    );
  }
  const space = spaceOf(setup);
  const extraGuesses = new Set(setup.guesses);
  if (setup.guesses) for (const word of setup.words ?? []) extraGuesses.delete(word);
  const parts: GameParts<number, State, number, Setup, View> = {
    rules: {
      turn: (state) => (state.solved ? null : 0),
      play(state, guess) {
        state.history.push(space.clue(guess, state.secret));
        state.solved = guess === state.secret;
        return state;
      },
      score: (state) => state.history.length,
    },
    boards: {
      // Shuffled, or the order of the games would tell a breaker the secret.
      source: { deck: (random) => shuffle(random, space.secrets()) },
      start: (secret) => ({ secret, history: [], solved: false }),
      maxMoves: () => guesses,
      record: (secret) => ({ secret: space.text(secret) }),
      read({ secret }) {
        if (secret === undefined) throw new InputError("the board has no secret");
        // Spreadsheets drop a leading zero.
        const text = setup.symbols.startsWith("0") ? String(secret).padStart(setup.length, "0") : String(secret);
        const code = within(`the secret ${quoted(String(secret))}`, () => readCode(space, text));
        if (!setup.leadingZero && space.text(code).startsWith("0"))
          throw new InputError(`the secret ${quoted(text)} needs --leading-zero`);
        if (extraGuesses.has(space.text(code)))
          throw new InputError(`${quoted(text)} may be guessed, but is no secret`);
        return code;
      },
      traits: {},
    },
    views: {
      setup: () => ({ ...setup }),
      view: ({ history }) => ({ history: history.map((clue) => ({ ...clue })) }),
    },
    notation: {
      check: (_state, reply) => readCode(space, reply),
      moveText: (guess) => space.text(guess),
      moveValue: (guess) => space.text(guess),
      greetingText: () => [...(setup.words ?? []), ...(setup.guesses ? ["+", ...extraGuesses] : [])].join(" "),
      setupText: () => `${setup.length} ${setup.symbols} ${Number(setup.repeats)} ${Number(setup.leadingZero)}`,
      viewText: ({ history }) => history.map(clueWords).join(" "),
    },
    display: {
      draw: ({ history }) => history.map(clueText).join("\n"),
      picture: (state, context) => picture(space, guesses, state, context),
      describeMove: (state, guess, names) => describeMove(space, state, guess, names),
      howToMove: setup.words
        ? `Guess a word of ${setup.length} letters.${setup.coloured ? ` In the answers, ${COLOUR_KEY}.` : ""}`
        : `Guess ${setup.length} ${setup.repeats ? "" : "different "}symbols out of ${setup.symbols}.`,
      withoutHint: "For hints, begin the game with --regret. That is for small games only.",
      ending: ({ secret, history }) => `You found the secret, ${space.text(secret)}, in ${attemptsText(history)}.`,
    },
    measure: { best: "lowest", unit: "guesses", distribution: guesses },
    entrants: ["random", "consistent", ...(count <= QUICK_TO_WEIGH ? ["minimax", "entropy"] : [])],
    solve: regret ? perfectBreaking(space) : undefined,
    solverFlag: "--regret",
    withSecretHolder: () => withSecretHolder(parts, space, guesses),
  };
  return parts;
}
