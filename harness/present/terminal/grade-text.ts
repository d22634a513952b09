import { costText } from "../../base/cost-text.ts";
import { amount, fixed } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import type { JudgeResult } from "../../commands/judge/judge.ts";
import { keyLine } from "../../players/cannot-start.ts";
import type { Grade, TestResult } from "../../players/olympiad/judge.ts";
import { gridOf, terminalGrid } from "../grid.ts";

const words = (verdict: string) => verdict.replaceAll("-", " ");

function mistakeText({ first_mistake: mistake }: TestResult): string {
  if (!mistake) return "";
  const { number, move, best, regret } = mistake;
  const cost = regret === undefined ? "" : `, cost ${costText(regret, "points")}`;
  return `move ${number}: ${move}, best ${best}${cost}`;
}

function uncheckedText({ unchecked_limits: limits }: Grade): string {
  if (limits.length === 0) return "";
  return `These limits were not checked, since this system cannot set them: ${limits.map(words).join(", ")}.`;
}

function gradeText(grade: Grade): string {
  const { source, points, max_points, compile_error, start_error, tests } = grade;
  const score = printable(`${source}: ${amount(points)} / ${max_points} points`);
  if (compile_error !== null) return `compile error\n${printableLines(compile_error)}\n\n${score}`;
  if (start_error !== null) return `did not start\n${printableLines(start_error)}\n\n${score}`;
  const grid = gridOf(tests, [
    { title: "test", cell: ({ test }) => String(test) },
    { title: "N", cell: ({ n }) => String(n) },
    { title: "K", cell: ({ k }) => String(k) },
    { title: "verdict", text: true, cell: ({ verdict }) => words(verdict) },
    { title: "total", cell: ({ total }) => fixed(total) },
    { title: "guaranteed", cell: ({ guaranteed }) => fixed(guaranteed) },
    { title: "time", cell: ({ time_ms }) => `${fixed(time_ms, 1)} ms` },
    tests.some(({ first_mistake }) => first_mistake) && { title: "first mistake", text: true, cell: mistakeText },
  ]);
  const details = [...new Set(tests.flatMap(({ detail }) => detail ?? []))].map((detail) => {
    const numbers = tests.filter((test) => test.detail === detail).map(({ test }) => test);
    return printable(`${numbers.length > 1 ? "Tests" : "Test"} ${numbers.join(", ")}: ${detail}.`);
  });
  return [terminalGrid(grid), details.join("\n"), uncheckedText(grade), score].filter(Boolean).join("\n\n");
}

function rankingText(ranking: Grade[]): string {
  const failures = ({ tests }: Grade) => {
    const verdicts = tests.map(({ verdict }) => verdict).filter((verdict) => verdict !== "accepted");
    return [...new Set(verdicts)].map(
      (kind) => `${verdicts.filter((verdict) => verdict === kind).length} ${words(kind)}`,
    );
  };
  const grid = gridOf(ranking, [
    { title: "#", cell: ({ rank }) => String(rank) },
    { title: "source", text: true, cell: ({ source }) => source },
    { title: "points", cell: ({ points, max_points }) => `${amount(points)} / ${max_points}` },
    { title: "tests lost", text: true, cell: (grade) => failures(grade).join(", ") },
  ]);
  const errors = ranking.flatMap(({ source, compile_error, start_error }) => {
    if (compile_error !== null) return printable(`${source} does not compile: ${keyLine(compile_error)}`);
    return start_error === null ? [] : printable(`${source} did not start: ${keyLine(start_error)}`);
  });
  return [terminalGrid(grid), errors.join("\n"), uncheckedText(ranking[0])].filter(Boolean).join("\n\n");
}

/** Shows a ranking of several submissions, or one submission test by test, and then the files that were written. */
export function judgeText({ ranking, csv, feedback }: JudgeResult, isRanking: boolean): string {
  const paths: string[] = [];
  if (csv) paths.push(`Ranking: ${csv}`);
  if (feedback) paths.push(`Feedback: ${feedback}`);
  const grades = isRanking ? rankingText(ranking) : gradeText(ranking[0]);
  return [grades, paths.map(printable).join("\n")].filter(Boolean).join("\n\n");
}
