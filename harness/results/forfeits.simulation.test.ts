import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { madeUpGame } from "../../scripts/benchmark/made-up-game.ts";
import { MadeUpTournament } from "../../scripts/benchmark/made-up-tournament.ts";
import { normal } from "../statistics/vectors.ts";

const TRIALS = Number(process.env.TRIALS ?? 100);
const CONTESTS = [1, 2, 3].flatMap((players) => ["wins", "margin", "score"].map((rankBy) => [players, rankBy]));

/** The scores have a long tail of losses, which a bot would most like to hide. */
const noiseFrom = (random) => 1 - Math.exp(normal(random));

/**
 * Four entrants play 200 boards. `strengths` are their mean scores, and `forfeits` says whether entrant 0 gives up a
 * game.
 */
function leaderboardOf(players, rankBy, strengths, seed, forfeits) {
  const random = seededRandom(players, seed);
  const tournament = new MadeUpTournament(madeUpGame(players), strengths.length, { rankBy });
  const { tables } = tournament.play(200, () => (seats) => {
    const scores = seats.map((entrant) => strengths[entrant] + noiseFrom(random));
    const seat = seats.indexOf(0);
    const isBehind = scores[seat] < (players === 1 ? 0 : Math.max(...scores));
    return { scores, forfeits: seat >= 0 && forfeits(isBehind) ? 1 << seat : 0 };
  });
  return tables.leaderboard;
}

const rowOf = (leaderboard, label) => leaderboard.find(({ strategy }) => strategy === label);

test.for(CONTESTS)("with %i seats, by %s, forfeiting whenever it is behind never helps a bot", ([players, rankBy]) => {
  for (let trial = 0; trial < TRIALS; trial++) {
    const [playsOn, quits] = [() => false, (isBehind) => isBehind].map((forfeits) =>
      rowOf(leaderboardOf(players, rankBy, [0, 0, 0, 0], trial, forfeits), "a"),
    );
    expect(quits.rank).toBeGreaterThanOrEqual(playsOn.rank);
    expect(quits.ranked_mean ?? quits.score).toBeLessThanOrEqual(playsOn.ranked_mean ?? playsOn.score);
  }
});

test.for(CONTESTS)(
  "with %i seats, by %s, one forfeit in a thousand games does not change a clear order",
  ([players, rankBy]) => {
    for (let trial = 0; trial < TRIALS; trial++) {
      let games = 0;
      const leaderboard = leaderboardOf(players, rankBy, [4.5, 3, 1.5, 0], trial, () => games++ % 1000 === 0);
      expect(rowOf(leaderboard, "a").forfeits).toBeGreaterThan(0);
      expect(leaderboard.map(({ strategy }) => strategy).join("")).toBe("abcd");
    }
  },
);

test.for([1, 2, 3])(
  "with %i seats, the interval of a ranked mean covers its truth about 95%% of the time",
  (players) => {
    const trials = 5 * TRIALS;
    let covered = 0;
    for (let trial = 0; trial < trials; trial++) {
      const random = seededRandom(9, trial);
      const { tables } = new MadeUpTournament(madeUpGame(players), 4, { rankBy: "score" }).play(100, () => (seats) => ({
        scores: seats.map(() => Math.floor(3 * random())),
        forfeits: seats.includes(0) && random() < 0.2 ? 1 << seats.indexOf(0) : 0,
      }));
      // It scores 0, 1 or 2, and forfeits a fifth of its games, which then count as 0.
      const { ranked_low, ranked_high } = rowOf(tables.leaderboard, "a");
      covered += Number(ranked_low <= 0.8 && 0.8 <= ranked_high);
    }
    expect(Math.abs(covered / trials - 0.95)).toBeLessThan(0.03);
  },
);

test("the headline calls one of two equal entrants a clear leader about once in twenty", () => {
  for (const rankBy of ["wins", "margin"]) {
    let clear = 0;
    for (let trial = 0; trial < 5 * TRIALS; trial++) {
      const random = seededRandom(4, trial);
      const tournament = new MadeUpTournament(madeUpGame(2), 2, { rankBy });
      const { headline } = tournament.play(60, () => (seats) => ({ scores: seats.map(() => normal(random)) }));
      clear += Number(headline.endsWith("a clear lead."));
    }
    expect(Math.abs(clear / (5 * TRIALS) - 0.05)).toBeLessThan(0.025);
  }
});
