export interface Match {
  /** Rounds count from 1, and the final has the highest number. */
  round: number;
  /** `first` is the better seed. Both are undefined while an earlier match is open. */
  first?: number;
  second?: number;
  winner?: number;
}

/** An entrant, or a match between the winners of two smaller brackets. */
export type Bracket = number | (Match & { halves: [Bracket, Bracket] });

/** Who wins between two entrants in a round, or undefined if they have not finished playing. */
export type Decide = (first: number, second: number, round: number) => number | undefined;

export const roundsFor = (entrants: number) => Math.ceil(Math.log2(entrants));
export const winnerOf = (bracket: Bracket) => (typeof bracket === "number" ? bracket : bracket.winner);

function divide(seeds: number[], round: number, decide: Decide): Bracket {
  if (seeds.length === 1) return seeds[0];
  // The seeds are dealt to the halves A and B in the order A, B, B, A, A, B, B, ... That separates the best two, and
  // leaves the byes to the best seeds.
  const half = (wanted: number) => seeds.filter((_, place) => ((place + 1) >> 1) % 2 === wanted);
  const halves: [Bracket, Bracket] = [divide(half(0), round - 1, decide), divide(half(1), round - 1, decide)];
  const [one, other] = halves.map(winnerOf);
  if (one === undefined || other === undefined) return { round, halves };
  const [first, second] = one < other ? [one, other] : [other, one];
  return { round, halves, first, second, winner: decide(first, second, round) };
}

/** Splits the entrants in two, holds the same tournament in each half, and lets the winners play the final. */
export function buildBracket(entrants: number, decide: Decide): Bracket {
  const seeds = Array.from({ length: entrants }, (_, seed) => seed);
  return divide(seeds, roundsFor(entrants), decide);
}

/** Lists the matches round by round, and within a round from the top of the bracket down. */
export function matchesOf(bracket: Bracket): Match[] {
  if (typeof bracket === "number") return [];
  return [...bracket.halves.flatMap(matchesOf), bracket].sort((a, b) => a.round - b.round);
}
