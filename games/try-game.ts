import type { Game, GameParts, Seat } from "./game.ts";
import { BrokenGame, messageOf } from "./input-error.ts";
import { copyOf, isSame } from "./plain-data.ts";
import { pick, seededRandom } from "./random.ts";

const BOARDS = 20;
const MOVES = 1000;

/** States may hold functions or classes of their own, so they are told apart by what JSON keeps of them. */
const looksSame = (one: unknown, other: unknown) => isSame(one, other) || textOf(one) === textOf(other);

function textOf(value: unknown): unknown {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}

class Trial {
  private readonly name: string;
  private readonly game: GameParts;
  private readonly players: number;
  private readonly states: unknown[];
  /** The function that made the two states differ, if they come to. */
  private maker = "start";

  constructor(name: string, game: GameParts, players: number, board: unknown) {
    this.name = name;
    this.game = game;
    this.players = players;
    for (const seat of this.seats) this.repeats("setup", () => game.views.setup(board, seat));
    this.states = [game.boards.start(board), game.boards.start(board)];
  }

  private get seats(): Seat[] {
    return Array.from({ length: this.players }, (_, seat) => seat as Seat);
  }

  private repeats<T>(member: string, call: () => T): T {
    const result = call();
    if (!looksSame(result, call())) throw unrepeatable(this.name, member);
    return result;
  }

  /** What a function says of the position, which must be the same twice over, and in both games. */
  private ask<T>(member: string, call: (state: unknown) => T): T {
    const result = this.repeats(member, () => call(this.states[0]));
    if (looksSame(result, call(this.states[1]))) return result;
    // Chance may have let the first two agree.
    for (let again = 0; again < 50; again++) this.repeats(member, () => call(this.states[0]));
    throw unrepeatable(this.name, this.maker);
  }

  /** Plays one game twice, side by side, for as long as `choose` gives the text of a legal move. */
  play(choose: (legal: readonly unknown[] | undefined) => string | undefined): void {
    const { game, states } = this;
    const { rules, views, notation } = game;
    for (;;) {
      const turn = this.ask("turn", (state) => rules.turn(state));
      if (turn === null) break;
      this.ask("view", (state) => views.view(state, turn));
      const text = choose(rules.moves && this.ask("moves", (state) => rules.moves?.(state)));
      if (text === undefined) return;
      const move = this.ask("check", (state) => this.readBack(state, text));
      this.repeats("moveText", () => notation.moveText(move));
      if (looksSame(states[0], states[1])) this.maker = "play";
      for (const i of [0, 1]) states[i] = rules.play(states[i], copyOf(move));
    }
    for (const seat of this.seats) this.ask("score", (state) => rules.score(state, seat));
  }

  private readBack(state: unknown, text: string): unknown {
    const { notation } = this.game;
    let problem: string;
    try {
      const move = notation.check(state, text);
      if (notation.moveText(notation.check(state, notation.moveText(move))) === notation.moveText(move)) return move;
      problem = "it gives a move whose own text it reads as another";
    } catch (error) {
      if (error instanceof BrokenGame) throw error;
      problem = `it says: ${messageOf(error)}`;
    }
    throw new BrokenGame(
      `the game ${this.name}: check() must read back a move's text, or no game could be replayed. Given ${text}, ${problem}`,
    );
  }
}

function unrepeatable(name: string, member: string): BrokenGame {
  return new BrokenGame(
    `the game ${name}: ${member}() gives different results for the same input, so its games could not be repeated or ` +
      "replayed. Use no Math.random, clock or outside variable, only the random that turneu gives it",
  );
}

/** Plays a few random games of a user's game twice over, and throws a BrokenGame that names any function at fault. */
export function tryGame(
  { name, players }: Game,
  game: GameParts,
  boardAt: (number: number) => unknown,
  hasTime: () => boolean,
): void {
  const random = seededRandom(1);
  for (let number = 1, moves = 0; number === 1 || (number <= BOARDS && hasTime()); number++) {
    const board = boardAt(number);
    if (!looksSame(board, boardAt(number))) throw unrepeatable(name, "board");
    new Trial(name, game, players, board).play((legal) =>
      legal && moves++ < MOVES && hasTime() ? game.notation.moveText(pick(random, legal)) : undefined,
    );
  }
}

/** The same for a game that has been played, which is the only kind there is where the moves are not listed. */
export function tryMoves({ name, players }: Game, game: GameParts, board: unknown, moves: readonly string[]): void {
  let played = 0;
  new Trial(name, game, players, board).play(() => (played < MOVES ? moves[played++] : undefined));
}
