import type { GameDefinition } from "./definition.ts";

/** Cooperate or defect. */
export type Move = "C" | "D";

export interface Board {
  rounds: number;
  noise: number;
}

export interface View {
  /** Each seat's moves so far as they came out, such as "CCD". */
  played: string[];
  scores: number[];
}

export interface State extends Board, View {
  /** Moves that noise may yet turn into their opposites. */
  meant?: Move[];
}

const options = {
  rounds: { default: 200, min: 1, max: 10_000, whole: true, describe: "Rounds in a game" },
  noise: { default: 0, min: 0, max: 1, describe: "The chance that a move comes out as its opposite" },
};

function payoff(own: Move, other: Move): number {
  if (own === "C") return other === "C" ? 3 : 0;
  return other === "C" ? 5 : 1;
}

/** How the two moves may come out, each with its probability. */
function noisyOutcomes({ meant = [], noise }: State): [string, number][] {
  const chanceOf = (seat: number, move: Move) => (meant[seat] === move ? 1 - noise : noise);
  return [
    ["CC", chanceOf(0, "C") * chanceOf(1, "C")],
    ["CD", chanceOf(0, "C") * chanceOf(1, "D")],
    ["DC", chanceOf(0, "D") * chanceOf(1, "C")],
    ["DD", chanceOf(0, "D") * chanceOf(1, "D")],
  ];
}

export default {
  name: "prisoners-dilemma",
  describe: "Round after round, both choose at once to cooperate or to defect",
  players: 2,
  options,
  board: (_random, { rounds, noise }) => ({ rounds, noise }),
  start: ({ rounds, noise }) => ({ rounds, noise, played: ["", ""], scores: [0, 0] }),
  turn: ({ meant, played, rounds }) => (meant ? "chance" : played[0].length < rounds ? [0, 1] : null),
  moves: () => ["C", "D"],
  play({ rounds, noise, played, scores, meant }, moves) {
    if (noise > 0 && !meant) return { rounds, noise, played, scores, meant: moves as Move[] };
    const first = moves[0] as Move;
    const second = moves[1] as Move;
    return {
      rounds,
      noise,
      played: [played[0] + first, played[1] + second],
      scores: [scores[0] + payoff(first, second), scores[1] + payoff(second, first)],
    };
  },
  score: ({ scores }, seat) => scores[seat],
  rankBy: "score",

  // With noise, nobody learns what the other meant to play.
  withOptions: ({ noise }) =>
    noise === 0
      ? {}
      : {
          chance: noisyOutcomes,
          hidden: true,
          setup: (board) => board,
          view: ({ rounds, noise, played, scores }) => ({ rounds, noise, played, scores }),
        },

  // The rest is optional.
  maxMoves: 20_000,
  entrants: ["random", "always-cooperate", "always-defect", "grudger", "win-stay-lose-shift", "tit-for-tat"],
  setupText: ({ rounds, noise }: Board) => `${rounds} ${noise}`,
  viewText: ({ played }: View) => played.join(" "),
  // Naming the seat, even unused, tells turneu that this drawing is safe to show to a player.
  draw: ({ played, scores }, _seat) =>
    played
      .map((moves, seat) => `seat ${seat}: ${moves.length > 40 ? "..." : ""}${moves.slice(-40)} ${scores[seat]}`)
      .join("\n"),
  howToMove: "Type C to cooperate, or D to defect.",
} satisfies GameDefinition<Board, State, Move, typeof options, Move[] | string>;
