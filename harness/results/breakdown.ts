import type { GameFacts } from "../core/open-game.ts";
import { type Bin, mergeBin, type ReportedData } from "../core/reported-data.ts";
import { ENTRANT, type Tally } from "../core/tally.ts";
import { bandOf, bandsForCounts } from "../statistics/bands.ts";
import { meanCells, regretInterval, scoreInterval, shareInterval, showsRegret } from "./cells.ts";
import type { Field } from "./field.ts";
import type { BreakdownRow } from "./rows.ts";

/** The boards whose trait `by` lies in a range. */
interface Band extends Pick<BreakdownRow, "by" | "low" | "high"> {
  /** An entrant's `ENTRANT` sums on those boards. */
  sumsOf(entrant: number): ArrayLike<number> | undefined;
}

function bandsOfGame({ boards }: GameFacts, total: Tally): Band[] {
  const { ends } = total.sections;
  const all: Band[] = [];
  for (const [by, { bands, isOpenEnded }] of Object.entries(boards.traits)) {
    for (const [i, upperEnd] of bands.entries()) {
      const band = all.length;
      // The tally has the largest negated value of each band, and then its largest value.
      const low = isOpenEnded ? 0 - ends[2 * band] : (bands[i - 1] ?? 0) + 1;
      const high = isOpenEnded ? ends[2 * band + 1] : upperEnd;
      all.push({ by, low, high, sumsOf: (entrant) => total.of("bands", entrant).subarray(band * ENTRANT.fields) });
    }
  }
  return all;
}

function bandsOfBins(by: string, bins: Bin[]): Band[] {
  const upperEnds = bandsForCounts(bins.map(({ high, boards }) => [high, boards]));
  const merged = upperEnds.map((): Bin => ({ low: Infinity, high: -Infinity, boards: 0, sums: {} }));
  for (const bin of bins) mergeBin(merged[bandOf(bin.high, upperEnds)], bin);
  return merged.map(({ low, high, sums }) => ({ by, low, high, sumsOf: (entrant) => sums[entrant] }));
}

/** Each entrant's results in each band of boards, or on all boards if the game has no traits. */
export function breakdownRows({ labels, game }: Field, total: Tally, data: ReportedData): BreakdownRow[] {
  const bands = [...bandsOfGame(game, total), ...data.names.game.flatMap((name, i) => bandsOfBins(name, data.bins[i]))];
  if (bands.length === 0)
    bands.push({ by: "all", low: null, high: null, sumsOf: (entrant) => total.of("entrants", entrant) });
  return labels.flatMap((strategy, entrant) =>
    bands.flatMap(({ by, low, high, sumsOf }) => {
      const sums = sumsOf(entrant);
      if (!sums || sums[ENTRANT.games] === 0) return [];
      const hasRegret = showsRegret(game, total, entrant);
      return {
        strategy,
        by,
        low,
        high,
        games: sums[ENTRANT.games],
        forfeits: sums[ENTRANT.forfeits],
        ...meanCells(sums, { ...game, hasSolver: hasRegret }),
        ...shareInterval(sums, total.boards),
        ...scoreInterval(sums, total.boards),
        ...regretInterval(sums, total.boards, hasRegret),
      };
    }),
  );
}
