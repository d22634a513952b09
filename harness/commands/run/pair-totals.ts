import type { RankBy } from "../../../games/game.ts";
import { itemSize, Meeting } from "../../core/meeting.ts";
import type { Pair } from "../../core/table.ts";
import { comparePlaces } from "../../core/table.ts";
import { ENTRANT, PAIRING, type Tally } from "../../core/tally.ts";
import type { Estimate } from "../../statistics/interval.ts";
import { FEWEST_BOARDS } from "../../statistics/interval.ts";
import { pairElo } from "../../statistics/pairs.ts";
import type { Differences, SequentialTest, TestState } from "../../statistics/sequential.ts";
import { meanTestState, stateAt, testState } from "../../statistics/sequential.ts";
import type { Run } from "../../store/progress.ts";

/** A lead in forfeits that is this many standard deviations from none, and so at least 11, decides a test on means. */
const CLEAR_FORFEITS = 3.3;

/** All that a comparison goes by, from the first entrant's side. */
export class PairTotals {
  /** Pairs that scored 0, ½, 1, 1½ and 2 points. */
  readonly counts: number[];
  /** Of the pairs without a forfeit. */
  readonly differences: Differences;
  readonly forfeits: number[];
  /** Then a pair is all the games of a board, and wins are a mean like any other. */
  readonly isAtTables: boolean;

  constructor(tally: Tally | undefined, players = 2) {
    this.isAtTables = players > 2;
    const [count = 0, sum = 0, squares = 0] = tally?.sections.differences ?? [];
    this.counts = Array.from(
      tally?.pairing(0, 1).subarray(PAIRING.pairScores, PAIRING.pairScores + 5) ?? [0, 0, 0, 0, 0],
    );
    this.differences = { count, sum, squares, largest: tally?.sections.largest[0] ?? 0 };
    this.forfeits = [0, 1].map((entrant) => tally?.of("entrants", entrant)[ENTRANT.forfeits] ?? 0);
  }

  get pairs(): number {
    return this.counts.reduce((sum, count) => sum + count);
  }

  add(meeting: Pair): void {
    const { differences, forfeits } = this;
    this.counts[meeting.pairScore]++;
    forfeits[0] += meeting.ownForfeits;
    forfeits[1] += meeting.otherForfeits;
    if (!meeting.isWhole) return;
    differences.count++;
    differences.sum += meeting.adjusted;
    differences.squares += meeting.adjusted ** 2;
    differences.largest = Math.max(differences.largest, Math.abs(meeting.adjusted));
  }

  /** With each forfeit as one more pair, lost by the largest margin that there has been. */
  get withForfeits(): Differences {
    const { count, sum, squares, largest } = this.differences;
    const [own, other] = this.forfeits;
    return {
      count: count + own + other,
      sum: sum + (other - own) * largest,
      squares: squares + (own + other) * largest ** 2,
      largest,
    };
  }

  /**
   * In a pair, the two totals and the two regrets differ by just the margin, luck apart, so all means share one test. A mean cannot
   * know what a forfeit hid: as on the leaderboard, forfeits come first, and whoever has more of them shows no lead.
   */
  state(test: SequentialTest, rankBy: RankBy = "wins"): TestState & { byForfeits?: boolean } {
    if (rankBy === "wins")
      return this.isAtTables ? meanTestState(this.differences, test) : testState(this.counts, test);
    const [own, other] = this.forfeits;
    const state = meanTestState(this.withForfeits, test);
    const isClear = Math.abs(own - other) > CLEAR_FORFEITS * Math.sqrt(own + other);
    if (!(isClear || (own > other && state.accepted === "elo1"))) return state;
    return { ...stateAt(own > other ? state.lower : state.upper, test), byForfeits: true };
  }
}

/** How many games make a pair, and how the pair whose figures begin at `at` went. */
export function pairReader({ game, manifest }: Run): { games: number; read(items: Float64Array, at: number): Pair } {
  const { players, measure, rules } = game;
  const meeting = new Meeting(players, measure.best);
  if (players <= 2) return { games: 2, read: (items, at) => meeting.read(items, at, at + itemSize(players)) };
  return {
    games: 2 * players,
    read: (items, at) =>
      comparePlaces(items, at, players, manifest.schedule.rankBy ?? "wins", rules.playsOnAfterFault === true),
  };
}

/** The lead in Elo with its interval, if there are pairs enough for one. */
export function eloLead({ counts, pairs }: PairTotals): Estimate {
  const { elo, margin } = pairElo(counts);
  return pairs < FEWEST_BOARDS ? { value: elo } : { value: elo, low: elo - margin, high: elo + margin };
}
