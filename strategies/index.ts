import bullsAndCows from "../games/codes/bulls-and-cows.ts";
import mastermind from "../games/codes/mastermind.ts";
import words from "../games/codes/words.ts";
import type { Game, GameParts } from "../games/game.ts";
import hanoi from "../games/hanoi/game.ts";
import tickets from "../games/tickets/game.ts";
import anyOptimal from "./any/optimal.ts";
import anyRandom from "./any/random.ts";
import consistent from "./codes/consistent.ts";
import entropy from "./codes/entropy.ts";
import expectedSize from "./codes/expected-size.ts";
import minimax from "./codes/minimax.ts";
import mostParts from "./codes/most-parts.ts";
import optimalBreaker from "./codes/optimal.ts";
import randomBreaker from "./codes/random.ts";
import divideAndConquer from "./hanoi/divide-and-conquer.ts";
import iterative from "./hanoi/iterative.ts";
import randomWalk from "./hanoi/random.ts";
import type { AnyBuiltIn, BuiltIn } from "./strategy.ts";
import greedy from "./tickets/greedy.ts";
import lookahead from "./tickets/lookahead.ts";
import mcts from "./tickets/mcts.ts";
import noisy from "./tickets/noisy.ts";
import optimal from "./tickets/optimal.ts";
import random from "./tickets/random.ts";

/** The one place where strategies lose their types, once they are known to fit the game's set-up and view. */
function playedBy<Settings extends Record<string, unknown>, Setup, View>(
  game: Game<Settings, Setup, View>,
  strategies: BuiltIn<NoInfer<Setup>, NoInfer<View>>[],
): [Game, AnyBuiltIn[]] {
  return [game, strategies as AnyBuiltIn[]];
}

const breakers = [randomBreaker, consistent, minimax, expectedSize, entropy, mostParts, optimalBreaker];

/** Each is the default export of `<game>/<name>.ts`, which is where `bench` finds its code. */
export const STRATEGIES: ReadonlyMap<Game, AnyBuiltIn[]> = new Map([
  playedBy(tickets, [random, greedy, optimal, lookahead, mcts, noisy]),
  playedBy(bullsAndCows, breakers),
  playedBy(mastermind, breakers),
  playedBy(words, breakers),
  playedBy(hanoi, [divideAndConquer, iterative, randomWalk]),
]);

/** A game without strategies of its own gets those of the general ones that it asks for. */
export function strategiesOf(game: Game, parts: GameParts): AnyBuiltIn[] {
  const general = () => [anyRandom(game.name, parts), anyOptimal(game.name, parts)];
  return STRATEGIES.get(game) ?? general().filter(({ name }) => parts.entrants.includes(name));
}
