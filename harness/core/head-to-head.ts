import { acceptedAtEnd, type Lead, meanAcceptedAtEnd, meanLead, pairLead } from "../statistics/lead.ts";
import {
  type Differences,
  meanTestState,
  type SequentialTest,
  type TestState,
  testState,
} from "../statistics/sequential.ts";
import type { BoardLead } from "./board-lead.ts";
import type { Ranking } from "./ranking.ts";
import { addCells } from "./tally.ts";
import {
  addBoardWorth,
  chargedTotal,
  chargesOf,
  noExtremes,
  WORTH,
  WorthSums,
  widenExtremes,
  worthCells,
} from "./worth.ts";

/** All that a comparison goes by, from the first entrant's side. A pair is the games of one board. */
export interface PairSums {
  /** How many pairs scored 0, ½, 1, 1½ and 2 points. Where the two never meet, a pair is only worse, level or better. */
  counts: number[];
  /** The sums of the pairs' leads, and the range of the results behind them. */
  worth: number[];
  extremes: number[];
  /** The lowest and the highest lead for each mix of forfeits. Which is the largest depends on what a forfeit costs in the end. */
  outermost: { low: number[]; high: number[] }[];
  forfeits: number[];
}

export function noPairs(): PairSums {
  return {
    counts: [0, 0, 0, 0, 0],
    worth: new Array(worthCells(1)).fill(0),
    extremes: noExtremes(),
    outermost: [],
    forfeits: [0, 0, 0],
  };
}

/** The sequential test between two entrants. It adds to the sums that it is given. */
export class HeadToHead {
  readonly sums: PairSums;
  readonly ranking: Ranking;
  /** Whether the two meet each other. Otherwise each plays the same opponents. */
  readonly isDirect: boolean;
  /** Whether the test is on the five outcomes of a pair, in logistic Elo. Otherwise it is on a mean, in normalised Elo. */
  readonly isPentanomial: boolean;

  constructor(isDirect: boolean, ranking: Ranking, sums = noPairs()) {
    this.sums = sums;
    this.ranking = ranking;
    this.isDirect = isDirect;
    this.isPentanomial = isDirect && !ranking.isMean;
  }

  get pairs(): number {
    return this.sums.counts.reduce((sum, count) => sum + count);
  }

  add({ inPoints, worth, extremes, forfeits }: BoardLead): void {
    const { sums } = this;
    sums.counts[2 + 2 * (this.isDirect ? inPoints : Math.sign(inPoints))]++;
    addCells(sums.forfeits, forfeits);
    addBoardWorth(sums.worth, worth);
    widenExtremes(sums.extremes, extremes);
    this.widenOutermost(worth);
  }

  private widenOutermost(lead: number[]): void {
    const { outermost } = this.sums;
    const alike = outermost.find(
      ({ low }) =>
        low[WORTH.forfeited] === lead[WORTH.forfeited] && low[WORTH.wonByForfeit] === lead[WORTH.wonByForfeit],
    );
    if (!alike) outermost.push({ low: lead, high: lead });
    else if (lead[WORTH.sum] < alike.low[WORTH.sum]) alike.low = lead;
    else if (lead[WORTH.sum] > alike.high[WORTH.sum]) alike.high = lead;
  }

  get differences(): Differences {
    const { worth, extremes, outermost } = this.sums;
    const charges = chargesOf(extremes);
    const leads = new WorthSums(worth, 1, charges);
    const sizes = outermost
      .flatMap(({ low, high }) => [low, high])
      .map((lead) => Math.abs(chargedTotal(lead, charges)));
    const largest = Math.max(0, ...sizes);
    return { count: this.pairs, sum: leads.total(0), squares: leads.squares(0), largest };
  }

  state(test: SequentialTest): TestState {
    return this.isPentanomial ? testState(this.sums.counts, test) : meanTestState(this.differences, test);
  }

  /** What the pairs support, if there are to be no more and the test is still open. */
  acceptedAtEnd(test: SequentialTest): TestState["accepted"] {
    return this.isPentanomial ? acceptedAtEnd(this.lead, this.lead, test) : meanAcceptedAtEnd(this.differences, test);
  }

  /** The first entrant's lead: in Elo for the five outcomes, and otherwise in what the ranking counts. */
  get lead(): Lead {
    return this.isPentanomial ? pairLead(this.sums.counts) : meanLead(this.differences);
  }
}
