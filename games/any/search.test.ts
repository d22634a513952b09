import fc from "fast-check";
import { expect, test } from "vitest";
import { connectFour, pig } from "../index.ts";
import { checkedRules } from "./checked-rules.ts";
import { completeGame } from "./complete.ts";
import { Search } from "./search.ts";

const defined = (members) => ({
  name: "test",
  players: 2,
  board: () => 0,
  start: (board) => board,
  solve: "search",
  ...members,
});
const partsOf = (members) => completeGame(defined(members)).create({});

/** A game on a graph. A node is `{ end }`, or `{ who, next }` where chance takes each way equally often. */
const onGraph = (nodes, more) =>
  partsOf({
    turn: (at) => nodes[at].who ?? null,
    moves: (at) => nodes[at].next,
    chance: (at) => nodes[at].next.map((to) => [to, 1 / nodes[at].next.length]),
    play: (_, to) => to,
    score: (at, seat) => (seat === 0 ? (nodes[at].end ?? 0) : 0),
    ...more,
  });

/** The mean result from node 0 when each mover always takes the same way. A game that never ends counts as 0. */
function resultUnder(nodes, ways) {
  let steps = nodes.map(({ who, next }, at) =>
    nodes.map((_, to) =>
      who === "chance" ? next.filter((n) => n === to).length / next.length : Number(to === (ways[at] ?? at)),
    ),
  );
  for (let i = 0; i < 12; i++)
    steps = steps.map((row) => row.map((_, to) => row.reduce((sum, p, via) => sum + p * steps[via][to], 0)));
  return steps[0].reduce((sum, p, at) => sum + p * (nodes[at].end ?? 0), 0);
}

const plansOf = (nodes, seat) =>
  nodes.reduce(
    (plans, { who, next }, at) =>
      who === seat ? plans.flatMap((plan) => next.map((to) => ({ ...plan, [at]: to }))) : plans,
    [{}],
  );

const graphs = fc
  .array(
    fc.record({
      who: fc.constantFrom(0, 1, "chance"),
      next: fc.uniqueArray(fc.nat(8), { minLength: 1, maxLength: 3 }),
    }),
    { minLength: 6, maxLength: 6 },
  )
  .map((inner) => [...inner, { end: 1 }, { end: -1 }, { end: 3 }]);

/** A jump ahead leaves node 1 a billionth too high. */
const NEARLY_RIGHT = [
  ...[
    ["chance", 5, 3],
    [0, 1, 0],
    ["chance", 0, 2, 6],
    [0, 1, 2],
    [0, 2],
    [1, 2, 1],
  ].map(([who, ...next]) => ({ who, next })),
  { end: 1 },
];

test("on any graph with chance and cycles, the value is that of the best plans, and the best moves hold it against every plan", () => {
  fc.assert(
    fc.property(graphs, (nodes) => {
      const perfect = onGraph(nodes).solve(0);
      const [firsts, seconds] = [0, 1].map((seat) => plansOf(nodes, seat));
      const best = (seat) =>
        Object.fromEntries(nodes.flatMap(({ who }, at) => (who === seat ? [[at, perfect.best(at)]] : [])));
      const value = perfect.value(0);
      expect(Math.min(...seconds.map((plan) => resultUnder(nodes, { ...best(0), ...plan })))).toBeCloseTo(value, 7);
      expect(Math.max(...firsts.map((plan) => resultUnder(nodes, { ...best(1), ...plan })))).toBeCloseTo(value, 7);
    }),
    { numRuns: Number(process.env.TRIALS ?? 400), examples: [[NEARLY_RIGHT]] },
  );
});

test("a mover who may pass does not keep a value that was only seen on the way", () => {
  // Node 1 looks like +0.5 until the loss behind node 2 has come through.
  const nodes = [
    { who: 0, next: [0, 1] },
    { who: "chance", next: [5, 2] },
    { who: "chance", next: [3] },
    { who: "chance", next: [4] },
    { who: "chance", next: [6, 0] },
    { end: 1 },
    { end: -9 },
  ];
  expect(onGraph(nodes).solve(0).value(0)).toBe(0);
});

