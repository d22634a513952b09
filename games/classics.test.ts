import { expect, test } from "vitest";
import equilibrium from "../strategies/kuhn-poker/equilibrium.ts";
import kuhn from "./kuhn-poker.ts";

/** The first seat's exact mean chips. Each player gives its chance to bet for a view. */
function chips(players, state = kuhn.start()) {
  const who = kuhn.turn(state);
  if (who === null) return kuhn.score(state, 0);
  const bet = who === "chance" ? 0 : players[who](kuhn.view(state, who));
  const ways =
    who === "chance"
      ? kuhn.chance(state)
      : [
          ["bet", bet],
          ["pass", 1 - bet],
        ];
  return ways.reduce((sum, [way, p]) => sum + p * chips(players, kuhn.play(state, way)), 0);
}

const chanceOf = (bluff) => (view) => {
  const bets = (share) => equilibrium.start({}, { random: () => share, options: { bluff } })(view) === "bet";
  return Array.from({ length: 60 }, (_, i) => (i + 0.5) / 60).filter(bets).length / 60;
};

// From OpenSpiel's tests.
test("Kuhn poker's first seat gains 1/8 at random, and loses 1/18 at equilibrium", () => {
  expect(chips([() => 0.5, () => 0.5])).toBeCloseTo(1 / 8, 12);
  for (const bluff of [0, 0.2, 1 / 3]) expect(chips([chanceOf(bluff), chanceOf(0)])).toBeCloseTo(-1 / 18, 12);
});

test("no plan does better than that against the equilibrium, in either seat", () => {
  const own = chanceOf(0.2);
  const plans = Array.from(
    { length: 64 },
    (_, bits) =>
      ({ card, bets }) =>
        (bits >> (2 * "JQK".indexOf(card) + Number(bets.endsWith("b")))) & 1,
  );
  expect(Math.max(...plans.map((plan) => chips([plan, own])))).toBeCloseTo(-1 / 18, 12);
  expect(Math.min(...plans.map((plan) => chips([own, plan])))).toBeCloseTo(-1 / 18, 12);
});
