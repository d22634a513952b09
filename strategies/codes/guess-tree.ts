import { type CodeSpace, type Setup, spaceOf, type View } from "../../games/codes/space.ts";
import { readCode } from "../../games/codes/spelling.ts";
import { Symmetry } from "../../games/codes/symmetry.ts";
import { quoted, within } from "../../games/input-error.ts";
import { once } from "../../games/once.ts";
import { someText } from "../../games/options.ts";
import { mix } from "../../games/random.ts";
import { SharedCache } from "../../games/shared-cache.ts";
import type { Context, Thinking } from "../strategy.ts";

export interface Settings {
  opening?: string;
}

export const OPENING = { opening: { describe: "A fixed first guess", parse: someText } };

export const openingOf = (setup: Setup, { opening }: Settings) =>
  opening === undefined ? undefined : within(`opening ${quoted(opening)}`, () => readCode(spaceOf(setup), opening));

export interface Position {
  candidates: Int32Array;
  symmetry(): Symmetry;
  /** Its key in the cache. */
  low: number;
  high: number;
}

export type Choose = (position: Position, step: () => void) => number;
type Prepare = (space: CodeSpace, cache: SharedCache) => Choose;

/** With fewer candidates than this, the first is as good a guess as any. */
const CHOICE_FROM = 3;
/** A position with at least this many candidates is split once in each thread. A smaller one is filtered in each game. */
const KEPT_FROM = 256;
/** This many smaller positions are kept too, for boards that come again. More would cost more in garbage collection than they save. */
const KEPT_SMALL = 4096;

interface Node {
  candidates: ArrayLike<number>;
  parent?: Node;
  low: number;
  high: number;
  /** This is -1 until a game reaches the node. */
  guess: number;
  text?: string;
  /** The following positions that are kept, by the answer that leads to each. */
  children?: Map<number, Node>;
  /** The symmetry that remains after its guess. */
  symmetry?: Symmetry;
}

const childOf = (parent: Node, answer: number, candidates: ArrayLike<number>): Node => ({
  candidates,
  parent,
  low: mix(parent.low, answer),
  high: mix(parent.high, answer),
  guess: -1,
  text: undefined,
  children: undefined,
  symmetry: undefined,
});

/** The guesses of a breaker that always answers the same clues alike. What one thread has chosen, the others look up. */
class Tree {
  readonly space: CodeSpace;
  private readonly thinking: Thinking;
  private readonly choose: () => Choose;
  private readonly opening: number | undefined;
  private readonly root: Node = { candidates: [], low: 1, high: 2, guess: -1 };
  private keptSmall = 0;

  constructor(space: CodeSpace, thinking: Thinking, prepare: Prepare, settings: Settings) {
    this.space = space;
    this.thinking = thinking;
    this.choose = once(() => prepare(space, thinking.cache));
    this.opening = openingOf(space.setup, settings);
  }

  private symmetryAt({ parent }: Node): Symmetry {
    if (!parent) return Symmetry.atStart(this.space);
    parent.symmetry ??= this.symmetryAt(parent).after(parent.guess);
    return parent.symmetry;
  }

  private think(node: Node, step: () => void): void {
    const { low, high, candidates } = node;
    if (node.guess < 0) {
      const position = { candidates: Int32Array.from(candidates), symmetry: () => this.symmetryAt(node), low, high };
      node.guess = candidates.length < CHOICE_FROM ? candidates[0] : this.choose()(position, step);
      this.thinking.cache.set(low, high, node.guess);
    }
    if (candidates.length < KEPT_FROM) return;
    const groups = [...this.space.split(candidates, node.guess)];
    node.children = new Map(groups.map(([answer, group]) => [answer, childOf(node, answer, Int32Array.from(group))]));
    node.candidates = [];
  }

  start(): Node {
    const { root } = this;
    if (root.guess >= 0) return root;
    this.thinking.offTheClock((step) => {
      root.candidates = this.space.secrets();
      root.guess = this.opening ?? this.thinking.cache.get(root.low, root.high);
      this.think(root, step);
    });
    return root;
  }

  private sortOut(parent: Node, answer: number): Node {
    const node = childOf(parent, answer, this.space.answering(parent.candidates, parent.guess, answer));
    if (node.candidates.length === 0) throw new Error("no code fits the answers");
    if (this.keptSmall < KEPT_SMALL) {
      this.keptSmall++;
      parent.children ??= new Map();
      parent.children.set(answer, node);
    }
    return node;
  }

  follow(parent: Node, answer: number): Node {
    const node = parent.children?.get(answer) ?? this.sortOut(parent, answer);
    if (node.guess >= 0) return node;
    const { candidates, low, high } = node;
    node.guess = candidates.length < CHOICE_FROM ? candidates[0] : this.thinking.cache.get(low, high);
    if (node.guess < 0 || candidates.length >= KEPT_FROM) this.thinking.offTheClock((step) => this.think(node, step));
    return node;
  }
}

/** For a breaker that runs as a module, as it does in `bench`. */
const alone = (): Thinking => ({ cache: new SharedCache(), offTheClock: (work) => work(() => {}) });

/**
 * The members of a breaker that thinks about each position once, and keeps its choices for later games.
 * Each entrant has a tree of its own, found by its options object, so none profits from another's work.
 */
export function withGuessTree(prepare: Prepare) {
  function starter(thinkingFor: (settings: Settings) => Thinking) {
    const trees = new WeakMap<Settings, Tree>();
    return (setup: Setup, { options }: Context<Settings>) => {
      const space = spaceOf(setup);
      const known = trees.get(options);
      const tree = known?.space === space ? known : new Tree(space, thinkingFor(options), prepare, options);
      if (tree !== known) trees.set(options, tree);
      let node: Node | undefined;
      let heard = 0;
      return ({ history }: View) => {
        node ??= tree.start();
        for (; heard < history.length; heard++) node = tree.follow(node, space.scoring.answerOf(history[heard]));
        node.text ??= space.text(node.guess);
        return node.text;
      };
    };
  }
  return { start: starter(alone), startWith: starter };
}
