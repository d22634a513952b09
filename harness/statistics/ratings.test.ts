import { expect, test } from "vitest";
import { between, pick, seededRandom } from "../../games/random.ts";
import { fitRatings } from "./pooled/fit-ratings.ts";
import { ELO_PER_LOGIT, expectedShare, fitWithDraws } from "./ratings.ts";

/** A round robin whose field is anything from level to so wide that most pairings are clean sweeps. */
function roundRobin(random) {
  const width = pick(random, [0, 3, 10, 40]);
  const strengths = Array.from({ length: between(random, 2, 9) }, () => width * random());
  const gamesEach = pick(random, [1, 2, 10, 50]);
  const points = strengths.map(() => 0);
  const pairings = [];
  const games = [];
  for (const b of strengths.keys()) {
    for (let a = 0; a < b; a++) {
      const pairing = { a, b, games: gamesEach, points: 0 };
      for (let game = 0; game < gamesEach; game++) {
        const score = Number(random() < expectedShare(strengths[a] - strengths[b]));
        games.push({ first: String(a), second: String(b), score });
        pairing.points += score;
        points[a] += score;
        points[b] += 1 - score;
      }
      pairings.push(pairing);
    }
  }
  return { points, pairings, games };
}

const ROUND_ROBINS = Array.from({ length: 200 }, (_, seed) => roundRobin(seededRandom(seed)));

test("in a round robin, the imaginary draws keep the order of the points, and its ties", () => {
  for (const { points, pairings } of ROUND_ROBINS) {
    const { strengths } = fitWithDraws(points.length, pairings);
    for (const { a, b } of pairings) {
      if (points[a] === points[b]) expect(strengths[a]).toBeCloseTo(strengths[b], 5);
      else expect(Math.sign(strengths[a] - strengths[b])).toBe(Math.sign(points[a] - points[b]));
    }
  }
});

test("pooled games get the same ratings as their round robin", () => {
  for (const { points, pairings, games } of ROUND_ROBINS) {
    const { strengths } = fitWithDraws(points.length, pairings);
    for (const { name, elo } of fitRatings(games, { ignoreSeats: true }).ratings) {
      expect(elo).toBeCloseTo(strengths[name] * ELO_PER_LOGIT, 1);
    }
  }
});
