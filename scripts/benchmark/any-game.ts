import assert from "node:assert";
import connectFourRules from "../../games/connect-four.ts";
import { connectFour } from "../../games/index.ts";
import pigRules from "../../games/pig.ts";
import { pick, seededRandom } from "../../games/random.ts";
import type { TournamentGame } from "../../harness/commands/game-result.ts";
import type { RulesGame } from "../../harness/core/open-game.ts";
import { openGame } from "../../harness/core/open-game.ts";
import { runTournament } from "../../harness/index.ts";
import type { GameChoice } from "../../harness/options.ts";
import { meanOf, tFactor } from "../../harness/statistics/interval.ts";
import { emptyCache, interleaved, turneu } from "../timed-commands.ts";
import type { Figure } from "./figure.ts";
import { atLeast, memory, round, within } from "./figure.ts";

const PLAYOUTS = 100_000;

/** Random games a second from the empty board, on the game's own functions and nothing else. */
async function barePlayouts(): Promise<number> {
  const { start, clone, turn, moves, play, score } = connectFourRules;
  const empty = start({ opening: [] }, { width: 7, height: 6 });
  const random = seededRandom(1);
  const began = performance.now();
  let wins = 0;
  for (let played = 0; played < PLAYOUTS; played++) {
    let state = clone(empty);
    while (turn(state) !== null) state = play(state, pick(random, moves(state)));
    wins += score(state, 0);
  }
  assert(wins > PLAYOUTS / 2);
  return (1000 * PLAYOUTS) / (performance.now() - began);
}

/** From the empty board too, where a playout is longest. */
async function searchPlayouts(game: RulesGame, rollouts: number): Promise<number> {
  const mcts = game.strategies.find(({ name }) => name === "mcts");
  const choose = await mcts?.start({}, { random: seededRandom(1), options: { rollouts }, seat: 0, players: 2 });
  const began = performance.now();
  for (let played = 0; played < PLAYOUTS; played += rollouts) {
    assert(
      choose?.(game.boards.start({ opening: [] }), { timeLeft: 0, lastMove: undefined, legal: () => [], record() {} }),
    );
  }
  return (1000 * PLAYOUTS) / (performance.now() - began);
}

export async function playouts(): Promise<Figure[]> {
  // Once, as in a worker, so that both sides call the same function objects in every round.
  const game = openGame(connectFour, {}, 1);
  const [bare, ...searches] = await interleaved(
    7,
    barePlayouts,
    () => searchPlayouts(game, 200),
    () => searchPlayouts(game, 5000),
  );
  return searches.map((ours, i) =>
    atLeast(`mcts playouts, ${[200, 5000][i]} a move`, `${round(ours)}/s`, `${round(bare)}/s`, ours / bare, 0.5),
  );
}

const PAIRS = 20_000;

/** The variance of one board's mean margin, from a run's interval. */
const varianceOf = (low: number | null | undefined, high: typeof low) =>
  ((Number(high) - Number(low)) / 2 / tFactor(PAIRS)) ** 2 * PAIRS;

export async function luck(): Promise<Figure[]> {
  const holding = (at: number) => ({
    game: "pig",
    name: `at ${at}`,
    start:
      () =>
      ({ atStake }: { atStake: number }) =>
        atStake < at ? "roll" : "hold",
  });
  const settings = { entrants: [holding(20), holding(25)], boards: PAIRS, out: false } as const;
  const margins: number[] = [];
  function onGame({ scores, players }: TournamentGame): void {
    assert(scores);
    const seat = players.indexOf("at 20");
    margins.push(scores[seat] - scores[1 - seat]);
  }
  const [rough] = (
    await runTournament({ ...settings, game: { ...pigRules, withOptions: undefined } as GameChoice, onGame })
  ).pairings;
  const [exact] = (await runTournament({ ...settings, game: "pig" })).pairings;
  // Games on different boards have independent dice, so the baseline pairs each board's first game with the next one's second.
  const spread = (shift: number) => {
    const { low = 0, high = 0 } = meanOf(
      Array.from({ length: PAIRS }, (_, i) => (margins[2 * i] + margins[2 * ((i + shift) % PAIRS) + 1]) / 2),
    );
    return varianceOf(low, high);
  };
  const fewer = (work: string, variance: number, must: number) =>
    atLeast(`Pig, fewer games: ${work}`, round(variance), round(spread(1)), spread(1) / variance, must);
  return [
    fewer("shared dice", spread(0), 2),
    fewer("a rough evaluate", varianceOf(rough.adjusted_low, rough.adjusted_high), 8),
    fewer("the exact value", varianceOf(exact.adjusted_low, exact.adjusted_high), 8),
  ];
}

/** Times whole commands that solve a game from nothing. The values are from markus7800/Connect4-Strong-Solver, and from Neller and Presser. */
export async function search(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [work, flags, value] of [
    ["Connect Four 5 × 4", "--game connect-four --width 5 --height 4 --opening 0", 0],
    ["Pig to 100", "--game pig", 2 * 0.5305927 - 1],
  ] as const) {
    // Earlier parts of the benchmark leave Pig solved in the cache.
    emptyCache();
    const { stdout, seconds, peakMb } = await turneu(["solve", "--json", ...flags.split(" ")]);
    assert(Math.abs(JSON.parse(stdout).value - value) < 1e-7, `${work} has the value ${value}`);
    figures.push(within(`search: ${work}`, seconds, 60), memory("  its memory", peakMb, 1024));
  }
  return figures;
}
