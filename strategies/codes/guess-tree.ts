import { type CodeSpace, type Setup, spaceOf, type View } from "../../games/codes/space.ts";
import { Symmetry } from "../../games/codes/symmetry.ts";
import type { Context } from "../strategy.ts";

export type Choose = (candidates: Int32Array, symmetry: () => Symmetry, isOpening: boolean) => number;

/** A position of a breaker that always answers the same clues with the same guess. */
class Node {
  private candidates: Int32Array | undefined;
  private readonly origin: () => Symmetry;
  private symmetry: Symmetry | undefined;
  private next = new Map<number, Node>();
  private text = "";

  constructor(candidates: Int32Array, origin: () => Symmetry) {
    this.candidates = candidates;
    this.origin = origin;
  }

  guess(space: CodeSpace, choose: Choose, isOpening: boolean): string {
    if (!this.candidates) return this.text;
    const symmetry = () => {
      this.symmetry ??= this.origin();
      return this.symmetry;
    };
    const guess = choose(this.candidates, symmetry, isOpening);
    let shared: Symmetry | undefined;
    const after = () => {
      shared ??= symmetry().after(guess);
      return shared;
    };
    for (const [answer, group] of space.split(this.candidates, guess)) {
      if (answer !== space.solved) this.next.set(answer, new Node(group, after));
    }
    this.text = space.text(guess);
    this.candidates = undefined;
    return this.text;
  }

  follow(answer: number): Node {
    const node = this.next.get(answer);
    if (!node) throw new Error("no code fits the answers");
    return node;
  }
}

/**
 * The `start` of a breaker that thinks about each position once, and keeps its choices for later games.
 * Each entrant has a tree of its own, found by its options object, so none profits from another's work.
 */
export function withGuessTree<Settings extends object>(prepare: (space: CodeSpace, options: Settings) => Choose) {
  const trees = new WeakMap<Settings, { space: CodeSpace; choose: Choose; root: Node }>();
  return (setup: Setup, { options }: Context<Settings>) => {
    const space = spaceOf(setup);
    let tree = trees.get(options);
    if (tree?.space !== space) {
      tree = { space, choose: prepare(space, options), root: new Node(space.secrets(), () => Symmetry.atStart(space)) };
      trees.set(options, tree);
    }
    const { root, choose } = tree;
    return ({ history }: View) => {
      let node = root;
      let guess = node.guess(space, choose, true);
      for (const { bulls, cows } of history) {
        node = node.follow(space.answer(bulls, cows));
        guess = node.guess(space, choose, false);
      }
      return guess;
    };
  };
}
