import type { Game, GameParts, Seat } from "../game.ts";
import { InputError } from "../input-error.ts";
import { type Options, type Parsed, wholeRange } from "../options.ts";
import { describeMove, picture } from "../pictures/tickets.ts";
import { between } from "../random.ts";
import { type Board, MAX_TICKETS, type Position } from "./board.ts";
import { readBoard } from "./board-file.ts";
import { sheetReader } from "./board-sheet.ts";
import { FAMILIES, parseFamily } from "./families.ts";
import { checkMove, nthTake, type Take, takeText, toMove } from "./move.ts";
import { shrink } from "./shrink.ts";
import { ValueTable } from "./solver.ts";

export interface State extends Board, Position {
  seat: Seat;
  first: number;
  second: number;
}

const options = {
  n: {
    describe: "Tickets on a board: a number or a range",
    default: "1..100",
    generatorOnly: true,
    parse: wholeRange(1, MAX_TICKETS),
  },
  k: {
    describe: "Most tickets in a move: a number, or a range that is capped at each board's N",
    default: "1..10",
    generatorOnly: true,
    parse: wholeRange(1, MAX_TICKETS),
  },
  values: {
    describe: `Board family: ${Object.keys(FAMILIES).join(", ")}, or LOW..HIGH`,
    default: "full",
    generatorOnly: true,
    parse: parseFamily,
  },
} satisfies Options;

/**
 * This uses masks where it would branch on the side or the seat, since a processor cannot predict those. `fromRight` is
 * all ones for a move from the right, `seat - 1` for the first seat, and `-seat` for the second.
 */
function play(state: State, take: Take): State {
  const { tickets, from, to, seat } = state;
  const fromRight = take >> 31;
  const begin = from + (fromRight & (to + take - from));
  const end = begin + Math.abs(take);
  let sum = 0;
  for (let i = begin; i < end; i++) sum += tickets[i];
  state.from = from + (take & ~fromRight);
  state.to = to + (take & fromRight);
  state.first += sum & (seat - 1);
  state.second += sum & -seat;
  state.seat = 1 - seat;
  return state;
}

const viewTexts = new Array<string | undefined>((MAX_TICKETS + 1) ** 2);

/** Made once for each position, since an export asks for millions. */
function viewText({ from, to }: Position): string {
  const key = from * (MAX_TICKETS + 1) + to;
  viewTexts[key] ??= [from, to].join(" ");
  return viewTexts[key];
}

function create({ n, k, values }: Parsed<typeof options>): GameParts<Board, State, Take, Board, Position> {
  if (k.low > n.high) throw new InputError(`--k ${k.low} is more than --n ${n.high}: K is at most N`);
  return {
    rules: {
      turn: (state) => (state.from < state.to ? state.seat : null),
      moves(state) {
        const most = Math.min(state.k, state.to - state.from);
        return Array.from({ length: 2 * most }, (_, index) => nthTake(index, most));
      },
      play,
      score: (state, seat) => (seat === 0 ? state.first : state.second),
    },
    boards: {
      source: {
        draw(random) {
          const size = between(random, n.low, n.high);
          const most = Math.min(between(random, k.low, k.high), size);
          return { tickets: values(random, size, most), k: most };
        },
      },
      start: ({ tickets, k }) => ({ tickets, k, from: 0, to: tickets.length, seat: 0, first: 0, second: 0 }),
      maxMoves: () => MAX_TICKETS,
      record: ({ k, tickets }) => ({ k, tickets }),
      read: readBoard,
      sheetReader,
      traits: {
        n: { of: (board) => board.tickets.length, bands: [10, 25, 50, 75, 100] },
        k: { of: (board) => board.k, bands: [1, 2, 5, 10, 25, 100] },
      },
      shrink,
    },
    views: {
      setup: ({ tickets, k }) => ({ tickets: tickets.slice(), k }),
      view: ({ from, to }) => ({ from, to }),
    },
    notation: {
      check: (state, reply) => checkMove(reply, state.k, state.to - state.from),
      moveText: takeText,
      moveValue: toMove,
      greetingText: () => "",
      setupText: ({ tickets, k }) => `${tickets.length} ${k} ${tickets.join(" ")}`,
      viewText,
    },
    display: {
      draw: ({ tickets, from, to }) => tickets.slice(from, to).join(" "),
      picture,
      describeMove,
      howToMove: "Take up to K tickets from the left or the right, such as L2 or R1.",
    },
    measure: { best: "highest", unit: "points" },
    entrants: ["random", "greedy", "optimal"],
    solve(board) {
      const table = new ValueTable(board.tickets, board.k);
      return {
        value: ({ from, to, seat, first, second }) => first - second + (1 - 2 * seat) * table.value(from, to),
        regret: (state, take) => table.regret(state.from, state.to, take),
        best: (state) => table.best(state.from, state.to),
      };
    },
  };
}

const sizes = [
  { n: "1..6", k: "1..6" },
  { n: "7..30", k: "1..10" },
  { n: "31..100", k: "1..10" },
  { n: "91..100", k: "1..100" },
  { n: "100", k: "1..3" },
  { n: "100", k: "98..100" },
];

export default {
  name: "tickets",
  describe: "Two players take up to K tickets from either end of a row; the larger sum wins",
  players: 2,
  options,
  create,
  boardFlag: { name: "tickets", describe: "The row of tickets, such as -4,10,3; needs --k" },
  boardFamilies: FAMILIES,
  huntOptions: sizes.flatMap((size) => ["-9..9", ...Object.keys(FAMILIES)].map((values) => ({ ...size, values }))),
  // A board that is spelled out, or a K that is given, must not clash with the small size.
  playOptions: ({ tickets, k }): Record<string, string> =>
    tickets !== undefined || Number(k) > 10 ? {} : { n: "10", k: "1..3", values: "-20..20" },
} satisfies Game<Parsed<typeof options>, Board, Position>;
