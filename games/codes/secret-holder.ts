import type { GameParts } from "../game.ts";
import type { Clue } from "./scoring.ts";
import type { CodeSpace, Setup } from "./space.ts";
import { attemptsText, COLOUR_KEY, clueText, readClue, readCode } from "./spelling.ts";

interface State {
  history: Clue[];
  /** The guess that waits for its answer. */
  guess?: string;
}

type Move = { guess: string } | Clue | "undo";

function howToAnswer({ coloured, length }: Setup): string {
  const answer = coloured
    ? `a colour for each letter, such as ${"G-Y".padEnd(length, "-").slice(0, length)} (${COLOUR_KEY})`
    : "the bulls and the cows, such as 1 2";
  return `Answer with ${answer}. Type undo to take back an answer, or q to stop.`;
}

/** An answer counts only if it leaves some secret possible. */
function readAnswer(space: CodeSpace, history: Clue[], guess: string, line: string): Move {
  if (/^(u|undo|back)$/i.test(line)) {
    if (history.length === 0) throw new Error("There is no answer to take back yet.");
    return "undo";
  }
  const answer = readClue(space, guess, line);
  if (!answer) throw new Error(`That is no answer. ${howToAnswer(space.setup)}`);
  const possible = [...history, answer].reduce((codes, clue) => space.fitting(codes, clue), space.secrets());
  if (possible.length > 0) return answer;
  if (history.length === 0) throw new Error("That answer is a contradiction: no secret would get it. Answer again.");
  throw new Error(
    [
      "That contradicts your earlier answers: no secret fits them all.",
      ...history.map((clue) => `  ${clueText(clue)}`),
      `Answer for ${guess} again, or type undo to take back the last of those.`,
    ].join("\n"),
  );
}

/** A code-breaking game for two: the breaker, and a person who holds the secret and answers. */
export function withSecretHolder(game: GameParts, space: CodeSpace, guesses: number): GameParts<unknown, State, Move> {
  const { length, words, repeats, symbols, leadingZero, coloured } = space.setup;
  const isFound = ({ history }: State) => history.at(-1)?.bulls === length;
  const kind = words
    ? `a word of ${length} letters`
    : `${length} ${repeats ? "" : "different "}symbols out of ${symbols}`;
  return {
    rules: {
      turn(state) {
        if (state.guess !== undefined) return 1;
        return isFound(state) || state.history.length === guesses ? null : 0;
      },
      play({ history }, move) {
        if (move === "undo") return { history: history.slice(0, -1), guess: history.at(-1)?.guess };
        return "bulls" in move ? { history: [...history, move] } : { history, guess: move.guess };
      },
      score: ({ history }) => history.length,
    },
    boards: { ...game.boards, start: () => ({ history: [] }), maxMoves: () => Infinity },
    views: { ...game.views, hides: true },
    notation: {
      ...game.notation,
      check: ({ history, guess }, reply) =>
        guess === undefined
          ? { guess: space.text(readCode(space, reply)) }
          : readAnswer(space, history, guess, String(reply)),
      moveText(move) {
        if (move === "undo") return move;
        return "bulls" in move ? (move.colours ?? `${move.bulls},${move.cows}`) : move.guess;
      },
    },
    display: {
      draw: ({ history, guess }) => `Guess ${history.length + 1}: ${guess}`,
      howToMove: `Think of a secret: ${kind}${leadingZero ? "" : ", not starting with 0"}.\n${howToAnswer(space.setup)}`,
      prompt: coloured ? "colours" : "bulls cows",
      ending: (state) =>
        isFound(state)
          ? `Your secret is ${state.history.at(-1)?.guess}: found in ${attemptsText(state.history)}.`
          : `Your secret was not found within the limit of ${attemptsText(state.history)}.`,
    },
    measure: game.measure,
    entrants: game.entrants,
  };
}
