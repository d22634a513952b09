import type { Random } from "../../games/random.ts";
import type { Duel, Point } from "../../harness/statistics/tuning/duel.ts";
import { proposeDuels } from "../../harness/statistics/tuning/proposals.ts";
import { roundOf } from "../../harness/statistics/tuning/rounds.ts";
import { Tuner } from "../../harness/statistics/tuning/tuner.ts";
import { dot } from "../../harness/statistics/vectors.ts";

/** A made-up bot. At the options x, each from 0 to 1, it is `lossOf` Elo below its best. tuning-peers.py has the same formula. */
export interface Problem {
  games: number;
  best: number[];
  /** The bot's defaults. */
  start: number[];
  /** Each term of the loss: a direction, a weight, and how lopsided it is. */
  terms: { direction: number[]; weight: number; skew: number }[];
  /** The first option's value beyond which it loses 400 Elo more. */
  cliff: number;
  /** The Elo at which the loss levels off. It is null where it does not. */
  plain: number | null;
  /** How far the best second option swings as the first one changes. */
  bend: number;
}

export function lossOf({ best, terms, cliff, plain, bend }: Problem, x: number[]): number {
  const offsets = x.map((value, i) => value - best[i]);
  offsets[1] -= bend * (Math.sin(Math.PI * x[0]) - Math.sin(Math.PI * best[0]));
  const loss = terms.reduce(
    (sum, { direction, weight, skew }) => {
      const z = dot(direction, offsets);
      return sum + weight * (skew === 0 ? z * z : (2 * (Math.exp(skew * z) - 1 - skew * z)) / skew ** 2);
    },
    x[0] > cliff ? 400 : 0,
  );
  return plain === null ? loss : plain * (1 - Math.exp(-loss / plain));
}

const GRID = 200;

const winChance = (leadElo: number) => 1 / (1 + 10 ** (-leadElo / 400));

function parabolas(options: number, games: number, random: Random): Problem {
  const best = Array.from({ length: options }, () => 0.15 + 0.7 * random());
  const terms = best.map((_, i) => ({
    direction: best.map((_, j) => Number(i === j)),
    weight: 100 * 10 ** random(),
    skew: 0,
  }));
  return { games, best, start: best.map(() => 0.5), terms, cliff: 2, plain: null, bend: 0 };
}

function coupled(random: Random): Problem {
  const problem = parabolas(6, 20_000, random);
  for (const [i, term] of problem.terms.entries()) {
    const direction = problem.terms.slice(0, i).reduce(
      (rest, earlier) => rest.map((value, j) => value - dot(rest, earlier.direction) * earlier.direction[j]),
      problem.best.map(() => random() - 0.5),
    );
    term.direction = direction.map((value) => value / Math.hypot(...direction));
    term.weight = 50 * 40 ** random();
  }
  return problem;
}

export const PROBLEMS: Record<string, (random: Random) => Problem> = {
  "3 options": (random) => parabolas(3, 5000, random),
  "8 options": (random) => parabolas(8, 20_000, random),
  skewed(random) {
    const problem = parabolas(4, 10_000, random);
    for (const term of problem.terms) term.skew = (random() < 0.5 ? -1 : 1) * (4 + 4 * random());
    return problem;
  },
  coupled,
  "a cliff"(random) {
    const problem = parabolas(4, 10_000, random);
    return { ...problem, cliff: problem.best[0] + 0.03 };
  },
  "3 of 10 matter"(random) {
    const problem = parabolas(10, 10_000, random);
    return { ...problem, terms: problem.terms.slice(0, 3) };
  },
  "a narrow peak"(random) {
    const problem = parabolas(3, 10_000, random);
    for (const term of problem.terms) term.weight = 5000 * 3 ** random();
    const start = problem.best.map((value) => Math.round(GRID * (value + 0.14 * (random() - 0.5))) / GRID);
    return { ...problem, start, plain: 150 };
  },
  "a curved ridge"(random) {
    const problem = parabolas(4, 20_000, random);
    const alongRidge = 0.1 + 0.15 * random();
    problem.best[0] = random() < 0.5 ? alongRidge : 1 - alongRidge;
    problem.best[1] = 0.2 + 0.2 * random();
    problem.terms[0].weight = 200;
    problem.terms[1].weight = 2000;
    return { ...problem, bend: 0.5 };
  },
};

/** turneu's tuner, with a board as two games that are won or lost. */
export function tuned(problem: Problem, random: Random): number[] {
  const positions = Array.from({ length: GRID + 1 }, (_, place) => place / GRID);
  const tuner = new Tuner(
    problem.start.map((value) => ({ positions, size: GRID + 1, start: Math.round(GRID * value) })),
    true,
  );
  const valuesOf = (point: Point) => point.map((place) => positions[place]);
  for (let index = 0; ; index++) {
    const round = roundOf(index, problem.best.length, problem.games / 2);
    if (!round) return valuesOf(tuner.best);
    const duels = proposeDuels(tuner, round.duels, round.boards, random).map((points): Duel => {
      const chance = winChance(lossOf(problem, valuesOf(points[1])) - lossOf(problem, valuesOf(points[0])));
      const wins = Array.from({ length: 2 * round.boards }, random).filter((share) => share < chance).length;
      return { points, boards: round.boards, lead: wins / round.boards - 1, forfeits: [0, 0] };
    });
    tuner.learn(duels);
  }
}

/** The step, as a share of the range, and the rate with which SPSA ends. */
export interface SpsaSettings {
  step: number;
  rate: number;
}

/** What fishtest advises. */
export const USUAL_SPSA: SpsaSettings = { step: 0.05, rate: 0.002 };

export const SPSA_GRID = [0.05, 0.1, 0.15, 0.2, 0.3].flatMap((step) =>
  [0.0005, 0.001, 0.002, 0.004, 0.008].map((rate): SpsaSettings => ({ step, rate })),
);

/** SPSA as fishtest runs it. */
export function spsa(problem: Problem, random: Random, last: SpsaSettings): number[] {
  const pairs = problem.games / 2;
  const clamp = (value: number) => Math.min(Math.max(value, 0), 1);
  let x = problem.start;
  for (let k = 1; k <= pairs; k++) {
    const step = last.step * (pairs / k) ** 0.101;
    const gain = last.rate * last.step ** 2 * ((1.1 * pairs) / (0.1 * pairs + k)) ** 0.602;
    const signs = x.map(() => (random() < 0.5 ? -1 : 1));
    const [up, down] = [1, -1].map((way) =>
      lossOf(
        problem,
        x.map((value, i) => clamp(value + way * step * signs[i])),
      ),
    );
    const result = [random(), random()].reduce((sum, share) => sum + (share < winChance(down - up) ? 1 : -1), 0);
    x = x.map((value, i) => clamp(value + (gain / step) * result * signs[i]));
  }
  return x;
}