test("a lone player ends the game rather than put off a bad end", () => {
  const perfect = onGraph([{ who: 0, next: [0, 1, 2] }, { end: 7 }, { end: 5 }], { players: 1, best: "lowest" }).solve(
    0,
  );
  expect([perfect.value(0), perfect.best(0), perfect.regret(0, 1)]).toEqual([5, 2, 2]);
});

test("a position is solved once, for all boards and for other threads", () => {
  let plays = 0;
  const make = () =>
    partsOf({
      start: (heap) => ({ heap, seat: 0 }),
      turn: ({ heap, seat }) => (heap > 0 ? seat : null),
      moves: ({ heap }) => [1, 2].filter((take) => take <= heap),
      play: ({ heap, seat }, take) => ++plays && { heap: heap - take, seat: 1 - seat },
      score: (state, seat) => Number(state.seat !== seat),
    });
  const [one, other] = [make(), make()];
  const value = (game, heap) => game.solve(heap).value(game.boards.start(heap));
  expect(value(one, 100_000)).toBe(1);
  expect(plays).toBeLessThan(400_000);
  plays = 0;
  other.search.adopt(one.search.share());
  expect([value(one, 300), value(other, 301), plays]).toEqual([-1, 1, 0]);
});

test("past its limit a search says how far it got, and goes on saying so", () => {
  const game = defined({ turn: () => 0, moves: () => [1], play: (count) => count + 1, score: () => 0 });
  const search = new Search(game, checkedRules(game), 5000);
  for (const start of [0, 1])
    expect(() => search.value(start)).toThrow(
      /more than the limit of 5,000 positions. It had seen [56],\d{3} and solved 0/,
    );
});

test.for([
  ["hidden", { hidden: true, view: () => 0 }, /"search" is for open games/],
  ["simultaneous", { turn: () => [0, 1] }, /not for simultaneous moves/],
  ["random", { play: (_state, _move, random) => random() }, /play\(\) failed: it draws random numbers/],
])("a %s game cannot be searched", ([, members, message]) => {
  const once = { turn: (at) => (at === 0 ? 0 : null), moves: () => [1], play: () => 1, score: () => 0 };
  expect(() => partsOf({ ...once, ...members }).solve(0)).toThrow(message);
});

// From markus7800/Connect4-Strong-Solver.
test("Connect Four has its known positions, and is a draw on 4 × 4", () => {
  const layers = (width, height, moves) => {
    const { rules, boards } = connectFour.create({ width, height, opening: 0 });
    const sizes = [];
    for (let layer = [boards.start({ opening: [] })]; sizes.push(layer.length) <= moves; ) {
      const after = (state) =>
        rules.turn(state) === null ? [] : rules.moves(state).map((move) => rules.play(rules.clone(state), move));
      layer = [...new Map(layer.flatMap(after).map((state) => [state.columns.join("|"), state])).values()];
    }
    return sizes;
  };
  expect(layers(7, 6, 7)).toEqual([1, 7, 49, 238, 1120, 4263, 16422, 54859]);
  expect(layers(4, 4, 16).reduce((sum, size) => sum + size)).toBe(161_029);
  const { solve, boards } = connectFour.create({ width: 4, height: 4, opening: 0 });
  expect(solve({ opening: [] }).value(boards.start({ opening: [] }))).toBe(0);
});

test("in Pig to 100 the first seat wins 0.5305927 under perfect play", () => {
  const { solve, boards } = pig.create({ goal: 100, players: 2 });
  expect((1 + solve({ goal: 100, players: 2 }).value(boards.start({ goal: 100, players: 2 }))) / 2).toBeCloseTo(
    0.5305927,
    7,
  );
});
