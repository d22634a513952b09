import type { RankBy } from "../../../games/game.ts";
import { counted, fixed } from "../../base/figures.ts";
import { FEWEST_BOARDS } from "../../statistics/interval.ts";
import { pairElo } from "../../statistics/pairs.ts";
import { ratingOf } from "../../statistics/ratings.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { SequentialTest, TestState } from "../../statistics/sequential.ts";
import type { Schedule } from "../../store/manifest.ts";
import type { Run } from "../../store/progress.ts";
import { fitRun } from "./fit.ts";
import { eloLead, PairTotals } from "./pair-totals.ts";
import { stagesSoFar } from "./stages.ts";
import type { Standings } from "./standings.ts";
import { totalOf } from "./standings.ts";

/** The outcome of `compare`, from the first entrant's side. */
export interface Comparison extends SequentialTest, TestState {
  verdict: "stronger" | "not-stronger" | "inconclusive";
  sentence: string;
  /** The first is weaker beyond doubt, which is more than the verdict asks. */
  clearly_weaker: boolean;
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
  /** Where luck is removed. */
  adjusted_margin?: number | null;
  regrets: (number | null)[];
}

/** In standard errors. It is stricter than usual, since the test stops on a streak. */
const CLEAR = 3;
const CLEAR_LIKELIHOOD = 0.00135;

export function isClearlyWeaker(totals: PairTotals, rankBy: RankBy): boolean {
  if (totals.pairs < FEWEST_BOARDS) return false;
  const { sum, squares } = rankBy === "wins" ? totals.differences : totals.withForfeits;
  return rankBy === "wins" && !totals.isAtTables
    ? pairElo(totals.counts).los < CLEAR_LIKELIHOOD
    : sum < -CLEAR * Math.sqrt(squares);
}

/** Why the games say nothing of how the two play, if that is so. One who alone forfeits them all has simply lost. */
function whyUnchecked({ forfeits, pairs }: PairTotals, [a, b]: string[], players: number): string | undefined {
  const games = players * pairs;
  if (pairs > 0 && Math.min(...forfeits) >= (games * (players === 2 ? 0.5 : 1)) / 2) {
    return `${a} forfeited ${fixed(forfeits[0])} and ${b} ${fixed(forfeits[1])} of ${counted(2 * pairs * (players > 2 ? players : 1), "game")}`;
  }
  return pairs > 0 && forfeits[1] === games ? `${b} forfeited every game` : undefined;
}

function sentenceFor(
  [a, b]: string[],
  { elo0, elo1 }: SequentialTest,
  totals: PairTotals,
  rankBy: RankBy,
  accepted: TestState["accepted"],
): string {
  const { pairs, counts, differences } = totals;
  const after = `after ${counted(pairs, totals.isAtTables ? "board" : "pair")}`;
  const isLevel = pairs > 0 && counts[2] === pairs && (rankBy === "wins" || differences.largest === 0);
  const level = isLevel ? " Every pair was level." : "";
  const by = rankBy === "wins" ? "" : ` in ${rankBy}`;
  const unit = rankBy === "wins" && !totals.isAtTables ? "Elo" : "normalised Elo";
  if (accepted === "elo1") {
    if (elo0 < 0) return `${a} is not ${-elo0} ${unit} or more behind ${b}${by}: shown ${after}.${level}`;
    return `${a} is stronger than ${b}${by}${elo0 > 0 ? `, by more than ${elo0} ${unit}` : ""}: shown ${after}.`;
  }
  if (accepted === null)
    return `The test has not decided between ${a} and ${b} ${after}; that needs more boards.${level}`;
  if (elo1 <= 0)
    return `${a} is weaker than ${b}${by}${elo1 < 0 ? `, by more than ${-elo1} ${unit}` : ""}: shown ${after}.`;
  if (isClearlyWeaker(totals, rankBy)) return `${a} is clearly weaker than ${b}${by}: shown ${after}.`;
  return `${a} is not stronger than ${b}${by} by ${elo1} ${unit} or more: shown ${after}.${level}`;
}

export function comparisonOf(run: Run, test: NonNullable<Schedule["test"]>, standings: Standings): Comparison {
  const labels = run.manifest.plan.entrants.map(({ label }) => label);
  const [a, b] = labels;
  const { rankBy = "wins" } = run.manifest.schedule;
  const totals = new PairTotals(run.progress.stages[0], run.game.players);
  const { counts, pairs, forfeits } = totals;
  const { byForfeits, ...state } = totals.state(test, rankBy);
  const unchecked = whyUnchecked(totals, labels, run.game.players);
  if (pairs === 0) state.llr = 0;
  if (pairs === 0 || unchecked) state.accepted = null;
  const lead = totals.isAtTables ? ratingOf(fitRun(run, stagesSoFar(run), totalOf(run)), pairs, 0, 1) : eloLead(totals);
  const marginLead = (field: "mean_margin" | "adjusted_margin") => {
    const [own, other] = [a, b].map(
      (label) => standings.leaderboard.find(({ strategy }) => strategy === label)?.[field],
    );
    return totals.isAtTables
      ? own === undefined
        ? own
        : rounded((own ?? Number.NaN) - (other ?? Number.NaN), 6)
      : standings.pairings[0]?.[field];
  };
  const { elo0, elo1, alpha, beta } = test;
  // Ruling out a deficit shows no lead, so a test with a negative elo0 never says "stronger".
  const isStronger = state.accepted === "elo1" && elo0 >= 0;
  const onForfeits = `${a} is ${state.accepted === "elo1" ? "ahead of" : "behind"} ${b} on forfeits, which count before ${rankBy}: ${a} has ${fixed(forfeits[0])} and ${b} ${fixed(forfeits[1])} after ${counted(pairs, "pair")}.`;
  return {
    verdict: isStronger ? "stronger" : state.accepted === "elo0" ? "not-stronger" : "inconclusive",
    sentence: unchecked
      ? `${a} and ${b} could not be compared: ${unchecked}.`
      : byForfeits
        ? onForfeits
        : sentenceFor(labels, test, totals, rankBy, state.accepted),
    clearly_weaker: state.accepted === "elo0" && isClearlyWeaker(totals, rankBy),
    passed: test.require === undefined || state.accepted === "elo1",
    model: `sequential probability ratio test on pairs, ${rankBy === "wins" && !totals.isAtTables ? "logistic Elo" : `mean ${rankBy === "wins" ? "share of the points" : rankBy} in normalised Elo`}`,
    ...{ elo0, elo1, alpha, beta, ...state, pairs, counts },
    elo: rounded(lead.value, 2),
    elo_low: rounded(lead.low, 2),
    elo_high: rounded(lead.high, 2),
    los: lead.low === undefined || totals.isAtTables ? null : rounded(pairElo(counts).los, 6),
    mean_margin: marginLead("mean_margin") ?? null,
    adjusted_margin: marginLead("adjusted_margin"),
    regrets: [a, b].map(
      (label) => standings.leaderboard.find(({ strategy }) => strategy === label)?.mean_regret ?? null,
    ),
  };
}
