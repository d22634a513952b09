import type { Contestant } from "./contestant.ts";
import { BY_REFEREE, GIVEN_UP, ranOutOfTime } from "./fault.ts";
import type { GameRecord, Sink } from "./game-record.ts";

/** An entrant's timeouts in a row: before its first other result, and since its last. */
export interface Streak {
  leading: number;
  trailing: number;
  broken: boolean;
}

const STREAK = { leading: 0, trailing: 1, broken: 2, fields: 3 } as const;

/** Counts timeouts in a row within one batch. */
export class Streaks implements Sink {
  /** Each contestant has three cells. The last cell is 0, or else one more than the contestant who has reached the limit. */
  private readonly cells: Int32Array;
  private readonly limit: number;

  static cellsFor(contestants: number): number {
    return STREAK.fields * contestants + 1;
  }

  constructor(cells: Int32Array, limit: number) {
    this.cells = cells;
    this.limit = limit;
  }

  /** A game that the opponent's forfeit ended counts neither way, or two hanging bots would excuse each other. */
  addGame({ seats, isUnscored }: GameRecord): void {
    for (let i = 0; i < seats.length; i++) {
      const { contestant, fault } = seats[i];
      if (fault) this.count(contestant, ranOutOfTime(fault) && fault.rule !== GIVEN_UP && fault.rule !== BY_REFEREE);
      else if (!isUnscored) this.count(contestant, false);
    }
  }

  private count(contestant: number, timedOut: boolean): void {
    const { cells } = this;
    const at = contestant * STREAK.fields;
    if (!timedOut) {
      cells[at + STREAK.broken] = 1;
      cells[at + STREAK.trailing] = 0;
      return;
    }
    if (!cells[at + STREAK.broken]) cells[at + STREAK.leading]++;
    cells[at + STREAK.trailing]++;
    if (cells[at + STREAK.trailing] === this.limit) cells[cells.length - 1] = contestant + 1;
  }

  /** The contestant who has reached the limit. */
  get stalled(): number | undefined {
    const cell = this.cells[this.cells.length - 1];
    return cell > 0 ? cell - 1 : undefined;
  }

  list(): Streak[] {
    const { cells } = this;
    return Array.from({ length: (cells.length - 1) / STREAK.fields }, (_, contestant) => ({
      leading: cells[contestant * STREAK.fields + STREAK.leading],
      trailing: cells[contestant * STREAK.fields + STREAK.trailing],
      broken: cells[contestant * STREAK.fields + STREAK.broken] !== 0,
    }));
  }
}

/** Follows each entrant's timeouts in a row from one batch to the next. */
export class StreakFollower {
  private readonly counts = new Map<number, number>();

  /** Returns an entrant who has reached the limit. A limit of 0 is never reached. */
  follow(streaks: Streak[], contestants: Contestant[], limit: number): number | undefined {
    let stalled: number | undefined;
    for (const [contestant, { leading, trailing, broken }] of streaks.entries()) {
      const { entrant } = contestants[contestant];
      const joined = (this.counts.get(entrant) ?? 0) + leading;
      this.counts.set(entrant, broken ? trailing : joined);
      if (limit > 0 && joined >= limit) stalled ??= entrant;
    }
    return stalled;
  }
}
