// Turns a solution's games on the tests into verdicts and points.

import { HarnessError } from "../../base/errors.ts";
import { durationText } from "../../base/units.ts";
import { ranOutOfMemory } from "../../core/fault.ts";
import type { FaultRecord } from "../../core/game-record.ts";
import type { RulesGame } from "../../core/open-game.ts";
import type { Limits } from "../../core/plan.ts";
import { bestLine, firstMistake, type Mistake, type Transcript } from "../../core/review.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { CannotStart } from "../cannot-start.ts";
import type { BogdanRule } from "./solution-player.ts";
import type { Test } from "./task.ts";
import { type TaskLimit, uncheckedLimits } from "./task-limits.ts";

const MAX_POINTS = 75;

export type Verdict =
  "accepted" | "below-optimum" | "illegal-move" | "time-limit" | "compile-error" | "did-not-start" | BogdanRule;

export interface TestResult {
  test: number;
  about: string;
  n: number;
  k: number;
  verdict: Verdict;
  points: number;
  /** Alin's total, if the game was played to its end. */
  total: number | null;
  guaranteed: number;
  time_ms: number | null;
  first_mistake: Pick<Mistake, "number" | "move" | "best" | "regret"> | null;
  detail: string | null;
  /** The end of what it printed, if it crashed or broke a rule. */
  output: string | null;
}

export interface Grade {
  /** Equal points share a rank. */
  rank: number;
  source: string;
  label: string;
  points: number;
  max_points: number;
  compile_error: string | null;
  /** Why it could not start, although it compiled. */
  start_error: string | null;
  /** The limits that this system could not set. The verdicts may differ where it can. */
  unchecked_limits: TaskLimit[];
  tests: TestResult[];
}

/** A solution's game on one test. The solution is entrant 0, and has the first seat. */
interface Attempt extends Transcript {
  score: number;
  ms: number;
  fault?: FaultRecord;
}

/** A solution with its attempts at the tests, of which it has none if it did not compile or start. */
export interface Submission {
  source: string;
  label: string;
  failure?: CannotStart;
  attempts: Attempt[];
}

const pointsFor = (earned: number, tests: number) => rounded((MAX_POINTS * earned) / tests, 2) ?? 0;

function verdictOfFault(fault: FaultRecord): Verdict {
  if (fault.rule) return fault.rule as BogdanRule;
  if (fault.reason === "illegal") return "illegal-move";
  return ranOutOfMemory(fault) ? "memory-limit" : "runtime-error";
}

function verdictOf(attempt: Attempt, guaranteed: number, limitMs: number): Pick<TestResult, "verdict" | "detail"> {
  const { fault, score, ms } = attempt;
  if (fault && fault.entrant !== 0) throw new HarnessError(`the judge's own player failed: ${fault.detail}`);
  if (fault?.reason === "timeout" || ms > limitMs) {
    return { verdict: "time-limit", detail: `it ran for more than ${durationText(limitMs)}` };
  }
  if (fault) return { verdict: verdictOfFault(fault), detail: fault.detail };
  return { verdict: score >= guaranteed ? "accepted" : "below-optimum", detail: null };
}

export function grade(submission: Submission, tests: Test[], game: RulesGame, limits: Limits): Omit<Grade, "rank"> {
  const { source, label, failure } = submission;
  const isCompiled = failure?.stage !== "does not compile";
  const unplayed = { verdict: isCompiled ? "did-not-start" : "compile-error", detail: null } as const;
  const results = tests.map(({ about, board }, index): TestResult => {
    const [guaranteed] = bestLine(game, board).totals;
    const attempt = submission.attempts.at(index);
    const { verdict, detail } = attempt ? verdictOf(attempt, guaranteed, limits.moveTimeMs) : unplayed;
    const mistake = attempt && firstMistake(game, attempt, 0);
    return {
      test: index + 1,
      about,
      n: board.tickets.length,
      k: board.k,
      verdict,
      points: pointsFor(verdict === "accepted" ? 1 : 0, tests.length),
      total: attempt && !attempt.fault ? attempt.score : null,
      guaranteed,
      time_ms: rounded(attempt?.ms, 1),
      first_mistake: mistake
        ? { number: mistake.number, move: mistake.move, best: mistake.best, regret: mistake.regret }
        : null,
      detail,
      output: attempt?.fault?.output?.trim() || null,
    };
  });
  return {
    source,
    label,
    points: pointsFor(results.filter(({ verdict }) => verdict === "accepted").length, tests.length),
    max_points: MAX_POINTS,
    compile_error: failure && !isCompiled ? failure.detail : null,
    start_error: failure && isCompiled ? failure.detail : null,
    unchecked_limits: uncheckedLimits(limits.memoryBytes),
    tests: results,
  };
}

/** Puts the best first. */
export function rankGrades(grades: Omit<Grade, "rank">[]): Grade[] {
  const sorted = grades.toSorted((a, b) => b.points - a.points);
  return sorted.map((each) => ({ rank: 1 + sorted.findIndex(({ points }) => points === each.points), ...each }));
}
