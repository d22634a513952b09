import bullsAndCows from "./codes/bulls-and-cows.ts";
import mastermind from "./codes/mastermind.ts";
import words from "./codes/words.ts";
import type { Game } from "./game.ts";
import hanoi from "./hanoi/game.ts";
import tickets from "./tickets/game.ts";

/** Each game's options are parsed by its own specs before `rules` sees them, so their types can be forgotten here. */
export const GAMES = [tickets, bullsAndCows, mastermind, words, hanoi] as readonly Game<never>[] as readonly Game[];
