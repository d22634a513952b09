// Fits a Bradley-Terry model to thousands of players. A vector has each player's strength in logits, and after those
// the advantage of moving first. Newton's steps are solved by conjugate gradients, which need no matrix.

import { expectedShare } from "../ratings.ts";
import { dot } from "../vectors.ts";
import type { Design } from "./design.ts";

const MAX_STEPS = 200;
/** Far from the answer a full step can overshoot, so none is longer than this many logits. */
const LONGEST_STEP = 2;
const CLOSE_ENOUGH = 1e-6;

/** The log-likelihood around some strengths. */
export interface Slope {
  gradient: Float64Array;
  /** The curvature that each line adds. */
  weights: Float64Array;
  /** The diagonal of the whole curvature. */
  diagonal: Float64Array;
  /** The advantage has one drawn game between equals as its prior, which adds this. */
  priorWeight: number;
}

function slopeAt({ players, lines }: Design, strengths: Float64Array, weights: Float64Array): Slope {
  const { a, b, start, games, points } = lines;
  const gradient = new Float64Array(players + 1);
  const diagonal = new Float64Array(players + 1);
  const advantage = strengths[players];
  const priorShare = expectedShare(advantage);
  const priorWeight = priorShare * (1 - priorShare);
  gradient[players] = 1 / 2 - priorShare;
  diagonal[players] = priorWeight;
  for (let i = 0; i < lines.length; i++) {
    const share = expectedShare(strengths[a[i]] - strengths[b[i]] + start[i] * advantage);
    const surprise = points[i] - games[i] * share;
    const weight = games[i] * share * (1 - share);
    weights[i] = weight;
    gradient[a[i]] += surprise;
    gradient[b[i]] -= surprise;
    gradient[players] += start[i] * surprise;
    diagonal[a[i]] += weight;
    diagonal[b[i]] += weight;
    diagonal[players] += start[i] * start[i] * weight;
  }
  return { gradient, weights, diagonal, priorWeight };
}

function timesCurvature(
  { players, lines }: Design,
  { weights, priorWeight }: Slope,
  vector: Float64Array,
): Float64Array {
  const { a, b, start } = lines;
  const result = new Float64Array(players + 1);
  const advantage = vector[players];
  let ofAdvantage = priorWeight * advantage;
  for (let i = 0; i < lines.length; i++) {
    const pull = weights[i] * (vector[a[i]] - vector[b[i]] + start[i] * advantage);
    result[a[i]] += pull;
    result[b[i]] -= pull;
    ofAdvantage += start[i] * pull;
  }
  result[players] = ofAdvantage;
  return result;
}

/**
 * Solves curvature × step = gradient, to a thousandth of the gradient. The method is conjugate gradients, with the
 * curvature's diagonal as the preconditioner.
 */
function newtonStep(design: Design, slope: Slope): Float64Array {
  const precondition = (vector: Float64Array) => vector.map((value, i) => value / slope.diagonal[i]);
  const step = new Float64Array(design.players + 1);
  const residual = slope.gradient.slice();
  let direction = precondition(residual);
  let squaredNorm = dot(residual, direction);
  const goal = Math.max(1e-6 * squaredNorm, 1e-18);
  for (let iteration = 0; squaredNorm > goal && iteration < 10 * step.length; iteration++) {
    const product = timesCurvature(design, slope, direction);
    const alpha = squaredNorm / dot(direction, product);
    for (let i = 0; i < step.length; i++) {
      step[i] += alpha * direction[i];
      residual[i] -= alpha * product[i];
    }
    const preconditioned = precondition(residual);
    const beta = dot(residual, preconditioned) / squaredNorm;
    squaredNorm *= beta;
    direction = direction.map((value, i) => preconditioned[i] + beta * value);
  }
  return step;
}

/** The most likely strengths, of which the players' sum to zero. */
export function fitPooledStrengths(
  design: Design,
  start: Float64Array = new Float64Array(design.players + 1),
): { strengths: Float64Array; slope: Slope } {
  const { players, lines } = design;
  const strengths = start.slice();
  const weights = new Float64Array(lines.length);
  for (let steps = 0; ; steps++) {
    const slope = slopeAt(design, strengths, weights);
    const step = newtonStep(design, slope);
    const mean = step.subarray(0, players).reduce((sum, value) => sum + value) / players;
    for (let i = 0; i < players; i++) step[i] -= mean;
    const longest = step.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    if (longest < CLOSE_ENOUGH || steps === MAX_STEPS) return { strengths, slope };
    for (let i = 0; i <= players; i++) strengths[i] += step[i] * Math.min(1, LONGEST_STEP / longest);
  }
}
