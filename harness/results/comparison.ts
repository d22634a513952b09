// The verdict of a comparison, and the figures behind it.

import { counted, fixed } from "../base/figures.ts";
import type { HeadToHead } from "../core/head-to-head.ts";
import type { ComparisonTest } from "../core/tournament.ts";
import { type Estimate, FEWEST_BOARDS } from "../statistics/interval.ts";
import { pairElo } from "../statistics/pairs.ts";
import { rounded } from "../statistics/rounded.ts";
import type { SequentialTest, TestState } from "../statistics/sequential.ts";
import type { Field } from "./field.ts";
import type { ResultTables } from "./tables.ts";

/** The outcome of `compare`, from the first entrant's side. */
export interface Comparison extends SequentialTest, TestState {
  verdict: "stronger" | "not-stronger" | "inconclusive";
  sentence: string;
  /** Whether the first is weaker beyond doubt, which is more than the verdict asks. */
  clearly_weaker: boolean;
  /** Whether what `require` asked for was shown. It is true without that. */
  passed: boolean;
  model: string;
  pairs: number;
  /** How many pairs scored 0, ½, 1, 1½ and 2 points. */
  counts: number[];
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
  los: number | null;
  mean_margin: number | null;
  /** This is there if the game measures luck. */
  adjusted_margin?: number | null;
  regrets: (number | null)[];
}

export interface ComparisonFindings {
  figures: Comparison;
  /** Whether forfeits have left the games with nothing to say of how the two play. */
  isUnchecked: boolean;
  /** What the test's bounds are measured in. */
  unit: "Elo" | "normalised Elo";
}

/** In standard errors, and as a likelihood. This is stricter than usual, since the test stops on a streak. */
const CLEAR = 3;
const CLEAR_LIKELIHOOD = 0.00135;

const unitOf = ({ isPentanomial }: HeadToHead) => (isPentanomial ? "Elo" : "normalised Elo");

export function isClearlyWeaker(match: HeadToHead): boolean {
  if (match.pairs < FEWEST_BOARDS) return false;
  if (match.isPentanomial) return pairElo(match.sums.counts).los < CLEAR_LIKELIHOOD;
  const { sum, squares } = match.differences;
  return sum < -CLEAR * Math.sqrt(squares);
}

/** The lead in Elo that the pairs show, with its interval if there are enough of them. */
export function leadInPairs({ sums, pairs }: HeadToHead): Estimate {
  const { elo, margin } = pairElo(sums.counts);
  return pairs < FEWEST_BOARDS ? { value: elo } : { value: elo, low: elo - margin, high: elo + margin };
}

/** Why the games say nothing of how the two play, if that is so. One who alone forfeits them all has simply lost. */
function whyUnchecked({ labels: [a, b], game }: Field, { sums: { forfeits }, pairs }: HeadToHead): string | undefined {
  if (pairs === 0) return undefined;
  const allGames = pairs * game.seating.comparison(3).games.length;
  if (Math.min(...forfeits) >= allGames / 4) {
    return `${a} forfeited ${fixed(forfeits[0])} and ${b} ${fixed(forfeits[1])} of ${counted(allGames, "game")}`;
  }
  return forfeits[1] === pairs * game.players ? `${b} forfeited every game` : undefined;
}

function verdictSentence(
  field: Field,
  match: HeadToHead,
  { elo0, elo1 }: SequentialTest,
  accepted: TestState["accepted"],
): string {
  const { labels, game, ranking } = field;
  const [a, b] = labels;
  const { pairs, sums } = match;
  const after = `after ${counted(pairs, game.seating.kind === "table" ? "board" : "pair")}`;
  const isLevel = pairs > 0 && sums.counts[2] === pairs && (!ranking.isMean || sums.differences.largest === 0);
  const level = isLevel ? " Every pair was level." : "";
  const by = ranking.isMean ? ` in ${ranking.by}` : "";
  const unit = unitOf(match);
  if (accepted === null)
    return `The test has not decided between ${a} and ${b} ${after}; that needs more boards.${level}`;
  if (accepted === "elo1") {
    if (elo0 < 0) return `${a} is not ${-elo0} ${unit} or more behind ${b}${by}: shown ${after}.${level}`;
    return `${a} is stronger than ${b}${by}${elo0 > 0 ? `, by more than ${elo0} ${unit}` : ""}: shown ${after}.`;
  }
  if (elo1 <= 0)
    return `${a} is weaker than ${b}${by}${elo1 < 0 ? `, by more than ${-elo1} ${unit}` : ""}: shown ${after}.`;
  if (isClearlyWeaker(match)) return `${a} is clearly weaker than ${b}${by}: shown ${after}.`;
  return `${a} is not stronger than ${b}${by} by ${elo1} ${unit} or more: shown ${after}.${level}`;
}

