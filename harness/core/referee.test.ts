import { expect, test } from "vitest";
import { GAMES } from "../../games/index.ts";
import { BrokenGame } from "../../games/input-error.ts";
import { BUCKETS, histogramQuantile } from "../statistics/histogram.ts";
import { Clock } from "./clock.ts";
import { BotFault } from "./fault.ts";
import { GameRecord } from "./game-record.ts";
import { Unwatched } from "./heartbeat.ts";
import { openGame } from "./open-game.ts";
import { RestartGame } from "./player.ts";
import { Referee } from "./referee.ts";

const tickets = openGame(GAMES[0], {}, 1);

/** Plays 1 2 3 4 with K = 2 under a limit of 100 ms. Each player is made by a function that can let time pass. */
function play(
  makers,
  { game = tickets, limits = {}, heartbeat = Object.assign(new Unwatched(), { waitedMs: () => 0 }) } = {},
) {
  let time = 0;
  const spend = (ms) => {
    time += ms;
  };
  const record = new GameRecord(2);
  const moveTimes = new Float64Array(2 * BUCKETS);
  record.board = { k: 2, tickets: [1, 2, 3, 4] };
  record.perfectPlay = tickets.solve(record.board);
  for (const seat of record.seats) {
    seat.contestant = seat.index;
    seat.player = { prepare() {}, start() {}, move: () => "L1", finish() {}, ...makers[seat.index]?.(spend) };
  }
  const parts = typeof game === "function" ? game(spend) : game;
  const waiting = new Referee(parts, new Clock({ moveTimeMs: 100, ...limits }, heartbeat, () => time), record, {
    moveTimes,
  }).play();
  return { record, waiting, moveTimes };
}

const after = (spend, ms, reply) => () => {
  spend(ms);
  return reply;
};
const throwing = (error) => () => {
  throw error;
};

test("a game between players who never wait is over without a promise, with its scores and regrets", () => {
  const { record, waiting } = play([]);
  expect([waiting, record.fault, record.moves.list()]).toEqual([undefined, undefined, ["L1", "L1", "L1", "L1"]]);
  expect(record.seats).toMatchObject([
    { score: 4, regret: 16, moves: 2, perfectMoves: 0 },
    { score: 6, regret: 10, moves: 2, perfectMoves: 1 },
  ]);
});

test("a player pays for its set-up and its moves, and not for getting ready or for the game's own work", async () => {
  const slowGame = (spend) => ({
    ...tickets,
    rules: { ...tickets.rules, play: (state, move) => after(spend, 500, tickets.rules.play(state, move))() },
    views: { ...tickets.views, view: (state) => after(spend, 500, tickets.views.view(state))() },
  });
  const { record, waiting, moveTimes } = play(
    [
      (spend) => ({
        prepare: after(spend, 900),
        start: after(spend, 7),
        move: after(spend, 100, "L1"),
        finish: after(spend, 900),
      }),
      (spend) => ({ move: () => Promise.resolve().then(after(spend, 2, "L1")) }),
    ],
    { game: slowGame },
  );
  await waiting;
  expect([record.fault, record.seats.map(({ ms }) => ms)]).toEqual([undefined, [207, 4]]);
  expect(histogramQuantile(moveTimes.subarray(0, BUCKETS), 0.01)).toBeCloseTo(100, -1);
  expect(moveTimes.reduce((sum, count) => sum + count)).toBe(4);
});

test("a player that times itself is taken at its word", () => {
  const { record } = play([(spend) => ({ ownMs: 3, move: after(spend, 5000, "L1") })]);
  expect([record.fault, record.seats[0].ms]).toEqual([undefined, 9]);
});

test.for([
  ["takes none", () => ({ move: () => ({ side: "left", count: 0 }) }), "illegal", /count: 0.*at least 1/],
  ["takes none, as text", () => ({ move: () => "L0" }), "illegal", /"L0".*at least 1/],
  ["takes more than K", () => ({ move: () => "L3" }), "illegal", /"L3", but a move takes at most K = 2/],
  ["takes 1.5", () => ({ move: () => ({ side: "left", count: 1.5 }) }), "illegal", /1.5.*whole number/],
  ["takes 1.5, as text", () => ({ move: () => "L1.5" }), "illegal", /whole number/],
  ["takes NaN", () => ({ move: () => ({ side: "left", count: Number.NaN }) }), "illegal", /NaN.*whole number/],
  ["returns nothing", () => ({ move() {} }), "illegal", /it sent nothing/],
  ["returns garbage", () => ({ move: () => [1, 2] }), "illegal", /\[ 1, 2 \]/],
  ["throws", () => ({ move: throwing(new RangeError("oops")) }), "crash", /RangeError: oops/],
  ["rejects", () => ({ move: () => Promise.reject("no") }), "crash", /"no"/],
  ["is late", (spend) => ({ move: after(spend, 101, "L1") }), "timeout", /did not move within 100ms/],
  ["is late and wrong", (spend) => ({ move: after(spend, 101, "L9") }), "timeout", /did not move/],
])("a second player that %s forfeits after the first move", async ([, maker, reason, detail]) => {
  const told = [];
  const listening = (make) => (spend) => ({ ...make?.(spend), finish: (fault) => void told.push(fault?.reason) });
  const { record, waiting } = play([listening(), listening(maker)]);
  await waiting;
  expect(record).toMatchObject({ forfeiter: 1, fault: { reason, detail: expect.stringMatching(detail) } });
  expect([record.moves.list(), told]).toEqual([["L1"], [undefined, reason]]);
});

