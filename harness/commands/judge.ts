import { join } from "node:path";
import type { Olympiad } from "../../games/game.ts";
import { InputError } from "../../games/input-error.ts";
import { type Assets, withAssets } from "../base/assets.ts";
import { HarnessError } from "../base/errors.ts";
import { fixed } from "../base/figures.ts";
import { type Given, readSettings, refuseUnknown } from "../base/settings.ts";
import { durationText } from "../base/units.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { CsvStyle, Entrant, Plan } from "../core/plan.ts";
import { bestLine, firstMistake, type Mistake } from "../core/review.ts";
import { type PlayedGame, playAll } from "../execution/collect-games.ts";
import { using } from "../execution/executor.ts";
import { Pool } from "../execution/pool.ts";
import type { Solution } from "../players/olympiad/compile.ts";
import { compile, readSolution } from "../players/olympiad/compile.ts";
import { canConfine, UNCONFINED } from "../players/olympiad/sandbox.ts";
import type { BogdanRule } from "../players/olympiad/solution-player.ts";
import { olympiadOf } from "../players/olympiad/solution-player.ts";
import { readBoardsFile } from "../session/choose-boards.ts";
import { chooseGame } from "../session/choose-game.ts";
import { outRequestOf, readCsvStyle } from "../session/choose-out.ts";
import { JUDGE_FLAGS } from "../session/command-flags.ts";
import { parseSpecs, type Warner } from "../session/make-plan.ts";
import { Resolver } from "../session/resolve-entrants.ts";
import { rounded } from "../statistics/rounded.ts";
import { encodeTable } from "../store/csv.ts";
import { checkOutFolder, replaceResults, withOutFolder } from "../store/out-folder.ts";

const MAX_POINTS = 75;
const MAX_SOURCES = 1000;
const MAX_TESTS = 100_000;

export type Verdict = "accepted" | "below-optimum" | "illegal-move" | "time-limit" | "compile-error" | BogdanRule;

export interface TestResult {
  test: number;
  about: string;
  n: number;
  k: number;
  verdict: Verdict;
  points: number;
  /** Alin's, if the game was played to its end. */
  total: number | null;
  guaranteed: number;
  time_ms: number | null;
  first_mistake: Pick<Mistake, "number" | "move" | "best" | "regret"> | null;
  detail: string | null;
}

export interface Grade {
  /** Equal points share a rank. */
  rank: number;
  source: string;
  points: number;
  max_points: number;
  compile_error: string | null;
  tests: TestResult[];
}

export interface JudgeResult {
  /** The best first. */
  ranking: Grade[];
  /** The path of judge.csv, if it was written. */
  csv?: string;
}

const share = (earned: number, tests: number) => rounded((MAX_POINTS * earned) / tests, 2) ?? 0;

function verdictOf(
  { fault, score, ms }: PlayedGame,
  guaranteed: number,
  limitMs: number,
): Pick<TestResult, "verdict" | "detail"> {
  if (fault && fault.entrant !== 0) throw new HarnessError(`the judge's own player failed: ${fault.detail}`);
  if (fault?.reason === "timeout" || ms > limitMs)
    return { verdict: "time-limit", detail: `it ran for more than ${durationText(limitMs)}` };
  if (fault) return { verdict: (fault.rule as BogdanRule | undefined) ?? "illegal-move", detail: fault.detail };
  return { verdict: score >= guaranteed ? "accepted" : "below-optimum", detail: null };
}

type Test = ReturnType<Olympiad["tests"]>[number];

function gradeTests(tests: Test[], games: PlayedGame[], game: OpenGame, limitMs: number): TestResult[] {
  return tests.map(({ about, board }, index) => {
    const [guaranteed] = bestLine(game, board).totals;
    const played: PlayedGame | undefined = games[index];
    const { verdict, detail } = played
      ? verdictOf(played, guaranteed, limitMs)
      : { verdict: "compile-error" as const, detail: null };
    const mistake = played && firstMistake(game, played, 0);
    return {
      ...{ test: index + 1, about, n: game.boards.traits.n.of(board), k: game.boards.traits.k.of(board), verdict },
      points: share(Number(verdict === "accepted"), tests.length),
      total: played && !played.fault ? played.score : null,
      guaranteed,
      time_ms: rounded(played?.ms, 1),
      first_mistake: mistake
        ? { number: mistake.number, move: mistake.move, best: mistake.best, regret: mistake.regret }
        : null,
      detail,
    };
  });
}

