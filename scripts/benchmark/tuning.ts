import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Random, seededRandom } from "../../games/random.ts";
import { type TuneResult, tune } from "../../harness/index.ts";
import type { Strategy } from "../../strategies/strategy.ts";
import { interleaved, ROOT, scratch, timed, tournament, turneu } from "../timed-commands.ts";
import type { Figure } from "./figure.ts";
import { absolute, atLeast, atMost, round } from "./figure.ts";
import type { Problem } from "./tuning-problems.ts";
import { lossOf, PROBLEMS, SPSA_GRID, spsa, tuned, USUAL_SPSA } from "./tuning-problems.ts";

const SEEDS = 30;
/** SPSA's settings are chosen on the seeds after this one. */
const SETTING_SEEDS = 1000;
const PEERS = fileURLToPath(new URL("tuning-peers.py", import.meta.url));
const WEIGHTS = join(ROOT, "e2e/fixtures/cases/weights.ts");
/** Debian's packages are for its own Python. */
const PYTHON = "/usr/bin/python3";

/** What TPE and CMA-ES choose for each problem, if they are installed. */
async function peers(problems: Problem[]): Promise<number[][][]> {
  if (spawnSync(PYTHON, ["-c", "import optuna, cmaes"]).status !== 0) {
    console.error(`  TPE and CMA-ES are left out, because ${PYTHON} lacks optuna or cmaes.`);
    return [];
  }
  writeFileSync(join(scratch, "problems.json"), JSON.stringify(problems));
  return JSON.parse((await timed(PYTHON, [PEERS, "problems.json"])).stdout);
}

type Method = (problem: Problem, random: Random) => number[];

const meanOf = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

function withError(losses: number[]): string {
  const mean = meanOf(losses);
  const error = Math.sqrt(meanOf(losses.map((loss) => (loss - mean) ** 2)) / (losses.length - 1));
  return `${mean.toFixed(2)} ±${error.toFixed(2)}`;
}

function problemsOf(make: (random: Random) => Problem, before: number): Problem[] {
  return Array.from({ length: SEEDS }, (_, seed) => make(seededRandom(before + seed + 1)));
}

function lossesOf(method: Method, problems: Problem[], before: number): number[] {
  return problems.map((problem, seed) => lossOf(problem, method(problem, seededRandom(before + seed + 1, 1))));
}

/** Returns SPSA with the settings that did best on other problems of the same kind. */
function bestSetSpsa(make: (random: Random) => Problem): Method {
  const problems = problemsOf(make, SETTING_SEEDS);
  const tried = SPSA_GRID.map((settings) => {
    const method: Method = (problem, random) => spsa(problem, random, settings);
    return { method, loss: meanOf(lossesOf(method, problems, SETTING_SEEDS)) };
  });
  return tried.reduce((best, other) => (other.loss < best.loss ? other : best)).method;
}

/** The Elo still lost after tuning, as a mean over seeds with its standard error. */
export async function tuning(): Promise<Figure[]> {
  const figures: Figure[] = [];
  const ratios: number[] = [];
  for (const [name, make] of Object.entries(PROBLEMS)) {
    const problems = problemsOf(make, 0);
    const theirs = peers(problems);
    const methods: Method[] = [tuned, bestSetSpsa(make), (problem, random) => spsa(problem, random, USUAL_SPSA)];
    const [ours, ...others] = methods.map((method) => lossesOf(method, problems, 0));
    for (const points of await theirs) others.push(points.map((x, i) => lossOf(problems[i], x)));
    const baseline = others
      .map((losses, i) => `${["SPSA", "default", "TPE", "CMA"][i]} ${withError(losses)}`)
      .join(", ");
    const ratio = meanOf(ours) / Math.min(...others.map(meanOf));
    ratios.push(ratio);
    figures.push(atMost(`tuning: ${name}`, `${withError(ours)} Elo`, baseline, ratio, 1.5));
  }
  return [
    ...figures,
    atMost("tuning: geometric mean", "", "the best other method", Math.exp(meanOf(ratios.map(Math.log))), 0.8),
  ];
}

const IDLE_TRIALS = 200;

/** Whole tunings of a bot that plays at random whatever its options are. */
export async function idleTuning(): Promise<Figure[]> {
  const start: Strategy["start"] =
    (_setup, { random }) =>
    () =>
      random() < 0.5 ? "L1" : "R1";
  let gains = 0;
  for (let seed = 0; seed < IDLE_TRIALS; seed++) {
    const bot = { game: "tickets", options: { a: 0.5, b: 2 }, start };
    const { check } = await tune({
      bot,
      param: ["a=0..1", "b=1..6"],
      games: 400,
      checkBoards: 100_000,
      n: "4..9",
      seed,
      out: false,
    });
    gains += Number(check?.verdict === "stronger");
  }
  const work = "tuning: gains claimed for idle options";
  return [absolute(work, `${gains} of ${IDLE_TRIALS}`, "≤ 1 in 20", gains <= IDLE_TRIALS / 20)];
}

/** Whole commands. The tuning's games include those of its check. */
export async function tuningSpeed(): Promise<Figure[]> {
  const GAMES = 40_000;
  async function ours(): Promise<number> {
    const flags = `--param opp=0.0..1.5 --param next=-0.5..1.0 --games ${GAMES} --out tuned --force --json`;
    const { stdout, seconds } = await turneu(["tune", WEIGHTS, ...flags.split(" ")]);
    const { games, check } = JSON.parse(stdout) as TuneResult;
    return (games + (check?.games ?? 0)) / seconds;
  }
  const [rate, baseline] = await interleaved(
    3,
    ours,
    async () => (await tournament([`a=${WEIGHTS}`, `b=${WEIGHTS}:opp=1`, "--boards", String(GAMES / 2)])).rate,
  );
  return [atLeast("tuning: games a second", round(rate), `${round(baseline)} in run`, rate / baseline, 0.7)];
}
