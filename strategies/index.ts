import bullsAndCows from "../games/codes/bulls-and-cows.ts";
import mastermind from "../games/codes/mastermind.ts";
import { wordle, words } from "../games/codes/words.ts";
import type { Game, GameParts } from "../games/game.ts";
import hanoi from "../games/hanoi/game.ts";
import { connectFour, kuhnPoker, pig, prisonersDilemma } from "../games/index.ts";
import tickets from "../games/tickets/game.ts";
import anyLookahead from "./any/lookahead.ts";
import anyMcts from "./any/mcts.ts";
import anyNoisy from "./any/noisy.ts";
import anyOptimal from "./any/optimal.ts";
import anyRandom from "./any/random.ts";
import consistent from "./codes/consistent.ts";
import entropy from "./codes/entropy.ts";
import expectedSize from "./codes/expected-size.ts";
import minimax from "./codes/minimax.ts";
import mostParts from "./codes/most-parts.ts";
import optimalBreaker from "./codes/optimal.ts";
import randomBreaker from "./codes/random.ts";
import greedyFour from "./connect-four/greedy.ts";
import divideAndConquer from "./hanoi/divide-and-conquer.ts";
import iterative from "./hanoi/iterative.ts";
import randomWalk from "./hanoi/random.ts";
import alwaysBet from "./kuhn-poker/always-bet.ts";
import equilibrium from "./kuhn-poker/equilibrium.ts";
import honest from "./kuhn-poker/honest.ts";
import hold from "./pig/hold.ts";
import keepPace from "./pig/keep-pace.ts";
import alwaysCooperate from "./prisoners-dilemma/always-cooperate.ts";
import alwaysDefect from "./prisoners-dilemma/always-defect.ts";
import grudger from "./prisoners-dilemma/grudger.ts";
import titForTat from "./prisoners-dilemma/tit-for-tat.ts";
import winStayLoseShift from "./prisoners-dilemma/win-stay-lose-shift.ts";
import type { AnyBuiltIn, BuiltIn, General } from "./strategy.ts";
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
  playedBy(wordle, breakers),
  playedBy(hanoi, [divideAndConquer, iterative, randomWalk]),
  [connectFour, [greedyFour] as AnyBuiltIn[]],
  [pig, [hold, keepPace] as AnyBuiltIn[]],
  [prisonersDilemma, [alwaysCooperate, alwaysDefect, titForTat, grudger, winStayLoseShift] as AnyBuiltIn[]],
  [kuhnPoker, [alwaysBet, honest, equilibrium] as AnyBuiltIn[]],
]);

const GENERAL: General[] = [anyRandom, anyLookahead, anyMcts, anyOptimal, anyNoisy];

/** A game's own strategies, and the general ones that it has no version of and can play. */
export function strategiesOf(game: Game, parts: GameParts): AnyBuiltIn[] {
  const own = STRATEGIES.get(game) ?? [];
  const general = GENERAL.flatMap(
    (make) => make({ name: game.name, players: parts.players ?? game.players }, parts) ?? [],
  ) as AnyBuiltIn[];
  return [...own, ...general.filter(({ name }) => !own.some((strategy) => strategy.name === name))];
}

/** Whether it is the code of `<game>/<name>.ts`, and not made for this game from its rules. */
export const isOwnStrategy = (game: Game, name: string) =>
  STRATEGIES.get(game)?.some((strategy) => strategy.name === name) ?? false;
