import type { ReportedData } from "../core/reported-data.ts";
import { ENTRANT, type Tally } from "../core/tally.ts";
import { histogramQuantile } from "../statistics/histogram.ts";
import type { Estimate } from "../statistics/interval.ts";
import { rounded } from "../statistics/rounded.ts";
import { adjustedCells, marginCells, meanCells, regretInterval, scoreInterval, showsRegret } from "./cells.ts";
import type { Field } from "./field.ts";
import { rankedFigure, rankedSign, scaled } from "./merit.ts";
import type { LeaderboardRow } from "./rows.ts";

function resultCells(total: Tally, entrant: number) {
  const sums = { wins: 0, draws: 0, losses: 0 };
  for (let rival = 0; rival < total.shape.entrants; rival++) {
    if (rival === entrant) continue;
    const { wins, draws, losses } = total.results(entrant, rival);
    sums.wins += wins;
    sums.draws += draws;
    sums.losses += losses;
  }
  return sums;
}

/** Someone who plays alone has its scores shown, where others have their margins. */
function soloCells({ game }: Field, total: Tally, entrant: number) {
  const sums = total.of("entrants", entrant);
  const worst = total.sections.worst[entrant] * (game.measure.best === "lowest" ? 1 : -1);
  const hasFinished = sums[ENTRANT.finished] > 0;
  return {
    total_score: hasFinished ? rounded(sums[ENTRANT.score], 6) : null,
    mean_score: meanCells(sums, game).mean_score,
    worst_score: hasFinished ? rounded(worst, 6) : null,
  };
}

function placeCells(total: Tally, entrant: number) {
  const [rankSum, firstPlaces] = total.of("ranks", entrant);
  return { mean_rank: rounded(rankSum / total.of("entrants", entrant)[ENTRANT.games], 3), first_places: firstPlaces };
}

/** The mean score and the mean regret get an interval only where they decide the rank. */
function ownIntervalCells(field: Field, total: Tally, entrant: number) {
  const sums = total.of("entrants", entrant);
  switch (rankedFigure(field)) {
    case "score":
      return { mean_score: meanCells(sums, field.game).mean_score, ...scoreInterval(sums, total.boards) };
    case "regret":
      return regretInterval(sums, total.boards, showsRegret(field.game, total, entrant));
    default:
      return {};
  }
}

function rankedCells(field: Field, worth: Estimate | undefined) {
  const { value, low, high } = worth ? scaled(worth, rankedSign(field)) : {};
  return { ranked_mean: rounded(value, 6), ranked_low: rounded(low, 6), ranked_high: rounded(high, 6) };
}

/** There is a column for each score up to the worst that anyone got. */
function distributionCells({ game }: Field, total: Tally, entrant: number): Record<string, number> {
  const highest = Math.min(Math.max(0, ...total.sections.worst), total.shape.scores - 1);
  const counts = Array.from(total.of("scores", entrant).subarray(1, highest + 1));
  return Object.fromEntries(counts.map((count, i) => [`${game.measure.unit}_${i + 1}`, count]));
}

function dataCells({ names, seatSums }: ReportedData, entrant: number): Record<string, number | null> {
  const means = names.seat.map((name, i) => {
    const [sum, count] = seatSums[i]?.[entrant] ?? [0, 0];
    return [`data_${name}`, rounded(sum / count, 6)];
  });
  return Object.fromEntries(means);
}

/** An entrant's rating in Elo and, where a mean counts, its mean worth. */
export interface Strength {
  rating: Estimate;
  worth: Estimate | undefined;
}

/** An entrant's row, whose rank is yet to be filled in. */
export function leaderboardRow(
  field: Field,
  total: Tally,
  data: ReportedData,
  entrant: number,
  { rating, worth }: Strength,
): LeaderboardRow {
  const { game, labels } = field;
  const { boards, sections } = total;
  const sums = total.of("entrants", entrant);
  const { score, mean_regret, mean_game_us } = meanCells(sums, game);
  const elo = (value: number | undefined) => (sums[ENTRANT.results] > 0 ? rounded(value, 1) : null);
  const moveUs = (share: number) =>
    rounded(1000 * (histogramQuantile(total.of("moveTimes", entrant), share) ?? Number.NaN), 2);
  return {
    rank: 0,
    strategy: labels[entrant],
    games: sums[ENTRANT.games],
    ...resultCells(total, entrant),
    forfeits: sums[ENTRANT.forfeits],
    score,
    elo: elo(rating.value),
    elo_low: elo(rating.low),
    elo_high: elo(rating.high),
    ...(game.seating.kind === "solo"
      ? soloCells(field, total, entrant)
      : marginCells(total.of("margins", entrant), boards)),
    ...(game.hasLuck && adjustedCells(total.of("adjustedMargins", entrant), boards)),
    ...(game.seating.kind === "table" && placeCells(total, entrant)),
    mean_regret: showsRegret(game, total, entrant) ? mean_regret : null,
    perfect_move_rate: game.hasSolver ? rounded(sections.perfectMoves[entrant] / sections.moves[entrant], 6) : null,
    mean_game_us,
    p50_move_us: moveUs(0.5),
    p99_move_us: moveUs(0.99),
    ...ownIntervalCells(field, total, entrant),
    ...(field.ranking.by === "relative" && { mean_relative: rounded(worth?.value, 6) }),
    ...(field.ranking.isMean && rankedCells(field, worth)),
    ...distributionCells(field, total, entrant),
    ...dataCells(data, entrant),
  };
}