test.for([
  ["while getting ready", () => ({ prepare: () => Promise.reject(new BotFault("crash", "no start")) }), "no start", -1],
  ["in the set-up", (spend) => ({ start: after(spend, 101) }), "it did not get ready within 100ms", -1],
  ["after the last move", () => ({ finish: async () => ({ reason: "crash", detail: "late" }) }), "late", 4],
])("a fault %s forfeits too", async ([, maker, detail, moves]) => {
  const { record, waiting } = play([undefined, maker]);
  await waiting;
  expect([record.forfeiter, record.fault.detail, record.moves.count]).toEqual([1, detail, moves]);
});

test("two players who reach the limit of moves keep their scores as they stand", () => {
  const { record } = play([], { game: { ...tickets, boards: { ...tickets.boards, maxMoves: () => 3 } } });
  expect([record.reason, record.forfeits, record.seats.map(({ score }) => score)]).toEqual(["move-limit", 0, [4, 2]]);
});

test.for([
  ["the machine was to blame for a late move", (spend) => spend(5000)],
  ["a player asks for it", throwing(new RestartGame())],
])("a game begins again, unscored, when %s", async ([, trouble]) => {
  let moves = 0;
  const heartbeat = Object.assign(new Unwatched(), { wasPausedWithin: () => true });
  const maker = (spend) => ({
    move() {
      if (++moves === 2) trouble(spend);
      return after(spend, 1, "R1")();
    },
  });
  const { record, waiting } = play([maker], { heartbeat });
  await waiting;
  expect([record.fault, record.moves.list(), record.seats[0].ms]).toEqual([undefined, ["R1", "L1", "R1", "L1"], 2]);
});

test("a game is played again five times at most for a player who waits for a core", async () => {
  const heartbeat = Object.assign(new Unwatched(), { waitedMs: () => 50 });
  const games = [150, 151].map((ms) => play([(spend) => ({ move: after(spend, ms, "L1") })], { heartbeat }));
  await games[0].waiting;
  expect(games.map(({ record }) => [record.seats[0].replays, record.fault.detail])).toEqual([
    [5, "it did not move within 100ms, in 6 tries on a machine too busy to give it a core"],
    [0, "it did not move within 100ms"],
  ]);
});

test("the game's own error is nobody's fault, wherever it surfaces", () => {
  const broken = throwing(new BrokenGame("broken"));
  expect(() => play([() => ({ move: broken })])).toThrow("broken");
  expect(() => play([], { game: { ...tickets, notation: { ...tickets.notation, check: broken } } })).toThrow("broken");
  expect(() => play([], { game: { ...tickets, rules: { ...tickets.rules, play: broken } } })).toThrow("broken");
});

test("a bank pays for the moves, gains the increment, and leaves the set-up its own time", () => {
  const seen = [];
  const limits = { setupTimeMs: 400, bank: { startMs: 300, incrementMs: 10 } };
  const watching = (first, second) => (spend) => {
    const costs = [first, second];
    let turn = null;
    return {
      start(_, seat) {
        turn = seat.turn;
        spend(400);
      },
      move() {
        seen.push(turn.timeLeft());
        spend(costs.shift());
        seen.push(turn.timeLeft());
        return "L1";
      },
    };
  };
  const { record } = play([watching(250, 60), watching(100, 211)], { limits });
  expect(seen).toEqual([300, 50, 300, 200, 60, 0, 210, 0]);
  expect([record.forfeiter, record.fault.detail]).toEqual([1, "it did not move within the 210ms left on its clock"]);
  const capped = play([watching(101, 0)], { limits: { ...limits, bank: { ...limits.bank, mostMs: 100 } } });
  expect(capped.record.fault.detail).toBe("it did not move within 100ms");
});

test("a seat is told the last move, and its legal ones only while it is to move", () => {
  const turns = [];
  const seen = [];
  const asking = () => ({
    start: (_, { turn }) => void turns.push(turn),
    move() {
      seen.push([turns[0].lastMove(), turns[0].legalWords().join(), turns[1].legal().length]);
      return seen.length === 1 ? "R2" : "L1";
    },
  });
  play([asking, asking]);
  expect(seen).toEqual([
    [undefined, "L1,L2,R1,R2", 0],
    [{ side: "right", count: 2 }, "", 4],
    [{ side: "left", count: 1 }, "L1,R1", 0],
  ]);
});

test.for([
  [
    "a finished game",
    {},
    [
      [4, 6],
      [4, 6],
    ],
    undefined,
  ],
  ["a forfeit, but not its own", { move: () => "L9" }, [null], /L9/],
  ["a game that it then loses by throwing", { end: throwing(new Error("sore")) }, [[4, 6]], /sore/],
])("a player that asks is told the end of %s", async ([, second, expected, detail]) => {
  const told = [];
  const listener = { facts: { hasEnd: true }, end: (scores) => told.push(scores) };
  const { record, waiting } = play([() => listener, () => ({ ...listener, ...second })]);
  await waiting;
  expect([told, record.fault?.detail]).toEqual([expected, detail && expect.stringMatching(detail)]);
});
