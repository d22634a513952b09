import { mix } from "../../games/random.ts";

export function seedOfBoard(seed: number, board: number): number {
  return mix(mix(0, seed), board);
}

/** From the board, the labels of those who play and the seat, and nothing else. It fits a signed 32-bit integer. */
export function seedOfPlayer(boardSeed: number, seating: number[], labelHashes: number[], seat: number): number {
  let seed = boardSeed;
  for (let i = 0; i < seating.length; i++) seed = mix(seed, labelHashes[seating[i]]);
  return mix(seed, seat) >>> 1;
}
