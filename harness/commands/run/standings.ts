import { ENTRANT, PAIRING, Tally, tallyShape } from "../../core/tally.ts";
import { histogramQuantile } from "../../statistics/histogram.ts";
import { clusteredMean, type Estimate } from "../../statistics/interval.ts";
import { ratingOf } from "../../statistics/ratings.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { Run } from "../../store/progress.ts";
import { isStored } from "../../store/progress.ts";
import { bracketRows, roundReached } from "./bracket-rows.ts";
import { fitRun } from "./fit.ts";
import { eloLead, PairTotals } from "./pair-totals.ts";
import { byRank, rankedMean } from "./ranking.ts";
import { readReported } from "./referee-data.ts";
import type { BracketRow, BreakdownRow, LeaderboardRow, PairingRow } from "./rows.ts";
import { stagesSoFar } from "./stages.ts";

export interface Standings {
  leaderboard: LeaderboardRow[];
  pairings: PairingRow[];
  breakdown: BreakdownRow[];
  bracket?: BracketRow[];
}

/** A mean margin and its interval, from the other side if `sign` is negative. */
function marginFigures(sums: Float64Array, boards: number, sign: number, decimals: number) {
  const { value, low, high } = clusteredMean(sums, boards) ?? {};
  return (sign > 0 ? [value, low, high] : [value, high, low]).map((figure) =>
    rounded(figure && sign * figure, decimals),
  );
}

function marginCells(sums: Float64Array, { boards }: Tally, sign = 1) {
  const [mean_margin, margin_low, margin_high] = marginFigures(sums, boards, sign, 3);
  return { mean_margin, margin_low, margin_high };
}

function adjustedCells(sums: Float64Array, { boards, shape }: Tally, sign = 1) {
  if (!shape.hasLuck) return {};
  const [adjusted_margin, adjusted_low, adjusted_high] = marginFigures(sums, boards, sign, 6);
  return { adjusted_margin, adjusted_low, adjusted_high };
}

function pairingRows(tally: Tally, labels: string[]): PairingRow[] {
  return labels.flatMap((strategy, a) =>
    labels.flatMap((opponent, b) => {
      if (a === b) return [];
      const sums = tally.pairing(Math.min(a, b), Math.max(a, b));
      if (sums[PAIRING.losses] + sums[PAIRING.draws] + sums[PAIRING.wins] === 0) return [];
      const [losses, draws, wins] = a < b ? sums : [sums[PAIRING.wins], sums[PAIRING.draws], sums[PAIRING.losses]];
      const [plain, adjusted] = [false, true].map((which) =>
        tally.pairingMargins(Math.min(a, b), Math.max(a, b), which),
      );
      const margin = {
        ...marginCells(plain, tally, Math.sign(b - a)),
        ...adjustedCells(adjusted, tally, Math.sign(b - a)),
      };
      return [{ strategy, opponent, games: wins + draws + losses, wins, draws, losses, ...margin }];
    }),
  );
}

/** The two ratings of a comparison are its lead, so that both have the same interval. */
function halvesOf({ value, low, high }: Estimate): Estimate[] {
  const half = (elo: number | undefined, sign: number) =>
    elo === undefined || low === high ? undefined : (sign * elo) / 2;
  return [
    { value: value / 2, low: half(low, 1), high: half(high, 1) },
    { value: -value / 2, low: half(high, -1), high: half(low, -1) },
  ];
}

/** The figures that the leaderboard and the breakdown share. */
function means(run: Run, sums: Float64Array) {
  const perGame = (field: number) => sums[field] / sums[ENTRANT.finished];
  return {
    score: rounded(sums[ENTRANT.halfPoints] / 2 / sums[ENTRANT.results], 6),
    mean_score: rounded(perGame(ENTRANT.score), 6),
    mean_regret: run.game.solve ? rounded(perGame(ENTRANT.regret), 3) : null,
    mean_game_us: run.game.reported ? null : rounded(1000 * perGame(ENTRANT.ms), 2),
  };
}

function intervalCells({ game }: Run, total: Tally, entrant: number, band?: number) {
  const [points, score, regret] = (["points", "score", "regret"] as const).map((what) =>
    what === "regret" && !game.solve ? undefined : total.mean(what, entrant, band),
  );
  const clamped = (value: number | undefined, most: number) => value && Math.min(Math.max(value, 0), most);
  return {
    points: { score_low: rounded(clamped(points?.low, 1), 6), score_high: rounded(clamped(points?.high, 1), 6) },
    score: { mean_score_low: rounded(score?.low, 6), mean_score_high: rounded(score?.high, 6) },
    regret: { regret_low: rounded(clamped(regret?.low, Infinity), 3), regret_high: rounded(regret?.high, 3) },
  };
}

/** A column for each score up to the worst that anyone got. */
function distributionCells({ game }: Run, total: Tally, entrant: number): Record<string, number> {
  const highest = Math.min(Math.max(0, ...total.sections.worst), total.shape.scores - 1);
  const counts = Array.from(total.of("scores", entrant).subarray(1, highest + 1));
  return Object.fromEntries(counts.map((count, i) => [`${game.measure.unit}_${i + 1}`, count]));
}

