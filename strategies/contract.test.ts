import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { completeGame } from "../games/any/complete.ts";
import { tryGame } from "../games/any/try-game.ts";
import { GAMES } from "../games/index.ts";
import { seededRandom } from "../games/random.ts";
import { solve } from "../games/tickets/index.ts";
import { Clock } from "../harness/core/clock.ts";
import { GameRecord } from "../harness/core/game-record.ts";
import { openGame } from "../harness/core/open-game.ts";
import { Referee } from "../harness/core/referee.ts";
import { Review } from "../harness/core/review.ts";
import { parseDeclared } from "../harness/players/strategy-options.ts";
import { StrategyPlayer } from "../harness/players/strategy-player.ts";
import { STRATEGIES } from "./index.ts";

const SMALL = {
  tickets: { n: "1..24", k: "1..24" },
  "bulls-and-cows": { length: "2" },
  mastermind: { length: "3", colours: "4" },
  words: { words: "cat cot cut act bat tab but tub top pot opt too" },
  wordle: { words: "cat cot cut act bat tab but tub top pot opt too", guesses: "ebb boo out" },
  hanoi: { discs: "1..3", start: "random" },
  "connect-four": { width: "4", height: "4", opening: "6" },
  pig: { goal: "20" },
  "prisoners-dilemma": { rounds: "6", noise: "0.2" },
};

/** A user's game, which the strategies of any/ play. Its set-up is not its board. */
const stones = completeGame({
  name: "stones",
  players: 2,
  board: (random) => ({ heap: { size: 2 + Math.floor(random() * 20) } }),
  setup: ({ heap }) => ({ heap: { isOdd: heap.size % 2 === 1 } }),
  start: ({ heap }) => ({ heap, seat: 0 }),
  turn: ({ heap, seat }) => (heap.size > 0 ? seat : null),
  moves: ({ heap }) => [1, 2].filter((take) => take <= heap.size),
  play: ({ heap, seat }, take) => ({ heap: { size: heap.size - take }, seat: 1 - seat }),
  score: (state, seat) => Number(state.heap.size === 0 && state.seat !== seat),
  solve: ({ heap: { size } }) => {
    const wins = Array.from({ length: size + 1 }, (_, left) => left % 3 > 0);
    return ({ heap, seat }) => (wins[heap.size] === (seat === 0) ? 1 : -1);
  },
});

const open = (game) => openGame(game, SMALL[game.name] ?? {}, 1);

/** Overwrites every field that can be written, at any depth. */
function scribble(value) {
  for (const [name, field] of Object.entries(value)) {
    if (typeof field === "object" && field) scribble(field);
    Reflect.set(value, name, "scribbled");
  }
}

/** Has the referee play a board with the same strategy in every seat. */
function playThrough(game, board, strategy, options, seed) {
  // The recorded games were played with these streams of random numbers.
  const seeded = {
    ...strategy,
    start: (setup, context) => strategy.start(setup, { ...context, random: seededRandom(seed, context.seat) }),
  };
  const record = new GameRecord(game.players);
  record.board = board;
  record.chanceSeed = seed;
  record.perfectPlay = game.solve?.(board);
  record.moves.keepsAll = true;
  for (const seat of record.seats) {
    seat.board = board;
    seat.player = new StrategyPlayer(seeded, () => options, strategy.needsState);
  }
  const waiting = new Referee(game, new Clock({ moveTimeMs: 120_000 }), record).play();
  expect(waiting).toBeUndefined();
  expect(record.fault).toBeUndefined();
  return {
    moves: record.moves.list(),
    regrets: record.seats.map(({ regret }) => regret),
    scores: record.seats.map(({ score }) => score),
  };
}

/** Goes over a game's moves again. `luck` is what chance added to the value of the position. */
function reviewOf(game, board, moves) {
  const review = new Review(game, board);
  const { value } = review;
  const regrets = new Array(game.players).fill(0);
  let luck = 0;
  for (const move of moves) {
    const before = review.value;
    const { seat, regret = 0 } = review.play(move);
    if (seat === "chance") luck += review.value - before;
    else regrets[seat] += regret;
  }
  return { value, luck, regrets, scores: review.scores(game.players) };
}

