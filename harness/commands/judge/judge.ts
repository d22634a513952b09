import { join } from "node:path";
import { type InputError, isInputError } from "../../../games/input-error.ts";
import { inLanes } from "../../base/in-lanes.ts";
import type { CsvStyle, Entrant } from "../../core/plan.ts";
import { using } from "../../execution/executor.ts";
import { playAll } from "../../execution/trial.ts";
import { CannotStart } from "../../players/cannot-start.ts";
import { type Grade, grade, rankGrades } from "../../players/olympiad/judge.ts";
import { canConfine, UNCONFINED } from "../../players/sandbox.ts";
import { threadDriver } from "../../session/choose-driver.ts";
import { loadEach } from "../../session/make-plan.ts";
import type { JudgeRequest } from "../../session/requests/judge.ts";
import { Resolver } from "../../session/resolve-entrants.ts";
import { claimFolder, planOf, withMaxTimeouts } from "../../session/session.ts";
import type { Spec } from "../../session/spec.ts";
import { refuseFailures } from "../../session/try-entrants.ts";
import { encodeTable } from "../../store/csv.ts";
import { replaceResults } from "../../store/out-folder.ts";
import { type HuntResult, hunt } from "../hunt/hunt.ts";
import { refuseEditedPages, writePages } from "./feedback-folder.ts";
import { feedbackPage } from "./feedback-page.ts";

export interface JudgeResult {
  /** The best comes first. */
  ranking: Grade[];
  /** The path of judge.csv, if it was written. */
  csv?: string;
  /** The folder of the pages for the students, if they were written. */
  feedback?: string;
}

function writeRanking(ranking: Grade[], folder: string, style: CsvStyle): string {
  const rows = ranking.map(({ rank, source, label, points, max_points, tests }) => {
    const verdicts = Object.fromEntries(tests.map(({ test, verdict }) => [`test_${test}`, verdict]));
    return { rank, source, points, max_points, ...verdicts, label };
  });
  replaceResults(folder, { "judge.csv": encodeTable(Object.keys(rows[0]), rows, style) });
  return join(folder, "judge.csv");
}

/** The search for a small board is short, since a class has many submissions. */
const HUNT_BOARDS = 300;
/** This only bounds a very slow submission. A student's page should not lose its board because the machine was busy. */
const HUNT_MS = 15_000;

/**
 * Looks for a small board on which a submission goes wrong. One that has only timed out is left alone, since it would
 * take its whole time on every board, and its page gives the cause already.
 */
async function huntFor(
  bot: Spec,
  { tests }: Omit<Grade, "rank">,
  { session }: JudgeRequest,
): Promise<HuntResult | undefined> {
  const isWorthIt = tests.some(({ verdict }) => ["below-optimum", "illegal-move", "runtime-error"].includes(verdict));
  if (!isWorthIt) return undefined;
  return hunt({
    session: withMaxTimeouts({ ...session, workers: 1 }, 1),
    bot,
    maxBoards: HUNT_BOARDS,
    timeLimitMs: HUNT_MS,
    onlyBoard: undefined,
    fixedOptions: {},
    asGiven: { bot: bot.text, settings: {} },
  });
}

async function gradeAll(request: JudgeRequest, loaded: (Entrant | InputError)[]): Promise<Omit<Grade, "rank">[]> {
  const { session, specs, tests } = request;
  const opponent = await new Resolver(session).entrant(request.opponent);
  const boards = tests.map(({ board }) => board);
  const indices = [...specs.keys()];
  // Each thread grades one submission at a time, so that one which hangs holds up no other.
  const threads = specs.length === 1 ? Math.min(session.workers, tests.length) : 1;
  return inLanes(indices, session.workers, async (index) => {
    const { kind, target, text, label = text } = specs[index];
    const entrant = loaded[index];
    const submission = { source: kind === "program" ? text : target, label, attempts: [] };
    if (isInputError(entrant))
      return grade({ ...submission, failure: entrant as CannotStart }, tests, session.game, session.limits);
    // All solutions have one label, so that a random opponent treats the whole class alike.
    const plan = planOf(session, [{ ...entrant, label: "Alin" }, opponent]);
    const attempts = await using(threadDriver(session, threads), (driver) =>
      playAll(driver, session.game, { plan, games: [[0, 1]], boards }),
    );
    return grade({ ...submission, attempts }, tests, session.game, session.limits);
  });
}

export async function judge(request: JudgeRequest): Promise<JudgeResult> {
  const { session, specs, out, feedback } = request;
  if (!canConfine()) session.warnings.tell(UNCONFINED);
  const labels = specs.map(({ label, text }) => label ?? text);
  if (feedback) refuseEditedPages(feedback, labels);
  const loaded = await loadEach(session, specs);
  refuseFailures(loaded.filter(isInputError).filter((error) => !(error instanceof CannotStart)));
  const folder = out && claimFolder(session, out);
  const grades = await gradeAll(request, loaded);
  const ranking = rankGrades(grades);
  const csv = folder && writeRanking(ranking, folder, session.csv);
  if (!feedback) return { ranking, csv };
  const pages = await inLanes(
    [...grades.entries()],
    session.workers,
    async ([index, graded]): Promise<[string, string]> => {
      // A bot that fails to start only now still gets its page.
      const finding = await huntFor(specs[index], graded, request).catch((error: unknown) => {
        if (!(error instanceof CannotStart)) throw error;
        return undefined;
      });
      return [graded.label, feedbackPage(graded, finding)];
    },
  );
  writePages(feedback.folder, pages);
  return { ranking, csv, feedback: feedback.folder };
}
