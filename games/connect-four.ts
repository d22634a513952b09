import type { GameDefinition } from "./definition.ts";

/** The columns of the first moves, from 1. */
export interface Board {
  opening: number[];
}

export interface State {
  /** Each column's discs from the bottom up, as the seats that they belong to. */
  columns: number[][];
  height: number;
  seat: number;
  winner: number | null;
  /** Cells that are still empty. */
  room: number;
}

const options = {
  width: { default: 7, min: 4, max: 12, whole: true, describe: "Columns" },
  height: { default: 6, min: 4, max: 12, whole: true, describe: "Rows" },
  opening: { default: 4, min: 0, max: 12, whole: true, describe: "Random moves with which a board begins" },
};

/** How many of the seat's discs follow a cell in one direction. */
function run(columns: number[][], seat: number, x: number, y: number, right: number, up: number): number {
  let count = 0;
  let c = x + right;
  let r = y + up;
  while (c >= 0 && c < columns.length && r >= 0 && r < columns[c].length && columns[c][r] === seat) {
    count++;
    c += right;
    r += up;
  }
  return count;
}

/** The longest line that a disc of this seat would make in a column, counted from 0. */
export function lineAt(columns: number[][], seat: number, x: number, y = columns[x].length): number {
  let longest = run(columns, seat, x, y, 0, -1);
  for (let up = -1; up <= 1; up++)
    longest = Math.max(longest, run(columns, seat, x, y, 1, up) + run(columns, seat, x, y, -1, -up));
  return 1 + longest;
}

function moves({ columns, height }: State): number[] {
  const open: number[] = [];
  for (let x = 0; x < columns.length; x++) if (columns[x].length < height) open.push(x + 1);
  return open;
}

function play(state: State, column: number): State {
  if (lineAt(state.columns, state.seat, column - 1) >= 4) state.winner = state.seat;
  state.columns[column - 1].push(state.seat);
  state.seat = 1 - state.seat;
  state.room--;
  return state;
}

const turn = ({ winner, room, seat }: State) => (winner === null && room > 0 ? seat : null);

function start({ opening }: Board, { width, height }: { width: number; height: number }): State {
  const state = {
    columns: Array.from({ length: width }, (): number[] => []),
    height,
    seat: 0,
    winner: null,
    room: width * height,
  };
  if (!Array.isArray(opening)) throw new Error('a board is its first moves, such as {"opening":[4,4]}');
  for (const column of opening) {
    if (turn(state) === null || !moves(state).includes(column))
      throw new Error(`the opening ${opening.join(" ")} cannot be played`);
    play(state, column);
  }
  return state;
}

/** The usual notation has a digit for each move, as in 4453. Columns beyond the ninth need spaces between the moves. */
function readBoard(text: string, { width }: { width: number }): Board {
  if (!/^\d+([ ,]+\d+)*$/.test(text)) throw new Error(`"${text}" is no opening; write its columns, as in 4453`);
  if (/[ ,]/.test(text)) return { opening: text.split(/[ ,]+/).map(Number) };
  if (width > 9 && /1[0-2]/.test(text)) {
    throw new Error(`${text} can be read in two ways on ${width} columns; put spaces between its moves`);
  }
  return { opening: [...text].map(Number) };
}

/** From the top, as in `.XO.`. */
function rows({ columns, height }: State): string[] {
  return Array.from({ length: height }, (_, i) => columns.map((discs) => "XO"[discs[height - 1 - i]] ?? ".").join(""));
}

/** Each column is a 1 followed by its discs, in binary. It fits a number on every board that is searched. */
function key({ columns, height }: State): number {
  let key = 0;
  for (let x = 0; x < columns.length; x++) {
    let bits = 1;
    for (let y = 0; y < columns[x].length; y++) bits = 2 * bits + columns[x][y];
    key = key * (2 << height) + bits;
  }
  return key;
}

export default {
  name: "connect-four",
  describe: "Drop discs into columns; the first to have four in a line wins",
  players: 2,
  options,
  board(random, settings) {
    const opening: number[] = [];
    const state = start({ opening }, settings);
    while (opening.length < settings.opening) {
      const quiet = moves(state).filter((column) => lineAt(state.columns, state.seat, column - 1) < 4);
      if (quiet.length === 0) break;
      opening.push(quiet[Math.floor(random() * quiet.length)]);
      play(state, opening[opening.length - 1]);
    }
    return { opening };
  },
  start,
  turn,
  moves,
  play,
  score: ({ winner }, seat) => (winner === seat ? 1 : 0),

  // The rest is optional.
  clone: ({ columns, height, seat, winner, room }) => ({
    columns: columns.map((discs) => discs.slice()),
    height,
    seat,
    winner,
    room,
  }),
  withOptions: ({ width, height }) => (width * height <= 20 ? { solve: "search", key } : {}),
  /** Discs count for more towards the middle, and an empty cell that would make four counts for much. */
  evaluate({ columns, height }, seat) {
    let promise = 0;
    for (let x = 0; x < columns.length; x++) {
      const discs = columns[x];
      for (let y = 0; y < discs.length; y++) if (discs[y] === seat) promise += Math.min(x, columns.length - 1 - x);
      for (let y = discs.length; y < Math.min(height, discs.length + 2); y++)
        if (lineAt(columns, seat, x, y) >= 4) promise += 6;
    }
    return promise / (promise + 50);
  },
  traits: {
    central: ({ opening }, { width }) => opening.filter((column) => Math.abs(2 * column - width - 1) <= 2).length,
  },
  *shrink({ opening }) {
    if (opening.length > 0) yield { opening: opening.slice(0, -1) };
  },
  readBoard,
  entrants: ["random", "greedy", "lookahead"],
  setupText: ({ opening }: Board) => opening.join(" "),
  viewText: (state: State) => `${"XO"[state.seat]} ${rows(state).join(" ")}`,
  draw: (state) =>
    [...rows(state).map((row) => [...row]), state.columns.map((_, x) => x + 1)]
      .map((cells) => cells.map((cell) => String(cell).padStart(2)).join(" "))
      .join("\n"),
  howToMove: "Name a column. X moves first.",
} satisfies GameDefinition<Board, State, number, typeof options>;
