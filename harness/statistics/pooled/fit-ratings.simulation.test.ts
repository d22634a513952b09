import { expect, test } from "vitest";
import { between, seededRandom } from "../../../games/random.ts";
import { normal } from "../vectors.ts";
import { fitRatings } from "./fit-ratings.ts";

const ADVANTAGE = 40;

/**
 * The games on a board share a number, so they mostly end alike. Each still has the chances that the ratings give it.
 */
function trial(seed, { players, boards, gamesOnBoard, deviation = 150 }) {
  const random = seededRandom(seed);
  const drawn = Array.from({ length: players }, () => deviation * normal(random));
  const mean = drawn.reduce((sum, elo) => sum + elo) / players;
  const truth = drawn.map((elo) => elo - mean);
  const games = [];
  for (let board = 0; board < boards; board++) {
    const first = between(random, 0, players - 1);
    const second = (first + between(random, 1, players - 1)) % players;
    const share = 1 / (1 + 10 ** ((truth[second] - truth[first] - ADVANTAGE) / 400));
    const shared = random();
    for (let game = 0; game < gamesOnBoard; game++) {
      const score = Number((random() < 0.8 ? shared : random()) < share);
      games.push({ first: String(first), second: String(second), score, board });
    }
  }
  const { ratings, advantage } = fitRatings(games);
  const holds = ({ low, high }, elo) => low <= elo && elo <= high;
  const withInterval = ratings.filter(({ low }) => low !== null);
  return {
    ratings: withInterval.map((rating) => holds(rating, truth[rating.name])),
    advantage: holds(advantage, ADVANTAGE),
  };
}

test.for([
  { players: 5, boards: 500, gamesOnBoard: 1 },
  { players: 5, boards: 200, gamesOnBoard: 6 },
  { players: 40, boards: 600, gamesOnBoard: 1 },
  { players: 60, boards: 6000, gamesOnBoard: 2 },
  { players: 60, boards: 3000, gamesOnBoard: 1, deviation: 500 },
])("intervals hold the true rating 19 times in 20: %j", (design) => {
  const trials = Array.from({ length: 300 }, (_, seed) => trial(seed + 1, design));
  const share = (list) => list.filter(Boolean).length / list.length;
  const ofRatings = share(trials.flatMap(({ ratings }) => ratings));
  const ofAdvantage = share(trials.map(({ advantage }) => advantage));
  if (process.env.TRIALS) console.log(design, ofRatings, ofAdvantage);
  expect(ofRatings).toBeGreaterThan(0.93);
  expect(ofRatings).toBeLessThan(0.975);
  expect(ofAdvantage).toBeGreaterThan(0.91);
});
