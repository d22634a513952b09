import { StateHash } from "../../games/any/state-hash.ts";
import { outcomeAt } from "../../games/chance.ts";
import type { Seat } from "../../games/game.ts";
import { wholeNumber } from "../../games/options.ts";
import type { Random } from "../../games/random.ts";
import { between, pick } from "../../games/random.ts";
import type { General } from "../strategy.ts";
import type { Searchable } from "./searchable.ts";
import { searchable } from "./searchable.ts";

/** A random game that is still going after this many turns is rated by a guess. */
const LONGEST_PLAYOUT = 1000;
/** This is UCB1's exploration constant, in units of the spread between the best and the worst result so far. */
const EXPLORATION = 0.6;
/** This share of simultaneous moves is random. Otherwise the seats fall into step, and never see some pairs of moves. */
const STRAYING = 0.3;

/** One seat's moves in one position, and how they have fared. Simultaneous seats each learn by themselves. */
class Choice {
  readonly seat: Seat;
  readonly moves: unknown[];
  /** For each move: its visits, and the sum of their worth. */
  private readonly figures: number[];
  private visits = 0;
  private readonly first: number;

  constructor(seat: Seat, moves: readonly unknown[], random: Random) {
    this.seat = seat;
    this.moves = Array.from(moves);
    this.figures = new Array<number>(2 * moves.length).fill(0);
    this.first = between(random, 0, moves.length - 1);
  }

  /** Picks each move once. After that it picks by UCB1, or at random if `stray` is given. */
  select(exploration: number, stray: Random | undefined): number {
    const { figures, moves, visits } = this;
    if (visits < moves.length) return (this.first + visits) % moves.length;
    if (stray) return between(stray, 0, moves.length - 1);
    const curiosity = exploration * exploration * Math.log(visits);
    let best = 0;
    let highest = -Infinity;
    for (let i = 0; i < moves.length; i++) {
      const share = 1 / figures[2 * i];
      const promise = figures[2 * i + 1] * share + Math.sqrt(curiosity * share);
      if (promise > highest) {
        highest = promise;
        best = i;
      }
    }
    return best;
  }

  learn(index: number, worth: number): void {
    this.visits++;
    this.figures[2 * index]++;
    this.figures[2 * index + 1] += worth;
  }

  /** The move with the most visits, and of those the best. */
  get favourite(): unknown {
    const { figures, moves } = this;
    const lead = (a: number, b: number) => figures[2 * a] - figures[2 * b] || figures[2 * a + 1] - figures[2 * b + 1];
    return moves[moves.reduce<number>((best, _, i) => (lead(i, best) > 0 ? i : best), this.first)];
  }
}

interface Node {
  /** These are made on the second visit. A chance turn has none. */
  choices: Choice[] | undefined;
  /** By the moves or the outcome that lead there. */
  children: (Node | undefined)[] | undefined;
  /** Where `play` drew random numbers on the way: the positions that came of it. */
  draws: Map<string, Node> | undefined;
}

const newNode = (): Node => ({ choices: undefined, children: undefined, draws: undefined });

/** One move's search. */
class Tree {
  readonly root = newNode();
  private readonly game: Searchable;
  private readonly seat: Seat;
  private readonly random: Random;
  private readonly hash: StateHash;
  /** What the last playout was worth to each seat. */
  private readonly worths: number[];
  private readonly path: Choice[] = [];
  private readonly taken: number[] = [];
  private hasDrawn = false;
  private lowest = Infinity;
  private highest = -Infinity;

  constructor(game: Searchable, players: number, seat: Seat, random: Random) {
    this.seat = seat;
    this.game = game;
    this.random = random;
    this.hash = new StateHash(game);
    this.worths = new Array<number>(players).fill(0);
  }

  private readonly watchedRandom: Random = () => {
    this.hasDrawn = true;
    return this.random();
  };