describe.each([...GAMES, stones].map((game) => [game.name, open(game)]))("%s", (_name, opened) => {
  const game = opened;

  test("passes the trial that a user's game gets", () => {
    expect(() => tryGame(game, game, game.board, () => true)).not.toThrow();
  });

  test("a board reads back from its record, and nothing that a player is shown can change the game", () => {
    for (let number = 1; number <= 30; number++) {
      const board = opened.board(number);
      expect(game.boards.read(JSON.parse(JSON.stringify(game.boards.record(board))))).toEqual(board);
      const review = new Review(game, board);
      const [first] = playThrough(
        game,
        board,
        game.strategies.find(({ name }) => name === "random"),
        {},
        number,
      ).moves;
      review.play(first);
      const before = structuredClone([review.state, game.views.setup(board, 0), game.views.view(review.state, 0)]);
      scribble(game.views.setup(board, 0));
      scribble(game.views.view(review.state, 0));
      expect([review.state, game.views.setup(board, 0), game.views.view(review.state, 0)]).toEqual(before);
      expect(board).toEqual(opened.board(number));
    }
  });

  describe.each(game.strategies.map((strategy) => [strategy.name, strategy]))("%s", (name, strategy) => {
    const options = () => parseDeclared(strategy.options ?? {}, name === "mcts" ? { rollouts: "20" } : {});

    test("plays legally and repeatably, and its regret explains its result", () => {
      const kept = options();
      fc.assert(
        fc.property(fc.integer({ min: 1, max: 1e6 }), (number) => {
          const board = opened.board(number);
          const played = playThrough(opened, board, strategy, kept, number);
          expect(playThrough(opened, board, strategy, options(), number)).toEqual(played);
          const { value, luck, regrets, scores } = reviewOf(game, board, played.moves);
          expect(scores).toEqual(played.scores);
          if (!game.solve) return;
          expect(regrets).toEqual(played.regrets);
          if (game.players === 2) expect(scores[0] - scores[1]).toBeCloseTo(value + luck - regrets[0] + regrets[1], 7);
          else expect(scores[0]).toBe(value + regrets[0]);
          if (["optimal", "iterative", "divide-and-conquer"].includes(name)) expect(Math.max(...regrets)).toBe(0);
        }),
        { numRuns: game.name === "hanoi" && strategy.needsState ? 3 : 40 },
      );
    });

    // If this changes, stored runs of the strategy no longer resume correctly: raise its revision.
    test("plays as recorded", () => {
      const games = [1, 2, 3, 4, 5, 6, 7, 8].map((number) =>
        playThrough(opened, opened.board(number), strategy, options(), number).moves.join(" "),
      );
      expect({
        revision: strategy.revision,
        first: games[0].slice(0, 60),
        all: createHash("sha1").update(games.join()).digest("hex"),
      }).toMatchSnapshot();
    });
  });
});

test("each strategy is the default export of the file that bears its name", async () => {
  for (const strategy of [...STRATEGIES.values()].flat())
    expect((await import(`./${strategy.game}/${strategy.name}.ts`)).default).toBe(strategy);
});

describe("ticket strategies", () => {
  const firstMove = (name, board, options, seed = 1) =>
    STRATEGIES.get(GAMES[0])
      .find((strategy) => strategy.name === name)
      .start(board, { options, random: seededRandom(seed) })({ from: 0, to: board.tickets.length });
  const boards = fc
    .array(fc.integer({ min: -4, max: 4 }), { minLength: 1, maxLength: 12, size: "max" })
    .chain((tickets) => fc.integer({ min: 1, max: Math.min(4, tickets.length) }).map((k) => ({ tickets, k })));
  const sum = (values) => values.reduce((total, value) => total + value, 0);

  function minimax(tickets, k, depth) {
    let best = { margin: depth === 0 || tickets.length === 0 ? 0 : -Infinity };
    for (const side of depth > 0 ? ["left", "right"] : []) {
      for (let count = 1; count <= Math.min(k, tickets.length); count++) {
        const rest = side === "left" ? tickets.slice(count) : tickets.slice(0, -count);
        const margin = sum(tickets) - sum(rest) - minimax(rest, k, depth - 1).margin;
        if (margin > best.margin) best = { margin, move: { side, count } };
      }
    }
    return best;
  }

  test("lookahead picks what a plain minimax picks; greedy is its first depth and optimal its last", () => {
    fc.assert(
      fc.property(boards, fc.integer({ min: 1, max: 5 }), (board, depth) => {
        expect(firstMove("lookahead", board, { depth })).toEqual(minimax(board.tickets, board.k, depth).move);
        expect(firstMove("greedy", board)).toEqual(minimax(board.tickets, board.k, 1).move);
        expect(firstMove("lookahead", board, { depth: 100 })).toEqual(solve(board).bestMove());
      }),
      { numRuns: 300 },
    );
  });

  test("random is uniform over the legal moves, with taking all as one move", () => {
    const counts = {};
    for (let seed = 0; seed < 5000; seed++) {
      const { side, count } = firstMove("random", { tickets: [1, 2, 3], k: 3 }, {}, seed);
      counts[side + count] = (counts[side + count] ?? 0) + 1;
    }
    expect(Object.keys(counts)).toHaveLength(5);
    for (const count of Object.values(counts)) expect(Math.abs(count - 1000)).toBeLessThan(100);
  });

  test("mcts with enough rollouts sees through a trap", () => {
    expect(firstMove("mcts", { tickets: [5, 100, 1, 1], k: 1 }, { rollouts: 500 })).toEqual({
      side: "right",
      count: 1,
    });
  });
});
