import type { BatchResult } from "../../core/batch.ts";
import type { BoardLead } from "../../core/board-lead.ts";
import type { Ranking } from "../../core/ranking.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { PlayedDuel } from "../../store/tuning-folder.ts";

const isCandidate = (contestant: number | undefined): contestant is 0 | 1 => contestant === 0 || contestant === 1;

/** Sums up the boards of one duel. */
export class DuelScore {
  private readonly planned: Pick<PlayedDuel, "round" | "points" | "boards">;
  private readonly ranking: Ranking;
  private readonly forfeits: [number, number] = [0, 0];
  private leadSum = 0;
  private leadCount = 0;
  private fault: string | undefined;
  private timedOut: number | undefined;

  constructor(planned: DuelScore["planned"], ranking: Ranking) {
    this.planned = planned;
    this.ranking = ranking;
  }

  /** `leads` are those of the batch's whole boards. */
  add({ from, to, faults, stalled }: BatchResult, leads: BoardLead[], gamesPerBoard: number): void {
    // A timeout ends the duel, and the board on which it came does not count.
    const counted = stalled === undefined ? leads : leads.slice(0, Math.floor((to - from - 1) / gamesPerBoard));
    for (const { lead, forfeits } of counted) {
      this.forfeits[0] += forfeits[0];
      this.forfeits[1] += forfeits[1];
      if (lead === undefined) continue;
      this.leadSum += lead;
      this.leadCount++;
    }
    const own = faults.find(({ entrant }) => isCandidate(entrant));
    if (own) this.fault ??= `${own.reason}: ${own.detail}`;
    if (isCandidate(stalled)) {
      this.timedOut = stalled;
      this.forfeits[stalled]++;
    }
  }

  result(): PlayedDuel {
    let lead = rounded(this.leadSum / this.leadCount, 9);
    // By wins, a candidate that has timed out has lost the whole duel.
    if (this.timedOut !== undefined && !this.ranking.isMean) lead = this.timedOut === 0 ? -1 : 1;
    return { ...this.planned, lead, forfeits: this.forfeits, fault: this.fault };
  }
}
