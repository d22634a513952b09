/** An option as the tuner sees it: a row of values, known by their places. */
export interface Axis {
  /** Where each value lies, from 0 to 1. Listed values have no order, and no positions. */
  positions?: number[];
  size: number;
  start: number;
  /** The places that may be tried, if not all. */
  open?: number[];
}

/** A place on each axis. */
export type Point = number[];

/** Two candidates on the same boards. */
export interface Duel {
  points: [Point, Point];
  boards: number;
  /**
   * This is the first candidate's mean lead: from -1 to 1 by wins, or else in the game's unit. It is null only in a
   * stored duel that finished no game.
   */
  lead: number | null;
  /** This counts the games that each candidate forfeited. */
  forfeits: [number, number];
}
