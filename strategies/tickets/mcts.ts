import { type Board, type Position, prefixSums } from "../../games/tickets/board.ts";
import { nthTake, sharedMove } from "../../games/tickets/move.ts";
import { MCTS } from "../any/mcts.ts";
import type { BuiltIn } from "../strategy.ts";
import { randomTake } from "./random.ts";

interface Node {
  visits: number;
  /** Summed over the visits, for the player who moved into this node, that move included. */
  margins: number;
  children: Node[];
}

const leaf = (): Node => ({ visits: 0, margins: 0, children: [] });

function mostPromising(node: Node, exploration: number): number {
  const curiosity = Math.log(node.visits);
  let best = 0;
  let highest = -Infinity;
  node.children.forEach(({ margins, visits }, index) => {
    const promise = margins / visits + exploration * Math.sqrt(curiosity / visits);
    if (promise > highest) {
      highest = promise;
      best = index;
    }
  });
  return best;
}

export default {
  ...MCTS,
  game: "tickets",
  revision: 1,
  start({ tickets, k }, { random, options }) {
    const sums = prefixSums(tickets);
    const gain = (from: number, to: number, take: number) =>
      take > 0 ? sums[from + take] - sums[from] : sums[to] - sums[to + take];

    function rollout(from: number, to: number): number {
      if (from === to) return 0;
      const take = randomTake(random, k, to - from);
      return gain(from, to, take) - rollout(from + Math.max(take, 0), to + Math.min(take, 0));
    }

    /** Walks down to a new node, plays on at random, and returns the margin of the player to move. */
    function descend(node: Node, from: number, to: number, exploration: number): number {
      if (from === to) return 0;
      const most = Math.min(k, to - from);
      const index = node.children.length < 2 * most ? node.children.push(leaf()) - 1 : mostPromising(node, exploration);
      const child = node.children[index];
      const take = nthTake(index, most);
      const nextFrom = from + Math.max(take, 0);
      const nextTo = to + Math.min(take, 0);
      const reply = child.visits === 0 ? rollout(nextFrom, nextTo) : descend(child, nextFrom, nextTo, exploration);
      const margin = gain(from, to, take) - reply;
      child.visits++;
      child.margins += margin;
      return margin;
    }

    return ({ from, to }) => {
      // Exploration is in units of the spread of a random game's margin.
      const exploration = Math.hypot(...tickets.slice(from, to));
      const root = leaf();
      for (; root.visits < options.rollouts; root.visits++) descend(root, from, to, exploration);
      return sharedMove(nthTake(mostPromising(root, 0), Math.min(k, to - from)));
    };
  },
} satisfies BuiltIn<Board, Position, { rollouts: number }>;
