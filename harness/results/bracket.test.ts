import fc from "fast-check";
import { expect, test } from "vitest";
import { hashText } from "../../games/random.ts";
import { buildBracket, matchesOf, roundsFor, winnerOf } from "./bracket.ts";

const SIZES = Array.from({ length: 32 }, (_, i) => i + 2);

test("there are n - 1 matches, and everyone but the champion loses once", () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      for (const entrants of SIZES) {
        const bracket = buildBracket(entrants, (first, second) =>
          hashText(`${seed} ${first} ${second}`) & 1 ? first : second,
        );
        const losers = matchesOf(bracket).map(({ first, second, winner }) => (winner === first ? second : first));
        expect([...losers, winnerOf(bracket)].sort((a, b) => a - b)).toEqual([...Array(entrants).keys()]);
      }
    }),
    { numRuns: 20 },
  );
});

test("the first two seeds meet only in the final, and the byes go to the top seeds", () => {
  for (const entrants of SIZES) {
    const matches = matchesOf(buildBracket(entrants, (first) => first));
    expect(matches.at(-1)).toMatchObject({ first: 0, second: 1, round: roundsFor(entrants) });
    const opening = matches.filter(({ round }) => round === 1).flatMap(({ first, second }) => [first, second]);
    expect(Math.min(...opening)).toBe(2 ** roundsFor(entrants) - entrants);
  }
});
