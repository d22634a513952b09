// Reads what a tester has printed about one solver on one seed.

import { BY_REFEREE, type Fault } from "../../core/fault.ts";
import type { RefereeSettings } from "../../core/referee-options.ts";
import { matchedScores } from "./read-result.ts";
import { dataFrom, FAILURE_SCORE, linesOf, NUMBER, type RefereeResult } from "./result.ts";
import type { Finished } from "./run-once.ts";

/** Digits may be grouped by commas. */
const SCORE = new RegExp(String.raw`^\s*score\s*[=:]\s*(\d{1,3}(?:,\d{3})+(?:\.\d+)?|${NUMBER})(?![\d,.]*\d)`, "i");
const DATA = /^\s*\[DATA\]\s*(.+?)\s*=\s*(.*?)\s*$/;

function scoreIn(lines: string[], pattern: RegExp | undefined): number | undefined {
  if (pattern) return matchedScores(lines, pattern).at(-1);
  const text = lines.flatMap((line) => SCORE.exec(line)?.[1] ?? []).at(-1);
  return text === undefined ? undefined : Number(text.replaceAll(",", "")) + 0;
}

function whyFailed(score: number | undefined, { best }: RefereeSettings): string | undefined {
  if (score === undefined || !Number.isFinite(score)) return 'the tester printed no line such as "Score = 123"';
  // AtCoder's testers give a wrong answer 0, which would otherwise beat every right one.
  const meansFailure = score === FAILURE_SCORE || (score === 0 && best === "lowest");
  return meansFailure ? `the tester gave it the score ${score}, which means that it failed` : undefined;
}

/** A case that fails is the solver's forfeit, since a tester passes on its solver's crash. */
export function readCase(
  { stdout, stderr, problem, hasTimedOut, ms }: Finished,
  settings: RefereeSettings,
): RefereeResult {
  const printed = linesOf(stdout);
  const errors = linesOf(stderr);
  // A solver's own estimate of its score can only be on the standard error, so the standard output comes first.
  const score = scoreIn(printed, settings.result) ?? scoreIn(errors, settings.result);
  const detail = problem ? `the case failed: ${problem}` : whyFailed(score, settings);
  const fault: Fault | undefined = detail
    ? { reason: hasTimedOut ? "timeout" : "crash", detail, rule: BY_REFEREE }
    : undefined;
  const reports = new Map<string, string>();
  for (const line of [...errors, ...printed]) {
    const [, name, value] = DATA.exec(line) ?? [];
    if (name) reports.set(name, value);
  }
  const data = dataFrom(
    [...reports].map(([name, value]) => ({ name, value })),
    1,
  );
  return { scores: [score ?? 0], faults: [fault], times: [ms], data };
}
