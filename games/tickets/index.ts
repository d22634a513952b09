export type { Board, Position } from "./board.ts";
export type { Move } from "./move.ts";
export type { SolvedBoard } from "./solver.ts";
export { solve } from "./solver.ts";
