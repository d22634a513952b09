// The verdict of a comparison, and the figures behind it.

import { counted, fixed } from "../base/figures.ts";
import type { HeadToHead } from "../core/head-to-head.ts";
import { figureName } from "../core/ranking.ts";
import { type ComparisonTest, headToHeadOf, labelsOf, lineupOf, type Tournament } from "../core/tournament.ts";
import type { Estimate } from "../statistics/interval.ts";
import { rounded } from "../statistics/rounded.ts";
import type { SequentialTest, TestState } from "../statistics/sequential.ts";
import { scaled } from "./merit.ts";
import type { ResultTables } from "./tables.ts";

/** The outcome of `compare`, from the first entrant's side. */
export interface Comparison extends SequentialTest, TestState {
  /** `barely-stronger` means ahead, but by less than `elo1`. */
  verdict: "stronger" | "barely-stronger" | "not-stronger" | "inconclusive";
  sentence: string;
  /** Whether the first is weaker beyond doubt, which is more than the verdict asks. */
  clearly_weaker: boolean;
  /** Whether what `require` asked for was shown. It is true without that. */
  passed: boolean;
  /** Whether the verdict was given because the list of boards had ended. */
  at_end_of_list: boolean;
  model: string;
  pairs: number;
  /** How many pairs scored 0, ½, 1, 1½ and 2 points. */
  counts: number[];
  /** The lead in what counts: Elo, the game's unit, or against common opponents by wins a share of the points. */
  lead: number | null;
  lead_low: number | null;
  lead_high: number | null;
  /** The probability that this lead is above 0. */
  los: number | null;
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
  mean_margin: number | null;
  /** This is there if the game measures luck. */
  adjusted_margin?: number | null;
  regrets: (number | null)[];
}

export interface ComparisonFindings {
  figures: Comparison;
  /** Whether forfeits have left the games with nothing to say of how the two play. */
  isUnchecked: boolean;
  /** Whether the two met each other, and not common opponents. */
  isDirect: boolean;
  /** What the test's bounds are measured in. */
  unit: "Elo" | "normalised Elo";
}

/**
 * This is the chance of falling three standard errors short. It is stricter than usual, since the test stops on a
 * streak.
 */
const CLEARLY = 0.00135;

/**
 * Says why forfeits have left no evidence of how the two play, if that is so. A first entrant that alone forfeits every
 * game has simply lost. But if the second does so, the first has not been tested.
 */
function whyUnchecked(tournament: Tournament, { sums, pairs }: HeadToHead): string | undefined {
  if (pairs === 0) return undefined;
  const [a, b] = labelsOf(tournament.plan);
  const [ofFirst, ofSecond, ofOthers] = sums.forfeits;
  const { games } = lineupOf(tournament);
  const played = pairs * games.length;
  const allGames = counted(played, "game");
  if (Math.min(ofFirst, ofSecond) >= played / 4) {
    return `${a} forfeited ${fixed(ofFirst)} and ${b} ${fixed(ofSecond)} of ${allGames}`;
  }
  if (ofOthers >= played / 2) return `their opponents forfeited ${fixed(ofOthers)} of ${allGames}`;
  const playedBySecond = pairs * games.filter((seats) => seats.includes(1)).length;
  return ofSecond === playedBySecond ? `${b} forfeited every game` : undefined;
}

function verdictOf(
  accepted: TestState["accepted"],
  { elo0, elo1 }: SequentialTest,
  { low }: Estimate,
): Comparison["verdict"] {
  if (accepted === "elo0") return elo1 > 0 && low !== undefined && low > 0 ? "barely-stronger" : "not-stronger";
  // Ruling out a deficit shows no lead, so a test with a negative elo0 never says "stronger".
  return accepted === "elo1" && elo0 >= 0 ? "stronger" : "inconclusive";
}

type Figures = Omit<Comparison, "sentence">;

/** What the interval says beyond the verdict. */
function tendency({ lead_low: low, lead_high: high, pairs }: Figures, a: string): string {
  if (low === null || high === null) return "";
  if (pairs > 0 && low === 0 && high === 0) return " Every pair was level.";
  if (low > 0) return ` So far ${a} is probably ahead.`;
  return high < 0 ? ` So far ${a} is probably behind.` : "";
}

