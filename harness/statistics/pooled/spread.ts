// How far pooled ratings may be off. This is the sandwich estimate that a run uses too: the noise of the points is
// measured from sample to sample, so it holds however the games of one sample depend on each other.

import { expectedShare } from "../ratings.ts";
import type { Design } from "./design.ts";
import { type GamePool, unpacked } from "./game-pool.ts";
import { emptyTriangle, invertLarge, type Triangle } from "./large-matrix.ts";
import type { Slope } from "./strengths.ts";

/** Adds the weight of one line, which ties two players and the advantage together. */
function addLine(matrix: Triangle, { lines, players }: Design, line: number, weight: number): void {
  const a = lines.a[line];
  const b = lines.b[line];
  const start = lines.start[line];
  matrix[a][a] += weight;
  matrix[b][b] += weight;
  matrix[b][a] -= weight;
  matrix[players][a] += start * weight;
  matrix[players][b] -= start * weight;
  matrix[players][players] += start * start * weight;
}

/** Inverts the curvature of the log-likelihood, which tells how the strengths respond to a change in the points. */
export function responseOf(design: Design, { weights, priorWeight }: Slope): Float64Array[] {
  const { players, lines } = design;
  const curvature = emptyTriangle(players + 1);
  // Only differences are determined, and a constant in every cell pins the players' sum.
  for (const row of curvature.slice(0, players)) row.fill(1);
  curvature[players][players] = priorWeight;
  for (let line = 0; line < lines.length; line++) addLine(curvature, design, line, weights[line]);
  return invertLarge(curvature);
}

export interface Noise {
  /** The covariance of the players' total points, and of those of whoever began. */
  covariance: Triangle;
  samples: number;
  /** In how many samples each player took part. The last entry is for the games that have seats. */
  samplesOf: Int32Array;
}

/** Sums up the products of each sample's surprises, which are its points less those that the strengths expect. */
function sumSurprises(pool: GamePool, group: number[], design: Design, strengths: Float64Array) {
  const { players } = design;
  const placeOf = new Int32Array(pool.names.length).fill(-1);
  for (const [place, player] of group.entries()) placeOf[player] = place;
  const noise: Noise = { covariance: emptyTriangle(players + 1), samples: 0, samplesOf: new Int32Array(players + 1) };
  const totals = new Float64Array(players + 1);
  const surprises = new Float64Array(players + 1);
  const lastSample = new Int32Array(players + 1).fill(-1);
  // The first `count` entries are the places that the present sample has touched, and their surprises.
  const touched = new Int32Array(players + 1);
  const inOrder = new Float64Array(players + 1);
  let count = 0;

  function note(place: number, surprise: number): void {
    if (lastSample[place] !== noise.samples) {
      lastSample[place] = noise.samples;
      surprises[place] = 0;
      touched[count++] = place;
    }
    surprises[place] += surprise;
  }

  pool.samples.forEach((games) => {
    count = 0;
    for (const game of games) {
      const { a, b, start, halfPoints } = unpacked(game);
      if (placeOf[a] < 0) continue;
      const side = design.seats === "fitted" ? start : 0;
      const lead = strengths[placeOf[a]] - strengths[placeOf[b]] + side * strengths[players];
      const surprise = halfPoints / 2 - expectedShare(lead);
      note(placeOf[a], surprise);
      note(placeOf[b], -surprise);
      if (side !== 0) note(players, side * surprise);
    }
    // A single game has touched its places in ascending order already.
    if (games.length > 1) touched.subarray(0, count).sort();
    for (let i = 0; i < count; i++) {
      const row = noise.covariance[touched[i]];
      const surprise = surprises[touched[i]];
      inOrder[i] = surprise;
      for (let j = 0; j <= i; j++) row[touched[j]] += surprise * inOrder[j];
      totals[touched[i]] += surprise;
      noise.samplesOf[touched[i]]++;
    }
    if (count > 0) noise.samples++;
  });
  return { noise, totals };
}

export function noiseOf(pool: GamePool, group: number[], design: Design, strengths: Float64Array): Noise {
  const { noise, totals } = sumSurprises(pool, group, design, strengths);
  const { covariance, samples } = noise;
  const correction = samples / Math.max(1, samples - 1);
  for (const [i, row] of covariance.entries()) {
    for (let j = 0; j <= i; j++) row[j] = (row[j] - (totals[i] * totals[j]) / samples) * correction;
  }
  // The prior's games are as uncertain as real ones. Without that, a clean sweep would look exact.
  const { lines, firstOfPrior, players } = design;
  for (let line = firstOfPrior; line < lines.length; line++) addLine(covariance, design, line, lines.games[line] / 4);
  covariance[players][players] += 1 / 4;
  return noise;
}
