import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { seededRandom } from "../../games/random.ts";
import { type TuneResult, tune } from "../../harness/index.ts";
import type { Strategy } from "../../strategies/strategy.ts";
import { interleaved, ROOT, scratch, timed, tournament, turneu } from "../timed-commands.ts";
import type { Figure } from "./figure.ts";
import { atLeast, atMost, round } from "./figure.ts";
import type { Problem } from "./tuning-problems.ts";
import { lossOf, PROBLEMS, spsa, tuned } from "./tuning-problems.ts";

const SEEDS = 10;
const PEERS = fileURLToPath(new URL("tuning-peers.py", import.meta.url));
const WEIGHTS = join(ROOT, "e2e/fixtures/cases/weights.ts");
/** Debian's packages are for its own Python. */
const PYTHON = "/usr/bin/python3";

/** What TPE and CMA-ES choose for each problem, if they are installed. */
async function peers(problems: Problem[]): Promise<number[][][]> {
  if (spawnSync(PYTHON, ["-c", "import optuna, cmaes"]).status !== 0) return [];
  writeFileSync(join(scratch, "problems.json"), JSON.stringify(problems));
  return JSON.parse((await timed(PYTHON, [PEERS, "problems.json"])).stdout);
}

/** The Elo still lost after tuning, as a mean over seeds. */
export async function tuning(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, make] of Object.entries(PROBLEMS)) {
    const problems = Array.from({ length: SEEDS }, (_, seed) => make(seededRandom(seed + 1)));
    const theirs = peers(problems);
    const chosen = [tuned, spsa].map((method) =>
      problems.map((problem, seed) => method(problem, seededRandom(seed + 1, 1))),
    );
    const [ours, ...others] = [...chosen, ...(await theirs)].map((points) =>
      points.reduce((sum, x, i) => sum + lossOf(problems[i], x) / SEEDS, 0),
    );
    const baseline = others.map((loss, i) => `${["SPSA", "TPE", "CMA"][i]} ${loss.toFixed(1)}`).join(", ");
    figures.push(
      atMost(
        `tuning: ${name}`,
        `${round(ours)} Elo`,
        baseline,
        ours / Math.min(...others),
        name.endsWith("options") ? 0.5 : 1,
      ),
    );
  }
  return figures;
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
  return [
    {
      work,
      ours: `${gains} of ${IDLE_TRIALS}`,
      baseline: "",
      result: "",
      target: "≤ 1 in 20",
      holds: gains <= IDLE_TRIALS / 20,
    },
  ];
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
