import type { BoardRecord, Game, GameParts } from "../game.ts";
import { InputError } from "../input-error.ts";
import { type Options, oneOf, type Parsed, wholeNumber, wholeRange } from "../options.ts";
import { describeMove, picture } from "../pictures/hanoi.ts";
import { between, type Random } from "../random.ts";
import {
  bestMove,
  drawTowers,
  fewestMoves,
  GOAL,
  legalMoves,
  MAX_DISCS,
  type Move,
  type Position,
  topDisc,
} from "./towers.ts";

export interface State extends Position {
  moves: number;
}

const options = {
  discs: {
    describe: "Discs: a number or a range",
    default: "1..10",
    generatorOnly: true,
    parse: wholeRange(1, MAX_DISCS),
  },
  start: {
    describe: "classic (all discs on peg 1) or random (any legal position)",
    default: "classic",
    generatorOnly: true,
    parse: oneOf("classic", "random"),
  },
  maxMoves: {
    describe: "A player who needs more moves forfeits; by default 2 × 2^discs, and at least 10000",
    parse: wholeNumber(1, 100_000_000),
  },
} satisfies Options;

const isPeg = (peg: unknown) => peg === 1 || peg === 2 || peg === 3;
const isSolved = (pegs: readonly number[]) => pegs.every((peg) => peg === GOAL);
const TEXTS = [0, 1, 2, 3].map((from) => [0, 1, 2, 3].map((to) => `${from}>${to}`));

function parseMove(text: string): Move {
  const match = /^\s*(\d)\s*(?:->|to|[->,])?\s*(\d)\s*$/i.exec(text);
  if (!match) throw new Error("a move is two pegs, such as 1>3");
  return { from: Number(match[1]), to: Number(match[2]) };
}

function check({ pegs }: State, reply: unknown): Move {
  const { from, to } = (typeof reply === "string" ? parseMove(reply) : (reply ?? {})) as Move;
  if (!isPeg(from) || !isPeg(to)) throw new Error("a move goes from one of the pegs 1, 2, 3 to another");
  if (from === to) throw new Error("the disc must go to another peg");
  const disc = topDisc(pegs, from);
  if (disc === pegs.length) throw new Error(`peg ${from} is empty`);
  if (topDisc(pegs, to) < disc) throw new Error(`the disc on peg ${to} is smaller`);
  return { from, to };
}

function scatter(random: Random, discs: number): Position {
  const pegs = Array.from({ length: discs }, () => between(random, 1, 3));
  return isSolved(pegs) ? scatter(random, discs) : { pegs };
}

function readBoard(record: BoardRecord): Position {
  const pegs = [...String(record.pegs).replace(/[\s,[\]]/g, "")].map(Number);
  if (pegs.length < 1 || pegs.length > MAX_DISCS || !pegs.every(isPeg)) {
    throw new InputError(`pegs must list the peg (1, 2 or 3) of each of 1 to ${MAX_DISCS} discs, such as [1,1,2]`);
  }
  return { pegs };
}

function* shrink({ pegs }: Position): Generator<Position> {
  const fewer = pegs.length > 1 ? pegs.map((_, disc) => pegs.toSpliced(disc, 1)) : [];
  const tidier = pegs.flatMap((peg, disc) => (peg === 1 ? [] : [pegs.with(disc, 1)]));
  for (const simpler of [...fewer, ...tidier]) if (!isSolved(simpler)) yield { pegs: simpler };
}

function create({
  discs,
  start,
  maxMoves,
}: Parsed<typeof options>): GameParts<Position, State, Move, Position, Position> {
  const towers = Array.from({ length: discs.high - discs.low + 1 }, (_, i) => ({
    pegs: new Array<number>(discs.low + i).fill(1),
  }));
  const copy = ({ pegs }: Position) => ({ pegs: pegs.slice() });
  return {
    rules: {
      turn: ({ pegs }) => (isSolved(pegs) ? null : 0),
      moves: ({ pegs }) => legalMoves(pegs),
      play(state, { from, to }) {
        state.pegs[topDisc(state.pegs, from)] = to;
        state.moves++;
        return state;
      },
      score: (state) => state.moves,
    },
    boards: {
      source:
        start === "classic"
          ? { deck: () => towers }
          : { draw: (random) => scatter(random, between(random, discs.low, discs.high)) },
      start: ({ pegs }) => ({ pegs: pegs.slice(), moves: 0 }),
      maxMoves: ({ pegs }) => maxMoves ?? Math.max(10_000, 2 << pegs.length),
      record: copy,
      read: readBoard,
      traits: { discs: { of: ({ pegs }) => pegs.length, bands: [2, 4, 6, 10, 15, 20] } },
      shrink,
    },
    views: { setup: copy, view: copy },
    notation: {
      check,
      moveText: ({ from, to }) => TEXTS[from][to],
      greetingText: () => "",
      setupText: ({ pegs }) => `${pegs.length} ${pegs.join(" ")}`,
      viewText: ({ pegs }) => pegs.join(" "),
    },
    display: {
      draw: ({ pegs }) => drawTowers(pegs),
      picture,
      describeMove,
      howToMove: "Bring all discs to peg 3. Name two pegs to move a disc, such as 1 3.",
    },
    measure: { best: "lowest", unit: "moves" },
    entrants: ["divide-and-conquer", "iterative", "random"],
    solve: () => ({
      value: ({ pegs, moves }) => moves + fewestMoves(pegs),
      regret({ pegs }, { from, to }) {
        const disc = topDisc(pegs, from);
        pegs[disc] = to;
        const remaining = fewestMoves(pegs);
        pegs[disc] = from;
        return 1 + remaining - fewestMoves(pegs);
      },
      best: ({ pegs }) => bestMove(pegs),
    }),
  };
}

export default {
  name: "hanoi",
  describe: "Move a tower of discs to peg 3, never putting a disc on a smaller one",
  players: 1,
  options,
  create,
  boardFlag: { name: "pegs", describe: "Hanoi: the peg of each disc, smallest first, such as 1,1,2" },
  playOptions: () => ({ discs: "3" }),
  huntOptions: [
    { discs: "1..8", start: "classic" },
    { discs: "1..8", start: "random" },
  ],
} satisfies Game<Parsed<typeof options>, Position, Position>;
