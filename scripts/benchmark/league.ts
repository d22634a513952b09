import { join } from "node:path";
import { seededRandom } from "../../games/random.ts";
import { percent } from "../../harness/base/figures.ts";
import { leaderOf } from "../../harness/statistics/league/ratings.ts";
import { interleaved, ROOT, tournament, turneu } from "../timed-commands.ts";
import type { Figure } from "./figure.ts";
import { atLeast, atMost, forRecord, round } from "./figure.ts";
import { ladder, SimulatedLeague } from "./league-simulation.ts";

const TRIALS = 200;
const VERSIONS = 20;
const STEP_ELO = 15;
/** The leaders are looked at after these numbers of boards. Each is a fifth more than the last. */
const STOPS = Array.from({ length: 30 }, (_, i) => Math.round(1000 * 1.2 ** i));

/** The games after which the leader is the best version in 19 trials of 20, and the intervals' coverage then. */
function toNameTheBest(playUpTo: (simulated: SimulatedLeague, boards: number) => void): {
  games: number;
  coverage: number;
} {
  const trials = Array.from({ length: TRIALS }, (_, trial) => {
    const random = seededRandom(trial, 1);
    const elo = ladder(VERSIONS, STEP_ELO, random);
    return { simulated: new SimulatedLeague(elo, random), best: elo.indexOf(Math.max(...elo)) };
  });
  for (const boards of STOPS) {
    for (const { simulated } of trials) playUpTo(simulated, boards);
    const right = trials.filter(
      ({ simulated, best }) => leaderOf(simulated.ratings, simulated.roster.active) === best,
    ).length;
    if (right >= 0.95 * TRIALS)
      return {
        games: 2 * boards,
        coverage: trials.reduce((sum, { simulated }) => sum + simulated.coverage() / TRIALS, 0),
      };
  }
  return { games: Infinity, coverage: 0 };
}

export async function leagueSchedule(): Promise<Figure[]> {
  const ours = toNameTheBest((simulated, boards) => simulated.playUpTo(boards));
  const uniform = toNameTheBest((simulated, boards) => simulated.playAtRandomUpTo(boards));
  return [
    atMost(
      "league: games to name the best of 20",
      round(ours.games),
      round(uniform.games),
      ours.games / uniform.games,
      0.25,
    ),
    {
      work: "league: intervals that cover",
      ours: percent(ours.coverage),
      baseline: percent(uniform.coverage),
      result: "",
      target: "≥ 93%",
      holds: ours.coverage >= 0.93,
    },
  ];
}

const WEIGHTS = join(ROOT, "e2e/fixtures/cases/weights.ts");

/**
 * A league draws and solves a new board for every two games, as a run of two bots does. A run of six bots plays 30 games
 * on each board. That saving shows with bots as quick as the built-ins, so their row has no target.
 */
const FIELDS = [
  { name: "six of a user's bots", bots: [`${WEIGHTS}:opp=0.2..1.2:0.2`], games: 45_000, perBoard: 30 },
  { name: "two built-ins", bots: ["noisy:p=0.02", "noisy:p=0.04"], games: 600_000, perBoard: 2 },
  {
    name: "six built-ins",
    bots: ["noisy:p=0.02..0.1:0.02", "greedy"],
    games: 600_000,
    perBoard: 30,
    isForRecord: true,
  },
];

export async function leagueSpeed(): Promise<Figure[]> {
  let leagues = 0;
  async function played(bots: string[], games: number) {
    const folder = `league-${++leagues}`;
    await turneu(["league", "add", folder, ...bots]);
    return { folder, ...(await turneu(["league", "play", folder, "--games", String(games)])) };
  }
  const figures: Figure[] = [];
  for (const { name, bots, games, perBoard, isForRecord } of FIELDS) {
    const [rate, inRun] = await interleaved(
      5,
      async () => games / (await played(bots, games)).seconds,
      async () => (await tournament([...bots, "--boards", String(games / perBoard)])).rate,
    );
    const figure = atLeast(`league: games a second, ${name}`, round(rate), `${round(inRun)} in run`, rate / inRun, 0.8);
    figures.push(isForRecord ? forRecord(figure) : figure);
  }
  const { folder } = await played(["noisy:p=0.005..0.5:0.005"], 1_000_000);
  const [show, tiny] = await interleaved(
    9,
    async () => (await turneu(["league", "show", folder])).seconds,
    async () => (await tournament(["--boards", "1"])).seconds,
  );
  return [...figures, atMost("league: show, 100 versions", `${round(show)} s`, `${round(tiny)} s`, show / tiny, 2)];
}
