import { pairElo } from "../../statistics/pairs.ts";
import { rounded } from "../../statistics/rounded.ts";
import { type SequentialTest, type TestState, testState } from "../../statistics/sequential.ts";
import type { Schedule } from "../../store/manifest.ts";
import type { Run } from "../../store/progress.ts";
import { pairCounts } from "./stages.ts";
import type { Standings } from "./standings.ts";

/** The outcome of `compare`, from the first entrant's side. */
export interface Comparison extends SequentialTest, TestState {
  verdict: "stronger" | "not-stronger" | "inconclusive";
  sentence: string;
  /** Whether what `require` asked for was shown; true without it. */
  passed: boolean;
  model: string;
  pairs: number;
  /** Pairs that scored 0, ½, 1, 1½ and 2 points. */
  counts: number[];
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
  los: number | null;
  mean_margin: number | null;
  regrets: (number | null)[];
}

function sentenceFor(
  a: string,
  b: string,
  { elo0, elo1 }: SequentialTest,
  { accepted }: TestState,
  counts: number[],
): string {
  const pairs = counts.reduce((sum, count) => sum + count);
  const after = `after ${pairs.toLocaleString("en")} ${pairs === 1 ? "pair" : "pairs"}`;
  const level = pairs > 0 && counts[2] === pairs ? " Every pair was level." : "";
  if (accepted === "elo1") {
    if (elo0 < 0) return `${a} is not ${-elo0} Elo or more behind ${b}: shown ${after}.${level}`;
    return `${a} is stronger than ${b}${elo0 > 0 ? `, by more than ${elo0} Elo` : ""}: shown ${after}.`;
  }
  if (accepted === "elo0") {
    if (elo1 > 0) return `${a} is not stronger than ${b} by ${elo1} Elo or more: shown ${after}.${level}`;
    return `${a} is weaker than ${b}${elo1 < 0 ? `, by more than ${-elo1} Elo` : ""}: shown ${after}.`;
  }
  return `The test has not decided between ${a} and ${b} ${after}; that needs more boards.${level}`;
}

export function comparisonOf(run: Run, test: NonNullable<Schedule["test"]>, standings: Standings): Comparison {
  const [a, b] = run.manifest.plan.entrants.map(({ label }) => label);
  const counts = pairCounts(run);
  const pairs = counts.reduce((sum, count) => sum + count);
  const state = testState(counts, test);
  if (pairs === 0) Object.assign(state, { llr: 0, accepted: null });
  const { elo, margin, los } = pairElo(counts);
  const { elo0, elo1, alpha, beta } = test;
  // Ruling out a deficit shows no lead, so a test with a negative elo0 never says "stronger".
  const isStronger = state.accepted === "elo1" && elo0 >= 0;
  return {
    verdict: isStronger ? "stronger" : state.accepted === "elo0" ? "not-stronger" : "inconclusive",
    sentence: sentenceFor(a, b, test, state, counts),
    passed: test.require === undefined || state.accepted === "elo1",
    model: "sequential probability ratio test on pairs, logistic Elo",
    ...{ elo0, elo1, alpha, beta, ...state, pairs, counts },
    elo: rounded(elo, 2),
    elo_low: rounded(elo - margin, 2),
    elo_high: rounded(elo + margin, 2),
    los: rounded(los, 6),
    mean_margin: standings.pairings[0]?.mean_margin ?? null,
    regrets: [a, b].map(
      (label) => standings.leaderboard.find(({ strategy }) => strategy === label)?.mean_regret ?? null,
    ),
  };
}
