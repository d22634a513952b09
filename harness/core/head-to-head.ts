import type { Differences, SequentialTest, TestState } from "../statistics/sequential.ts";
import { meanTestState, stateAt, testState } from "../statistics/sequential.ts";
import type { BoardLead } from "./board-lead.ts";
import type { Ranking } from "./ranking.ts";
import type { Seating } from "./seating.ts";

/** A lead in forfeits of this many standard deviations, and so of at least 11, decides a test on means. */
const CLEAR_FORFEITS = 3.3;

/** All that a comparison goes by, from the first entrant's side. A pair is the games of one board. */
export interface PairSums {
  /** How many pairs scored 0, ½, 1, 1½ and 2 points. At a table a pair is only worse, level or better. */
  counts: number[];
  /** The leads of those pairs that have one. */
  differences: Differences;
  forfeits: number[];
}

export function noPairs(): PairSums {
  return { counts: [0, 0, 0, 0, 0], differences: { count: 0, sum: 0, squares: 0, largest: 0 }, forfeits: [0, 0] };
}

/** The sequential test between two entrants. It adds to the sums that it is given. */
export class HeadToHead {
  readonly sums: PairSums;
  readonly ranking: Ranking;
  /** Whether the test is on the five outcomes of a pair, in logistic Elo. Otherwise it is on a mean, in normalised Elo. */
  readonly isPentanomial: boolean;
  private readonly isAtTables: boolean;

  constructor(seating: Seating, ranking: Ranking, sums = noPairs()) {
    this.sums = sums;
    this.ranking = ranking;
    this.isAtTables = seating.kind === "table";
    this.isPentanomial = !ranking.isMean && !this.isAtTables;
  }

  get pairs(): number {
    return this.sums.counts.reduce((sum, count) => sum + count);
  }

  add({ inPoints, lead, forfeits }: BoardLead): void {
    const { sums } = this;
    sums.counts[2 + 2 * (this.isAtTables ? Math.sign(inPoints) : inPoints)]++;
    sums.forfeits[0] += forfeits[0];
    sums.forfeits[1] += forfeits[1];
    if (lead === undefined) return;
    const { differences } = sums;
    differences.count++;
    differences.sum += lead;
    differences.squares += lead ** 2;
    differences.largest = Math.max(differences.largest, Math.abs(lead));
  }

  /** The leads that the test goes by. By a mean, each forfeit is one more pair, lost by the largest lead that there has been. */
  get differences(): Differences {
    const { differences, forfeits } = this.sums;
    if (!this.ranking.isMean) return differences;
    const { count, sum, squares, largest } = differences;
    const [own, other] = forfeits;
    return {
      count: count + own + other,
      sum: sum + (other - own) * largest,
      squares: squares + (own + other) * largest ** 2,
      largest,
    };
  }

  /** A mean cannot know what a forfeit hid, so whoever has more forfeits shows no lead. */
  state(test: SequentialTest): TestState & { byForfeits?: boolean } {
    if (this.isPentanomial) return testState(this.sums.counts, test);
    const state = meanTestState(this.differences, test);
    if (!this.ranking.isMean) return state;
    const [own, other] = this.sums.forfeits;
    const isClear = Math.abs(own - other) > CLEAR_FORFEITS * Math.sqrt(own + other);
    if (!(isClear || (own > other && state.accepted === "elo1"))) return state;
    return { ...stateAt(own > other ? state.lower : state.upper, test), byForfeits: true };
  }
}