function sentenceOf(tournament: Tournament, match: HeadToHead, figures: Figures, unit: string): string {
  const [a, b] = labelsOf(tournament.plan);
  const { accepted, elo0, elo1, pairs, verdict } = figures;
  const played = counted(pairs, match.isDirect ? "pair" : "board");
  const shown = figures.at_end_of_list
    ? `shown on all ${counted(pairs, "board")} of the list`
    : `shown after ${played}`;
  const by = match.ranking.isMean ? ` in ${figureName(match.ranking.by)}` : "";
  const more = tendency(figures, a);
  if (accepted === null)
    return `The test has not decided between ${a} and ${b} after ${played}; that needs more boards.${more}`;
  if (accepted === "elo1") {
    if (elo0 < 0) return `${a} is not ${-elo0} ${unit} or more behind ${b}${by}: ${shown}.${more}`;
    return `${a} is stronger than ${b}${by}${elo0 > 0 ? `, by more than ${elo0} ${unit}` : ""}: ${shown}.`;
  }
  if (verdict === "barely-stronger")
    return `${a} is ahead of ${b}${by}, but by less than the ${elo1} ${unit} that would matter: ${shown}.`;
  if (elo1 <= 0) return `${a} is weaker than ${b}${by}${elo1 < 0 ? `, by more than ${-elo1} ${unit}` : ""}: ${shown}.`;
  if (figures.clearly_weaker) return `${a} is clearly weaker than ${b}${by}: ${shown}.`;
  return `${a} is not stronger than ${b}${by} by ${elo1} ${unit} or more: ${shown}.${more}`;
}

function modelOf({ isPentanomial, ranking }: HeadToHead): string {
  const mean = ranking.isMean ? figureName(ranking.by) : "share of the points";
  return `sequential probability ratio test on pairs, ${isPentanomial ? "logistic Elo" : `mean ${mean} in normalised Elo`}`;
}

function marginLeads({ isDirect }: HeadToHead, labels: string[], { pairings, leaderboard }: ResultTables) {
  const leadIn = (column: "mean_margin" | "adjusted_margin") => {
    if (isDirect) return pairings[0]?.[column];
    // Two who never meet differ by their margins over the others.
    const [own, other] = labels.map((label) => leaderboard.find(({ strategy }) => strategy === label)?.[column]);
    return own === undefined ? undefined : rounded((own ?? Number.NaN) - (other ?? Number.NaN), 6);
  };
  return { mean_margin: leadIn("mean_margin") ?? null, adjusted_margin: leadIn("adjusted_margin") };
}

/** `elo` is the first entrant's lead by games won, whatever counts. */
export function comparisonOf(
  tournament: Tournament,
  test: ComparisonTest,
  elo: Estimate,
  tables: ResultTables,
): ComparisonFindings {
  const { schedule, plan } = tournament;
  const labels = labelsOf(plan).slice(0, 2);
  const match = headToHeadOf(tournament);
  const { pairs, sums, lead, isDirect, ranking } = match;
  const state = match.state(test);
  const unchecked = whyUnchecked(tournament, match);
  const isAtEnd = state.accepted === null && schedule.coverage !== undefined && pairs === schedule.boards;
  if (isAtEnd) state.accepted = match.acceptedAtEnd(test);
  if (pairs === 0) state.llr = 0;
  if (pairs === 0 || unchecked) state.accepted = null;

  // If the two meet, each margin counts for one and against the other. Their difference is then twice the margin.
  const shown = scaled(lead, isDirect && ranking.isMean && !ranking.isOwn ? 1 / 2 : 1);
  const decimals = match.isPentanomial ? 2 : 6;
  const figures: Figures = {
    verdict: verdictOf(state.accepted, test, lead),
    clearly_weaker: state.accepted === "elo0" && (lead.chanceAbove(0) ?? 1) < CLEARLY,
    passed: test.require === undefined || state.accepted === "elo1",
    at_end_of_list: isAtEnd && state.accepted !== null,
    model: modelOf(match),
    elo0: test.elo0,
    elo1: test.elo1,
    alpha: test.alpha,
    beta: test.beta,
    ...state,
    pairs,
    counts: sums.counts.slice(),
    lead: rounded(shown.value, decimals),
    lead_low: rounded(shown.low, decimals),
    lead_high: rounded(shown.high, decimals),
    los: rounded(lead.chanceAbove(0), 6),
    elo: rounded(elo.value, 2),
    elo_low: rounded(elo.low, 2),
    elo_high: rounded(elo.high, 2),
    ...marginLeads(match, labels, tables),
    regrets: labels.map((label) => tables.leaderboard.find(({ strategy }) => strategy === label)?.mean_regret ?? null),
  };
  const unit = match.isPentanomial ? "Elo" : "normalised Elo";
  const sentence = unchecked
    ? `${labels.join(" and ")} could not be compared: ${unchecked}.`
    : sentenceOf(tournament, match, figures, unit);
  return { figures: { ...figures, sentence }, isUnchecked: unchecked !== undefined, isDirect, unit };
}
