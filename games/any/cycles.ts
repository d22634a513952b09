// Finds the values of positions that lead to each other, which a depth-first search alone cannot do.

/** Values that differ by less are taken to be equal. It is relative, for values above 1. */
export const PRECISION = 1e-9;
/** The distance of a position from which best play never ends. */
const ENDLESS = 2 ** 29;
/** Sweeps stop at a change this small, which leaves a far larger error only where a cycle is very rarely left. */
const SETTLED = 1e-13;
const MAX_SWEEPS = 1_000_000;
const MAX_RESETS = 100;
const MAX_JUMPS = 20;
const WORK_BETWEEN_PAUSES = 500_000;

/** A position whose value is not known yet. */
export class OpenPosition {
  /** 1 if its mover wants the value high, -1 if low, and 0 for chance. */
  readonly sign: number;
  /**
   * An exit is a move or an outcome that leads to a known value. For a mover, this is the value of the best exit. For
   * chance, it is the sum of their values times their probabilities.
   */
  exit: number;
  /** The least `distance` after an exit. For a mover, only the best exits count. */
  exitDistance = ENDLESS;
  /** The open positions that it leads to and, for chance, their probabilities. */
  inner: OpenPosition[] | undefined;
  weights: number[] | undefined;
  value = 0.5;
  /** How much the last sweep changed the value. */
  change = 0.5;
  /** This falls with every best move within a cycle, so that a player who is ahead gets to the end. */
  distance = 0;

  constructor(sign: number) {
    this.sign = sign;
    this.exit = sign === 0 ? 0 : -sign * Infinity;
  }

  addExit(value: number, distance: number, probability: number): void {
    const lead = this.sign * (value - this.exit);
    if (this.sign === 0) this.exit += probability * value;
    else if (lead > 0) this.exit = value;
    const slack = slackAt(value);
    if (lead > slack) this.exitDistance = ENDLESS;
    if (!(lead < -slack)) this.exitDistance = Math.min(this.exitDistance, distance, ENDLESS / 2);
  }

  addInner(next: OpenPosition, probability: number): void {
    this.inner ??= [];
    this.inner.push(next);
    if (this.sign !== 0) return;
    this.weights ??= [];
    this.weights.push(probability);
  }
}

const slackAt = (value: number) => PRECISION * Math.max(1, Math.abs(value));
const NONE: OpenPosition[] = [];

/** Gives each position the value that its successors have now. Returns the largest change. */
function sweep(positions: OpenPosition[]): number {
  let largest = 0;
  for (let p = 0; p < positions.length; p++) {
    const position = positions[p];
    const { sign, weights, inner = NONE } = position;
    let value = position.exit;
    for (let i = 0; i < inner.length; i++) {
      const next = inner[i].value;
      if (weights) value += weights[i] * next;
      else if (sign * next > sign * value) value = next;
    }
    position.change = value - position.value;
    const size = Math.abs(position.change);
    if (size > largest) largest = Math.max(largest, size / Math.max(1, Math.abs(value)));
    position.value = value;
  }
  return largest;
}

/** Sweeps, and returns whether more are needed. Once the changes shrink by a steady ratio, it jumps to where they lead. */
function sweeper(positions: OpenPosition[], mayJump: boolean): () => boolean {
  let [last, lastRatio] = [0, 0];
  let jumps = mayJump ? MAX_JUMPS : 0;
  return () => {
    const change = sweep(positions);
    const ratio = change / last;
    const isSteady = ratio < 1 && Math.abs(ratio - lastRatio) < 0.01 * (1 - ratio);
    [last, lastRatio] = [change, ratio];
    if (change > SETTLED && isSteady && jumps-- > 0) {
      for (const position of positions) position.value += (position.change * ratio) / (1 - ratio);
    }
    return change > SETTLED;
  };
}

/**
 * Takes one step towards the distances, and returns whether any changed. A mover who would rather the game never ended
 * stalls if any best move allows it.
 */
function measure(positions: OpenPosition[], endless: number): boolean {
  let hasChanged = false;
  for (const position of positions) {
    const { sign, value, inner = NONE } = position;
    const stalls = sign * (value - endless) < -slackAt(value);
    // A mover who wants an end gets less slack, or a value that is slightly too good could pass for proved.
    const slack = slackAt(value) / (stalls ? 1 : 100);
    const hasExit = sign === 0 || Math.abs(position.exit - value) <= slack;
    let distance = hasExit ? position.exitDistance : stalls ? 0 : ENDLESS;
    for (const next of inner) {
      if (sign === 0 || Math.abs(next.value - value) <= slack)
        distance = (stalls ? Math.max : Math.min)(distance, next.distance);
    }
    hasChanged ||= distance + 1 < position.distance;
    position.distance = Math.min(position.distance, distance + 1);
  }
  return hasChanged;
}

/**
 * Finds the values of positions that all lead to each other, by value iteration; `endless` is the result of a game that
 * never ends. That alone can settle on a value that nobody can reach, because a mover who may pass keeps any number
 * that was ever seen. Such a position has no way to an end, so it starts afresh. When there is none, the values are
 * proved: both sides have moves that hold them and end the game. Returns false if that never comes about.
 */
export function* settle(positions: OpenPosition[], endless: number): Generator<void, boolean> {
  let work = 0;
  let unsettled = positions;
  for (let sweeps = 0, resets = 0; unsettled.length > 0; resets++) {
    if (resets > MAX_RESETS) return false;
    for (const position of unsettled) position.value = endless;
    for (const position of positions) position.distance = ENDLESS;
    for (const step of [sweeper(positions, resets === 0), () => measure(positions, endless)]) {
      while (step()) {
        if (++sweeps > MAX_SWEEPS) return false;
        work += positions.length;
        if (work < WORK_BETWEEN_PAUSES) continue;
        work = 0;
        yield;
      }
    }
    unsettled = positions.filter(
      ({ distance, value }) => distance === ENDLESS && Math.abs(value - endless) > slackAt(value),
    );
  }
  return true;
}
