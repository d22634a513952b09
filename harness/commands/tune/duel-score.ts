import type { BatchResult } from "../../core/batch.ts";
import type { BoardLead } from "../../core/board-lead.ts";
import type { Ranking } from "../../core/ranking.ts";
import { addCells } from "../../core/tally.ts";
import { chargedTotal, chargesOf, noExtremes, WORTH, widenExtremes } from "../../core/worth.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { PlayedDuel } from "../../store/tuning-folder.ts";

const isCandidate = (contestant: number | undefined): contestant is 0 | 1 => contestant === 0 || contestant === 1;

/** Sums up the boards of one duel. */
export class DuelScore {
  private readonly planned: Pick<PlayedDuel, "round" | "points" | "boards">;
  private readonly ranking: Ranking;
  private readonly forfeits: [number, number] = [0, 0];
  private readonly leads = new Array<number>(WORTH.fields).fill(0);
  private readonly extremes = noExtremes();
  private fault: string | undefined;

  constructor(planned: DuelScore["planned"], ranking: Ranking) {
    this.planned = planned;
    this.ranking = ranking;
  }

  /** `leads` are those of the batch's whole boards. */
  add({ from, to, faults, stalled }: BatchResult, leads: BoardLead[], gamesPerBoard: number): void {
    const beforeTimeout = stalled === undefined ? leads : leads.slice(0, Math.floor((to - from - 1) / gamesPerBoard));
    for (const { worth, extremes, forfeits } of beforeTimeout) {
      addCells(this.forfeits, forfeits.slice(0, 2));
      addCells(this.leads, worth);
      widenExtremes(this.extremes, extremes);
    }
    const own = faults.find(({ entrant }) => isCandidate(entrant));
    if (own) this.fault ??= `${own.reason}: ${own.detail}`;
    if (isCandidate(stalled)) this.addTimeout(stalled);
  }

  /** A timeout ends the duel, and the candidate has forfeited the whole board on which it came. */
  private addTimeout(side: 0 | 1): void {
    const { leads } = this;
    // The leads are those of the first candidate over the second.
    const sign = side === 0 ? 1 : -1;
    this.forfeits[side]++;
    leads[WORTH.games]++;
    if (this.ranking.isMean) {
      leads[WORTH.forfeited] += sign;
      leads[WORTH.wonByForfeit] -= sign;
    } else {
      leads[WORTH.sum] -= sign;
    }
  }

  /** A forfeit is charged by the most extreme results of the whole tuning so far. The `earlier` duel carries those. */
  result(earlier: PlayedDuel | undefined): PlayedDuel {
    const { leads, extremes } = this;
    widenExtremes(extremes, earlier?.extremes ?? noExtremes());
    const lead = rounded(chargedTotal(leads, chargesOf(extremes)) / leads[WORTH.games], 9) ?? 0;
    return {
      ...this.planned,
      lead,
      forfeits: this.forfeits,
      extremes: this.ranking.isMean ? extremes : undefined,
      fault: this.fault,
    };
  }
}
