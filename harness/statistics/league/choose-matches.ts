import { inverseOf } from "../cholesky.ts";
import { ELO_PER_LOGIT, expectedShare, sandwich, varianceOfLead } from "../ratings.ts";
import type { LeagueRatings } from "./ratings.ts";
import { doubtsOf, PLACED_BOARDS } from "./ratings.ts";

/** Before it has played, a version may be anywhere within about this many Elo of the others. */
const UNKNOWN_ELO = 300;

export interface MatchRequest {
  /** The versions that may play. */
  among: number[];
  /** How many versions a match has. */
  size: number;
  count: number;
  boardsEach: number;
  /** Only by wins, where a lopsided match tells less: the share of the points that one has had against another. */
  shareOf?(a: number, b: number): number;
  /** Whether these, in ascending order, have a board left after `times` more matches. */
  canMeet(versions: number[], times: number): boolean;
}

/** The ideal covariance, scaled to the noise that the games have shown, and with what is known before any game. */
function working(
  { covariance, idealCovariance, boards, eloPerUnit }: LeagueRatings,
  among: number[],
): { spread: Float64Array[]; scale: number } {
  const placed = among.filter((version) => boards[version] >= PLACED_BOARDS);
  const sum = (matrix: Float64Array[]) =>
    placed.reduce((total, version) => total + varianceOfLead(matrix, placed[0], version), 0);
  const scale = Math.max(sum(covariance) / sum(idealCovariance) || 1, 0.01);
  const precision = inverseOf(idealCovariance).map((row, i) =>
    row.map((cell, j) => cell / scale + (i === j ? (eloPerUnit / UNKNOWN_ELO) ** 2 : 0)),
  );
  return { spread: inverseOf(precision), scale };
}

/**
 * The matches that would most reduce the doubt about the order, one after another, each allowing for those before it.
 * A match teaches about everyone whose rating hangs on its players', so the best one need not be between the leaders.
 */
export function chooseMatches(
  ratings: LeagueRatings,
  { among, size, count, boardsEach, shareOf, canMeet }: MatchRequest,
): number[][] {
  const { values, eloPerUnit, boards } = ratings;
  let { spread, scale } = working(ratings, among);
  const doubts = doubtsOf(ratings, spread, among);
  const noiseOf = (a: number, b: number) => {
    // Ratings can take a pairing for closer than it is, and would then ask for it without end.
    const shares = shareOf ? [expectedShare((values[a] - values[b]) / ELO_PER_LOGIT), shareOf(a, b)] : [0.5];
    const told = Math.min(...shares.map((share) => share * (1 - share)));
    return (scale * (ELO_PER_LOGIT / eloPerUnit) ** 2) / (2 * boardsEach * told);
  };
  let worth = sandwich(spread, doubts);
  const played = boards.slice();
  const matches: number[][] = [];
  const isOpen = (versions: number[]) => {
    const sorted = versions.toSorted((a, b) => a - b);
    return canMeet(sorted, matches.filter((match) => match.join() === sorted.join()).length);
  };

  function learnFrom(a: number, b: number): void {
    const told = spread[a].map((cell, i) => cell - spread[b][i]);
    const doubt = varianceOfLead(spread, a, b) + noiseOf(a, b);
    const echo = worth[a].map((cell, i) => cell - worth[b][i]);
    const own = varianceOfLead(worth, a, b);
    worth = worth.map((row, i) =>
      row.map((cell, j) => cell - (told[i] * echo[j] + echo[i] * told[j] - (told[i] * told[j] * own) / doubt) / doubt),
    );
    spread = spread.map((row, i) => row.map((cell, j) => cell - (told[i] * told[j]) / doubt));
  }

  while (matches.length < count) {
    const gain = (a: number, b: number) => varianceOfLead(worth, a, b) / (varianceOfLead(spread, a, b) + noiseOf(a, b));
    const newcomers = among.filter((version) => played[version] < PLACED_BOARDS);
    const pairs = among.flatMap((a, i) =>
      among
        .slice(i + 1)
        .map((b) => ({ a, b, isNew: newcomers.includes(a) || newcomers.includes(b), gain: gain(a, b) })),
    );
    const filled = ({ a, b }: { a: number; b: number }) => {
      const table = [a, b];
      while (table.length < size) {
        const fit = (version: number) => table.reduce((sum, other) => sum + gain(version, other), 0);
        table.push(
          among
            .filter((version) => !table.includes(version))
            .reduce((best, version) => (fit(version) > fit(best) ? version : best)),
        );
      }
      return table.sort((one, other) => one - other);
    };
    const best = pairs
      .sort((one, other) => Number(other.isNew) - Number(one.isNew) || other.gain - one.gain)
      .find((pair) => isOpen(filled(pair)));
    if (!best) break;
    const match = filled(best);
    for (const [i, a] of match.entries()) {
      played[a] += boardsEach;
      for (const b of match.slice(i + 1)) learnFrom(a, b);
    }
    matches.push(match);
  }
  return matches;
}