function forfeitsSentence(
  { labels: [a, b], ranking }: Field,
  { sums, pairs }: HeadToHead,
  accepted: TestState["accepted"],
): string {
  const counts = `${a} has ${fixed(sums.forfeits[0])} and ${b} ${fixed(sums.forfeits[1])} after ${counted(pairs, "pair")}`;
  return `${a} is ${accepted === "elo1" ? "ahead of" : "behind"} ${b} on forfeits, which count before ${ranking.by}: ${counts}.`;
}

function modelOf({ isPentanomial, ranking }: HeadToHead): string {
  const mean = ranking.isMean ? ranking.by : "share of the points";
  return `sequential probability ratio test on pairs, ${isPentanomial ? "logistic Elo" : `mean ${mean} in normalised Elo`}`;
}

/** At a table the two never meet, so their lead is the difference between their margins over the others. */
function marginLead({ labels, game }: Field, tables: ResultTables, column: "mean_margin" | "adjusted_margin") {
  if (game.seating.kind !== "table") return tables.pairings[0]?.[column];
  const [own, other] = labels.map((label) => tables.leaderboard.find(({ strategy }) => strategy === label)?.[column]);
  return own === undefined ? undefined : rounded((own ?? Number.NaN) - (other ?? Number.NaN), 6);
}

/** `lead` is the first entrant's in Elo. */
export function comparisonOf(
  field: Field,
  match: HeadToHead,
  test: ComparisonTest,
  lead: Estimate,
  tables: ResultTables,
): ComparisonFindings {
  const [a, b] = field.labels;
  const { pairs, sums } = match;
  const { elo0, elo1, alpha, beta } = test;
  const { byForfeits, ...state } = match.state(test);
  const unchecked = whyUnchecked(field, match);
  if (pairs === 0) state.llr = 0;
  if (pairs === 0 || unchecked) state.accepted = null;

  let verdict: Comparison["verdict"] = "inconclusive";
  if (state.accepted === "elo0") verdict = "not-stronger";
  // Ruling out a deficit shows no lead, so a test with a negative elo0 never says "stronger".
  if (state.accepted === "elo1" && elo0 >= 0) verdict = "stronger";

  let sentence = verdictSentence(field, match, test, state.accepted);
  if (byForfeits) sentence = forfeitsSentence(field, match, state.accepted);
  if (unchecked) sentence = `${a} and ${b} could not be compared: ${unchecked}.`;

  const hasLikelihood = lead.low !== undefined && field.game.seating.kind !== "table";
  const figures: Comparison = {
    verdict,
    sentence,
    clearly_weaker: state.accepted === "elo0" && isClearlyWeaker(match),
    passed: test.require === undefined || state.accepted === "elo1",
    model: modelOf(match),
    elo0,
    elo1,
    alpha,
    beta,
    ...state,
    pairs,
    counts: sums.counts.slice(),
    elo: rounded(lead.value, 2),
    elo_low: rounded(lead.low, 2),
    elo_high: rounded(lead.high, 2),
    los: hasLikelihood ? rounded(pairElo(sums.counts).los, 6) : null,
    mean_margin: marginLead(field, tables, "mean_margin") ?? null,
    adjusted_margin: marginLead(field, tables, "adjusted_margin"),
    regrets: [a, b].map((label) => tables.leaderboard.find(({ strategy }) => strategy === label)?.mean_regret ?? null),
  };
  return { figures, isUnchecked: unchecked !== undefined, unit: unitOf(match) };
}
