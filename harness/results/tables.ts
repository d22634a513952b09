// Labels, a tally and ratings give the leaderboard, the pairings and the breakdown, whatever was played to get them.

import type { Fault } from "../core/fault.ts";
import type { Ledger } from "../core/ledger.ts";
import type { ReportedData } from "../core/reported-data.ts";
import { ENTRANT, type Tally } from "../core/tally.ts";
import { breakdownRows } from "./breakdown.ts";
import { adjustedCells, marginCells } from "./cells.ts";
import type { Field } from "./field.ts";
import { leaderboardRow, type Strength } from "./leaderboard.ts";
import { ranked, rankKeys } from "./merit.ts";
import type { BracketRow, BreakdownRow, LeaderboardRow, PairingRow } from "./rows.ts";

export interface ResultTables {
  leaderboard: LeaderboardRow[];
  pairings: PairingRow[];
  breakdown: BreakdownRow[];
  bracket?: BracketRow[];
}

export interface Evidence {
  total: Tally;
  strengths: Strength[];
  reportedData: ReportedData;
  /** In a knockout, the round that each entrant has reached. */
  roundsReached?: number[];
  /** Whether only the first two compete, and the others are there to be played against. */
  hasOpponents?: boolean;
}

function pairingRows({ labels, game }: Field, total: Tally): PairingRow[] {
  return labels.flatMap((strategy, a) =>
    labels.flatMap((opponent, b) => {
      if (a === b) return [];
      const { games, wins, draws, losses } = total.results(a, b);
      if (games === 0) return [];
      const sign = Math.sign(b - a);
      return {
        strategy,
        opponent,
        games,
        wins,
        draws,
        losses,
        ...marginCells(total.between("pairingMargins", a, b), total.boards, sign),
        ...(game.hasLuck && adjustedCells(total.between("adjustedPairingMargins", a, b), total.boards, sign)),
      };
    }),
  );
}

export function tablesOf(
  field: Field,
  { total, strengths, reportedData, roundsReached, hasOpponents }: Evidence,
): ResultTables {
  const rows = strengths.map((strength, entrant) => ({
    ...leaderboardRow(field, total, reportedData, entrant, strength),
    ...(roundsReached && { round_reached: roundsReached[entrant] }),
  }));
  const competes = ({ strategy }: LeaderboardRow) => Number(!hasOpponents || field.labels.indexOf(strategy) < 2);
  return {
    leaderboard: ranked(rows, [competes, ...rankKeys(field)]),
    pairings: pairingRows(field, total),
    breakdown: breakdownRows(field, total, reportedData),
  };
}

/** An entrant's first fault. */
export interface FirstFault {
  strategy: string;
  /** How many games it has forfeited in all. */
  count: number;
  game: number;
  reason: Fault["reason"];
  detail: string;
}

export function firstFaultsOf({ labels }: Field, { firstFaults }: Ledger, total: Tally): FirstFault[] {
  return firstFaults.map(({ entrant, game, reason, detail }) => ({
    strategy: labels[entrant],
    count: total.of("entrants", entrant)[ENTRANT.forfeits],
    game,
    reason,
    detail,
  }));
}
