import { join } from "node:path";
import type { CsvStyle, Entrant } from "../core/plan.ts";
import type { Driver } from "../execution/driver.ts";
import { using } from "../execution/executor.ts";
import { playAll } from "../execution/trial.ts";
import { compile, type Solution } from "../players/olympiad/compile.ts";
import { type Grade, grade, rankGrades, type Submission } from "../players/olympiad/judge.ts";
import { canConfine, UNCONFINED } from "../players/olympiad/sandbox.ts";
import { threadDriver } from "../session/choose-driver.ts";
import type { JudgeRequest } from "../session/requests/judge.ts";
import { Resolver } from "../session/resolve-entrants.ts";
import { claimFolder, planOf } from "../session/session.ts";
import { encodeTable } from "../store/csv.ts";
import { replaceResults } from "../store/out-folder.ts";

export interface JudgeResult {
  /** The best comes first. */
  ranking: Grade[];
  /** The path of judge.csv, if it was written. */
  csv?: string;
}

function writeRanking(ranking: Grade[], folder: string, style: CsvStyle): string {
  const rows = ranking.map(({ rank, source, points, max_points, tests }) => {
    const verdicts = Object.fromEntries(tests.map(({ test, verdict }) => [`test_${test}`, verdict]));
    return { rank, source, points, max_points, ...verdicts };
  });
  replaceResults(folder, { "judge.csv": encodeTable(Object.keys(rows[0]), rows, style) });
  return join(folder, "judge.csv");
}

async function playTests(
  solution: Solution,
  opponent: Entrant,
  { session, tests }: JudgeRequest,
  driver: Driver,
): Promise<Submission> {
  const source = solution.path;
  const compiled = await compile(solution, session.assets);
  if ("error" in compiled) return { source, compileError: compiled.error, attempts: [] };
  // All solutions have one label, so that a random opponent treats the whole class alike.
  const alin: Entrant = {
    label: "Alin",
    spec: source,
    hash: compiled.asset,
    source: { kind: "bogdan", asset: compiled.asset },
  };
  const trial = { plan: planOf(session, [alin, opponent]), games: [[0, 1]], boards: tests.map(({ board }) => board) };
  return { source, compileError: null, attempts: await playAll(driver, session.game, trial) };
}

export async function judge(request: JudgeRequest): Promise<JudgeResult> {
  const { session, solutions, tests, out } = request;
  if (!canConfine()) session.warnings.tell(UNCONFINED);
  const opponent = await new Resolver(session).entrant(request.opponent);
  const folder = out && claimFolder(session, out);
  const grades: Omit<Grade, "rank">[] = [];
  await using(threadDriver(session, Math.min(session.workers, tests.length)), async (driver) => {
    for (const solution of solutions) {
      const submission = await playTests(solution, opponent, request, driver);
      grades.push(grade(submission, tests, session.game, session.limits));
    }
  });
  const ranking = rankGrades(grades);
  return { ranking, csv: folder && writeRanking(ranking, folder, session.csv) };
}