function leaderboardRow(
  run: Run,
  total: Tally,
  entrant: number,
  rating: Estimate,
  pairings: PairingRow[],
): LeaderboardRow {
  const { game } = run;
  const strategy = run.manifest.plan.entrants[entrant].label;
  const sums = total.of("entrants", entrant);
  const own = pairings.filter((row) => row.strategy === strategy);
  const count = (result: "wins" | "draws" | "losses") => own.reduce((sum, row) => sum + row[result], 0);
  const elo = (value: number | undefined) => (own.length > 0 ? rounded(value, 1) : null);
  const moveUs = (share: number) =>
    rounded(1000 * (histogramQuantile(total.of("moveTimes", entrant), share) ?? Number.NaN), 2);
  const { score, mean_score, mean_regret, mean_game_us } = means(run, sums);
  const worst = (game.measure.best === "lowest" ? 1 : -1) * total.sections.worst[entrant];
  const ranked = rankedMean(run);
  const ifAnyFinished = (value: number) => (sums[ENTRANT.finished] > 0 ? rounded(value, 6) : null);
  return {
    rank: 0,
    strategy,
    games: sums[ENTRANT.games],
    wins: count("wins"),
    draws: count("draws"),
    losses: count("losses"),
    forfeits: sums[ENTRANT.forfeits],
    score,
    elo: elo(rating.value),
    elo_low: elo(rating.low),
    elo_high: elo(rating.high),
    ...(game.players > 1
      ? marginCells(total.of("margins", entrant), total)
      : { total_score: ifAnyFinished(sums[ENTRANT.score]), mean_score, worst_score: ifAnyFinished(worst) }),
    ...adjustedCells(total.of("adjusted", entrant), total),
    ...(total.shape.hasTables && {
      mean_rank: rounded(total.of("ranks", entrant)[0] / sums[ENTRANT.games], 3),
      first_places: total.of("ranks", entrant)[1],
    }),
    mean_regret,
    perfect_move_rate: game.solve
      ? rounded(total.sections.perfectMoves[entrant] / total.sections.moves[entrant], 6)
      : null,
    mean_game_us,
    p50_move_us: moveUs(0.5),
    p99_move_us: moveUs(0.99),
    ...(ranked === "score" && { mean_score, ...intervalCells(run, total, entrant).score }),
    ...(ranked === "regret" && intervalCells(run, total, entrant).regret),
    ...distributionCells(run, total, entrant),
  };
}

function breakdownRows(run: Run, total: Tally, labels: string[]): BreakdownRow[] {
  const bands = Object.entries(run.game.boards.traits)
    .flatMap(([by, { bands, isOpenEnded }]) =>
      bands.map((high, i) => ({ by, low: (bands[i - 1] ?? 0) + 1, high, isOpenEnded })),
    )
    .map(({ isOpenEnded, ...range }, band) =>
      isOpenEnded
        ? { ...range, low: 0 - total.sections.ends[2 * band], high: total.sections.ends[2 * band + 1] }
        : range,
    );
  const rows = labels.flatMap((strategy, entrant) => {
    const row = (range: Pick<BreakdownRow, "by" | "low" | "high">, band?: number): BreakdownRow => {
      const sums = total.sumsOf(entrant, band);
      const { points, score, regret } = intervalCells(run, total, entrant, band);
      const counts = { games: sums[ENTRANT.games], forfeits: sums[ENTRANT.forfeits] };
      return { strategy, ...range, ...counts, ...means(run, sums), ...points, ...score, ...regret };
    };
    return bands.length === 0 ? [row({ by: "all", low: null, high: null })] : bands.map(row);
  });
  return rows.filter(({ games }) => games > 0);
}

export function totalOf(run: Run): Tally {
  return stagesSoFar(run).reduce(
    (sum, stage) => sum.add(stage.cells),
    new Tally(tallyShape(run.manifest.plan.entrants.length, run.game)),
  );
}

/** Every table of a run, from its tallies alone, but for what a referee program reports. A league gives its own ratings. */
export function standingsOf(run: Run, given?: Estimate[]): Standings {
  const labels = run.manifest.plan.entrants.map(({ label }) => label);
  const stages = stagesSoFar(run);
  const total = totalOf(run);
  const pairings = pairingRows(total, labels);
  const fitted =
    given || (run.manifest.schedule.test && run.game.players <= 2) ? undefined : fitRun(run, stages, total);
  const ratings =
    given ??
    (fitted
      ? labels.map((_, entrant) => ratingOf(fitted, stages[0]?.boards ?? 0, entrant))
      : halvesOf(eloLead(new PairTotals(stages[0]))));
  const bracket = run.manifest.schedule.format === "knockout" ? bracketRows(run, labels) : undefined;
  const reported = run.game.reported && isStored(run) ? readReported(run) : undefined;
  const rows = ratings.map((rating, entrant) => ({
    ...leaderboardRow(run, total, entrant, rating, pairings),
    ...reported?.means[entrant],
    ...(bracket && { round_reached: roundReached(bracket, labels[entrant], labels.length) }),
  }));
  rows.sort(byRank(run));
  const leaderboard = rows.map((row, place) => ({ ...row, rank: place + 1 }));
  return {
    leaderboard,
    pairings,
    breakdown: breakdownRows(reported ? { ...run, game: reported.game } : run, reported?.tally ?? total, labels),
    bracket,
  };
}
