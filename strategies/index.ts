import type { Game, Rules } from "../games/game.ts";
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
import type { BuiltIn } from "./strategy.ts";
import greedy from "./tickets/greedy.ts";
import lookahead from "./tickets/lookahead.ts";
import mcts from "./tickets/mcts.ts";
import noisy from "./tickets/noisy.ts";
import optimal from "./tickets/optimal.ts";
import random from "./tickets/random.ts";

export type AnyBuiltIn = BuiltIn<unknown, unknown, Record<string, unknown>>;

/** Each is the default export of `<game>/<name>.ts`, which is where `bench` finds its code. */
export const STRATEGIES = [
  ...[random, greedy, optimal, lookahead, mcts, noisy],
  ...[randomBreaker, consistent, minimax, expectedSize, entropy, mostParts, optimalBreaker],
  ...[divideAndConquer, iterative, randomWalk],
] as readonly BuiltIn[] as readonly AnyBuiltIn[];

export function strategiesOf(game: Game): AnyBuiltIn[] {
  return STRATEGIES.filter((strategy) => strategy.game === (game.family ?? game.name));
}

/** A user's game gets those of the general strategies that its rules allow. */
export function generalStrategies(game: Game, rules: Rules): AnyBuiltIn[] {
  const all = [anyRandom(game.name, rules), anyOptimal(game.name, rules)] as BuiltIn[] as AnyBuiltIn[];
  return all.filter(({ name }) => rules.entrants.includes(name));
}
