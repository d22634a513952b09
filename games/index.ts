import { completeGame } from "./any/complete.ts";
import bullsAndCows from "./codes/bulls-and-cows.ts";
import mastermind from "./codes/mastermind.ts";
import { wordle, words } from "./codes/words.ts";
import connectFourRules from "./connect-four.ts";
import type { Game } from "./game.ts";
import hanoi from "./hanoi/game.ts";
import kuhnRules from "./kuhn-poker.ts";
import * as connectFourPictures from "./pictures/connect-four.ts";
import * as kuhnPictures from "./pictures/kuhn-poker.ts";
import * as pigPictures from "./pictures/pig.ts";
import * as dilemmaPictures from "./pictures/prisoners-dilemma.ts";
import pigRules from "./pig.ts";
import dilemmaRules from "./prisoners-dilemma.ts";
import type { Board } from "./tickets/board.ts";
import tickets from "./tickets/game.ts";

/** These games get their pictures here, so that their rules stay short enough to copy as examples. */
export const [connectFour, pig, prisonersDilemma, kuhnPoker] = [
  { ...connectFourRules, ...connectFourPictures },
  { ...pigRules, ...pigPictures },
  { ...dilemmaRules, ...dilemmaPictures },
  { ...kuhnRules, ...kuhnPictures },
].map(completeGame);

/** The first is the default. */
export const GAMES: readonly Game[] = [
  tickets,
  bullsAndCows,
  mastermind,
  words,
  wordle,
  hanoi,
  connectFour,
  pig,
  prisonersDilemma,
  kuhnPoker,
];

type Range = number | string;

/** The built-in games' flags, as the library takes them. A range is written `"1..10"`. */
export interface BuiltInGameOptions {
  n?: Range;
  k?: Range;
  values?: Range;
  length?: Range;
  colours?: Range;
  leadingZero?: boolean;
  maxGuesses?: Range;
  language?: string;
  words?: string;
  guesses?: string;
  regret?: boolean;
  discs?: Range;
  start?: string;
  maxMoves?: Range;
}

/** The fields of the default game's boards. */
export type DefaultBoard = Board;
