import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { misfitNotes } from "../../harness/results/league/notes.ts";
import { chancesOfBest, isSettled, leaderOf, rivalsOf } from "../../harness/statistics/league/ratings.ts";
import { exploits, ladder, SimulatedLeague, styles } from "./league-simulation.ts";

const TRIALS = Number(process.env.TRIALS ?? 60);
const trials = (play) => Array.from({ length: TRIALS }, (_, trial) => play(seededRandom(trial, 2)));
const mean = (name, values) => {
  const result = values.reduce((sum, value) => sum + Number(value), 0) / values.length;
  if (process.env.TRIALS) console.log(name, result);
  return result;
};

const MISFITS = {
  "fit one scale": () => undefined,
  "have styles": (versions, random) => styles(versions, 150, random),
  "have a weak spot": () => exploits(250),
};

const LEAGUES = [
  ...["wins", "margin"].flatMap((rankBy) =>
    [4, 12].flatMap((versions) => Object.keys(MISFITS).map((kind) => [2, versions, kind, rankBy])),
  ),
  [4, 6, "fit one scale", "wins"],
  [3, 6, "fit one scale", "margin"],
  [2, 6, "have styles", "score"],
];

test.for(LEAGUES)(
  "with %i seats and %i versions that %s, intervals by %s cover a round robin's result",
  ([players, versions, kind, rankBy]) => {
    const covered = trials((random) => {
      const league = new SimulatedLeague(
        ladder(versions, 30, random),
        random,
        players,
        rankBy,
        MISFITS[kind](versions, random),
      );
      league.playUpTo(250 * versions);
      return league.coverage();
    });
    // This is the promised 93%, less the noise of this many trials.
    expect(mean(`${players} seats, ${versions} that ${kind}, ${rankBy}`, covered)).toBeGreaterThan(
      0.93 - Math.sqrt(0.05 / TRIALS / versions),
    );
  },
);

test("of equal versions, one is seldom called the clear leader, and play still ends", () => {
  const isClear = trials((random) => {
    const league = new SimulatedLeague([0, 0, 0, -100], random);
    league.playUpTo(200_000, (ratings) => isSettled(ratings, league.roster.active));
    expect(league.boards).toBeLessThan(200_000);
    return rivalsOf(league.ratings, [0, 1]).length === 0;
  });
  expect(mean("clear among equals", isClear)).toBeLessThanOrEqual(0.05);
});

test("the leader's chance of being the best is about how often it is", () => {
  const guesses = trials((random) => {
    const elo = Array.from({ length: 5 }, () => 200 * random());
    const league = new SimulatedLeague(elo, random);
    league.playUpTo(400);
    const leader = leaderOf(league.ratings, league.roster.active);
    return [chancesOfBest(league.ratings, league.roster.active).get(leader), elo[leader] === Math.max(...elo)];
  });
  const [said, right] = [0, 1].map((i) =>
    mean(
      ["said", "right"][i],
      guesses.map((guess) => guess[i]),
    ),
  );
  expect(Math.abs(said - right)).toBeLessThan(0.12);
});

test("versions that fit one scale are seldom said not to", () => {
  const isFlagged = trials((random) => {
    const league = new SimulatedLeague(ladder(10, 50, random), random);
    league.playUpTo(3000);
    const { active, game } = league.roster;
    return misfitNotes({ labels: active.map(String), game }, active, league.tallies.total, league.ratings).length > 0;
  });
  expect(mean("misfits", isFlagged)).toBeLessThanOrEqual(0.02);
});

test("a newcomer is placed first, and a version that is far behind plays least", () => {
  const league = new SimulatedLeague([0, 400, 410, 200], seededRandom(1));
  league.roster.active = [0, 1, 2];
  league.playUpTo(5000);
  expect(league.ratings.boards[0]).toBeLessThan(0.6 * league.ratings.boards[1]);
  league.roster.active = [0, 1, 2, 3];
  league.playUpTo(5030);
  expect(league.ratings.boards[3]).toBe(30);
});