  /** Walks down to a new node, plays on at random, and tells every choice on the way how that ended. */
  grow(start: unknown): void {
    const { game, path, taken, random, worths } = this;
    const exploration = EXPLORATION * (this.highest > this.lowest ? this.highest - this.lowest : 1);
    let state = game.clone(start);
    let steps = 0;
    for (let node: Node | undefined = this.root; node; ) {
      const who = game.turn(state);
      if (who === null) break;
      let way = 0;
      let played: unknown;
      if (who === "chance") {
        const outcomes = game.chance?.(state) ?? [];
        way = outcomeAt(outcomes, random());
        played = outcomes[way][0];
      } else {
        node.choices ??= this.choicesAt(state, typeof who === "number" ? [who] : who);
        const first = steps;
        for (const choice of node.choices) {
          path[steps] = choice;
          taken[steps] = choice.select(
            exploration,
            node.choices.length > 1 && random() < STRAYING ? random : undefined,
          );
          way = way * choice.moves.length + taken[steps++];
        }
        played =
          typeof who === "number"
            ? path[first].moves[way]
            : node.choices.map(({ moves }, i) => moves[taken[first + i]]);
      }
      this.hasDrawn = false;
      state = game.play(state, played, this.watchedRandom);
      node = this.childOf(node, way, state);
    }
    this.playOut(state);
    for (let i = 0; i < steps; i++) path[i].learn(taken[i], worths[path[i].seat]);
  }

  private choicesAt(state: unknown, seats: readonly Seat[]): Choice[] {
    return seats.map((seat) => new Choice(seat, this.game.moves(state, seat), this.random));
  }

  /** Returns the node that `way` leads to. If there is none yet, this adds it and returns undefined. */
  private childOf(node: Node, way: number, state: unknown): Node | undefined {
    if (this.hasDrawn) {
      const key = this.hash.of(state).text;
      node.draws ??= new Map();
      const drawn = node.draws.get(key);
      if (!drawn) node.draws.set(key, newNode());
      return drawn;
    }
    node.children ??= [];
    const child = node.children[way];
    if (!child) node.children[way] = newNode();
    return child;
  }

  private playOut(start: unknown): void {
    const { game, random, worths } = this;
    let state = start;
    let who = game.turn(state);
    for (let turns = 0; who !== null && turns < LONGEST_PLAYOUT; turns++) {
      state = game.play(
        state,
        typeof who === "number" ? pick(random, game.moves(state, who)) : this.anyWay(state, who),
        random,
      );
      who = game.turn(state);
    }
    for (let seat = 0; seat < worths.length; seat++) {
      worths[seat] = game.worth(state, seat, who === null);
    }
    this.lowest = Math.min(this.lowest, worths[this.seat]);
    this.highest = Math.max(this.highest, worths[this.seat]);
  }

  private anyWay(state: unknown, who: "chance" | readonly Seat[]): unknown {
    const { game, random } = this;
    if (who !== "chance") return who.map((seat) => pick(random, game.moves(state, seat)));
    const outcomes = game.chance?.(state) ?? [];
    return outcomes[outcomeAt(outcomes, random())][0];
  }
}

export const MCTS = {
  name: "mcts",
  describe: "Monte Carlo tree search: grows a tree towards moves whose random games ended well",
  options: {
    rollouts: {
      describe: "Random games for each move, 1 to 1000000",
      default: "200",
      parse: wholeNumber(1, 1_000_000),
    },
  },
};

export default (({ name, players }, parts) => {
  const game = searchable(players, parts);
  if (!game) return undefined;
  return {
    ...MCTS,
    game: name,
    revision: 1,
    needsState: true,
    start(_board, { random, options, seat }) {
      return (state) => {
        const tree = new Tree(game, players, seat, random);
        for (let i = 0; i < options.rollouts; i++) tree.grow(state);
        return tree.root.choices?.find((choice) => choice.seat === seat)?.favourite;
      };
    },
  };
}) satisfies General<{ rollouts: number }>;