function writeRanking(ranking: Grade[], folder: string, style: CsvStyle): string {
  const rows = ranking.map(({ rank, source, points, max_points, tests }) => ({
    ...{ rank, source, points, max_points },
    ...Object.fromEntries(tests.map(({ test, verdict }) => [`test_${test}`, verdict])),
  }));
  replaceResults(folder, { "judge.csv": encodeTable(Object.keys(rows[0]), rows, style) });
  return join(folder, "judge.csv");
}

/** `plan` has the opponent as its only entrant. */
async function grade(
  solution: Solution,
  tests: Test[],
  game: OpenGame,
  plan: Plan,
  pool: Pool,
  assets: Assets,
): Promise<Omit<Grade, "rank">> {
  const compiled = await compile(solution, assets);
  let games: PlayedGame[] = [];
  if ("asset" in compiled) {
    // One label for all, so that a random opponent treats the whole class alike.
    const alin: Entrant = {
      label: "Alin",
      spec: solution.path,
      hash: compiled.asset,
      source: { kind: "bogdan", ...compiled },
    };
    const both = { ...plan, entrants: [alin, ...plan.entrants] };
    games = await playAll(pool, game, { plan: both, boards: tests.map(({ board }) => board), seatings: [[0, 1]] });
  }
  const results = gradeTests(tests, games, game, plan.limits.moveTimeMs);
  return {
    source: solution.path,
    points: share(results.filter(({ verdict }) => verdict === "accepted").length, tests.length),
    max_points: MAX_POINTS,
    compile_error: "error" in compiled ? compiled.error : null,
    tests: results,
  };
}

export function judge({ sources, onWarning, ...given }: Given & Warner & { sources: string[] }): Promise<JudgeResult> {
  return withAssets(async (assets) => {
    refuseUnknown(given, JUDGE_FLAGS);
    const { seed, boardsFile, timeLimit, memory, workers, out, ...settings } = readSettings(JUDGE_FLAGS, given);
    if (!(sources?.length >= 1 && sources.length <= MAX_SOURCES))
      throw new InputError(`judge takes 1 to ${MAX_SOURCES} sources`);
    const outRequest = sources.length > 1 || out !== undefined ? outRequestOf(given) : undefined;
    checkOutFolder(outRequest);
    const game = await chooseGame({ seed }, JUDGE_FLAGS, assets);
    const inFile = boardsFile === undefined ? undefined : await readBoardsFile(boardsFile, game, assets);
    if (inFile && inFile.length > MAX_TESTS)
      throw new InputError(
        `${boardsFile} holds ${fixed(inFile.length)} boards, and the judge takes ${fixed(MAX_TESTS)}`,
      );
    const tests =
      inFile?.slice(0, MAX_TESTS).map((board) => ({ about: "", board })) ?? olympiadOf(game, "judge").tests(seed);
    const solutions = sources.map(readSolution);
    if (!canConfine()) onWarning?.(UNCONFINED);

    const opponent = await new Resolver(game, assets, process.cwd()).entrant(parseSpecs([settings.opponent])[0]);
    const limits = {
      moveTimeMs: timeLimit,
      gameTimeMs: timeLimit,
      memoryBytes: memory,
      isolate: false,
      maxTimeouts: 0,
    };
    const plan: Plan = { game: game.plan, seed, entrants: [opponent], limits, csv: readCsvStyle(given) };
    return withOutFolder(outRequest, async (folder) => {
      const grades: Omit<Grade, "rank">[] = [];
      await using(new Pool(Math.min(workers, tests.length), assets), async (pool) => {
        for (const solution of solutions) grades.push(await grade(solution, tests, game, plan, pool, assets));
      });
      grades.sort((a, b) => b.points - a.points);
      const ranking = grades.map((each) => ({
        rank: 1 + grades.findIndex(({ points }) => points === each.points),
        ...each,
      }));
      return { ranking, csv: folder === undefined ? undefined : writeRanking(ranking, folder, plan.csv) };
    });
  });
}
