import { expect, test } from "vitest";
import { seededRandom } from "../../../games/random.ts";
import { isClearlyWeaker } from "./comparison.ts";
import { PairTotals } from "./pair-totals.ts";

const TEST = { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 };

test.each(["wins", "margin"])("an equal bot is called clearly weaker in %s less than once in fifty", (rankBy) => {
  let errors = 0;
  for (let trial = 0; trial < 300; trial++) {
    const random = seededRandom(2, trial);
    const totals = new PairTotals(undefined);
    while (!totals.state(TEST, rankBy).accepted) {
      const games = [random() - 0.5, random() - 0.5];
      totals.add({
        pairScore: 2 * games.filter((lead) => lead > 0).length,
        adjusted: games[0] + games[1],
        isWhole: true,
        ownForfeits: 0,
        otherForfeits: 0,
      });
    }
    errors += Number(isClearlyWeaker(totals, rankBy));
  }
  expect(errors).toBeLessThan(6);
});

test("however good its finished games, a bot with more forfeits shows no lead", () => {
  const accepted = (ownForfeits) => {
    const totals = new PairTotals(undefined);
    totals.add({ pairScore: 2, adjusted: 0, isWhole: false, ownForfeits, otherForfeits: 0 });
    for (let pair = 0; pair < 500; pair++)
      totals.add({ pairScore: 4, adjusted: 1, isWhole: true, ownForfeits: 0, otherForfeits: 0 });
    return totals.state(TEST, "margin").accepted;
  };
  expect([accepted(0), accepted(1)]).toEqual(["elo1", "elo0"]);
});
