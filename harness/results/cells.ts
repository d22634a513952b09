// The figures that several tables have in common, worked out from a tally's sums.

import type { GameFacts } from "../core/open-game.ts";
import { ENTRANT, type Tally } from "../core/tally.ts";
import { clusteredMean } from "../statistics/interval.ts";
import { rounded } from "../statistics/rounded.ts";

/** A mean margin and its interval. `sign` is -1 if the sums are from the other side. */
function marginFigures(sums: Float64Array, boards: number, sign: number, decimals: number) {
  const { value, low, high } = clusteredMean(sums, boards) ?? {};
  const figures = sign > 0 ? [value, low, high] : [value, high, low];
  return figures.map((figure) => (figure === undefined ? null : rounded(sign * figure, decimals)));
}

export function marginCells(sums: Float64Array, boards: number, sign = 1) {
  const [mean_margin, margin_low, margin_high] = marginFigures(sums, boards, sign, 3);
  return { mean_margin, margin_low, margin_high };
}

export function adjustedCells(sums: Float64Array, boards: number, sign = 1) {
  const [adjusted_margin, adjusted_low, adjusted_high] = marginFigures(sums, boards, sign, 6);
  return { adjusted_margin, adjusted_low, adjusted_high };
}

/** `sums` are an entrant's, over all boards or over one band. */
export function meanCells(sums: ArrayLike<number>, game: GameFacts) {
  const perGame = (field: number) => sums[field] / sums[ENTRANT.finished];
  return {
    score: rounded(sums[ENTRANT.halfPoints] / 2 / sums[ENTRANT.results], 6),
    mean_score: rounded(perGame(ENTRANT.score), 6),
    mean_regret: game.hasSolver ? rounded(perGame(ENTRANT.regret), 3) : null,
    mean_game_us: game.hasTimes ? rounded(1000 * perGame(ENTRANT.ms), 2) : null,
  };
}

const clamped = (value: number | undefined, most: number) =>
  value === undefined ? undefined : Math.min(Math.max(value, 0), most);

/** The interval of an entrant's share of the points. */
export function shareInterval(sums: ArrayLike<number>, boards: number) {
  const cluster = [
    sums[ENTRANT.halfPoints] / 2,
    sums[ENTRANT.results],
    sums[ENTRANT.halfPointsSquared] / 4,
    sums[ENTRANT.halfPointsByResults] / 2,
    sums[ENTRANT.resultsSquared],
  ];
  const { low, high } = clusteredMean(cluster, boards) ?? {};
  return { score_low: rounded(clamped(low, 1), 6), score_high: rounded(clamped(high, 1), 6) };
}

/** An entrant's mean of its own total, or of its regret, in the games that were finished. */
export function meanPerGame(what: "score" | "regret", sums: ArrayLike<number>, boards: number) {
  const cluster = [
    sums[ENTRANT[what]],
    sums[ENTRANT.finished],
    sums[ENTRANT[`${what}Squared`]],
    sums[ENTRANT[`${what}ByFinished`]],
    sums[ENTRANT.finishedSquared],
  ];
  return clusteredMean(cluster, boards);
}

export function scoreInterval(sums: ArrayLike<number>, boards: number) {
  const { low, high } = meanPerGame("score", sums, boards) ?? {};
  return { mean_score_low: rounded(low, 6), mean_score_high: rounded(high, 6) };
}

/** A bot that has finished games only by never having to move has shown nothing of its play. */
export const showsRegret = (game: GameFacts, total: Tally, entrant: number) =>
  game.hasSolver && total.sections.moves[entrant] > 0;

export function regretInterval(sums: ArrayLike<number>, boards: number, isShown: boolean) {
  const regret = isShown ? meanPerGame("regret", sums, boards) : undefined;
  return { regret_low: rounded(clamped(regret?.low, Infinity), 3), regret_high: rounded(regret?.high, 3) };
}
