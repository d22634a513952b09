// Tests a user's game before a run, by playing it twice side by side and comparing all that it says.

import { outcomeText } from "../chance.ts";
import type { Game, GameParts, Seat } from "../game.ts";
import { GameState } from "../game-state.ts";
import { BrokenGame, messageOf } from "../input-error.ts";
import { copyOf, isSame, jsonOf, looksSame } from "../plain-data.ts";
import { pick, type Seed, seededRandom } from "../random.ts";
import { ShortcutCheck } from "./check-shortcuts.ts";

const BOARDS = 20;
/** A trial plays at most this many moves, over all its boards. */
const MOVES = 1000;

class Trial {
  private readonly name: string;
  private readonly shortcuts: ShortcutCheck;
  private readonly game: GameParts;
  private readonly players: number;
  private readonly twins: GameState[];
  /** If the two states turn out to differ, this function of the game is to blame. */
  private suspect = "start";

  constructor({ name, players }: Game, game: GameParts, shortcuts: ShortcutCheck, board: unknown, chanceSeed: Seed) {
    this.shortcuts = shortcuts;
    this.name = name;
    this.game = game;
    this.players = players;
    for (const seat of this.seats) {
      const setup = this.repeats("setup", () => game.views.setup(board, seat));
      this.repeats("setupText", () => jsonOf(setup) && game.notation.setupText(setup));
    }
    this.twins = [0, 1].map(() => new GameState(game).begin(board, chanceSeed));
  }

  private get seats(): Seat[] {
    return Array.from({ length: this.players }, (_, seat) => seat);
  }

  private repeats<T>(member: string, call: () => T): T {
    const result = call();
    if (!looksSame(result, call())) throw unrepeatable(this.name, member);
    return result;
  }

  /** Asks a function about the position. Its answer must be the same when it is asked again, and in both games. */
  private ask<T>(member: string, call: (twin: GameState) => T): T {
    const [one, other] = this.twins;
    const result = this.repeats(member, () => call(one));
    if (looksSame(result, call(other))) return result;
    // A function that answers at random may have agreed with itself by luck, so it is tried again before the state is blamed.
    for (let again = 0; again < 50; again++) this.repeats(member, () => call(one));
    throw unrepeatable(this.name, this.suspect);
  }

  /** Plays one game twice, side by side, for as long as `choose` gives the text of a legal move or of an outcome. */
  play(choose: (texts: string[] | undefined) => string | undefined): void {
    const { twins } = this;
    for (;;) {
      const mover = this.ask("turn", (twin) => twin.mover());
      if (mover === null) break;
      const text = choose(mover === "chance" ? this.outcomeTexts() : this.moveTexts(mover));
      if (text === undefined) return;
      const move = mover === "chance" ? this.readOutcome(text) : this.readMove(text, mover);
      if (looksSame(twins[0].state, twins[1].state)) this.suspect = "play";
      this.trySearch(move);
      for (const twin of twins) twin.play(mover, copyOf(move));
    }
    for (const seat of this.seats) this.ask("score", ({ state }) => this.game.rules.score(state, seat));
  }

  /** Both games read it, because reading an outcome also takes a number from the game's stream of chance. */
  private readOutcome(text: string): unknown {
    const [outcome] = this.twins.map((twin) => twin.read("chance", text));
    return outcome;
  }

  private readMove(text: string, seat: Seat): unknown {
    const move = this.ask("check", ({ state }) => this.readBack(state, text, seat));
    this.repeats("moveText", () => this.game.notation.moveText(move));
    return move;
  }

  /** Tries the members that only a search uses. `move` is the move or the outcome that comes next. */
  private trySearch(move: unknown): void {
    const { rules } = this.game;
    const [position] = this.twins;
    for (const seat of this.seats) this.ask("evaluate", ({ state }) => rules.evaluate?.(state, seat));
    const played = position.playedWith(move);
    if (played !== undefined) this.shortcuts.look(position.state, played);
  }

  private moveTexts(seat: Seat): string[] | undefined {
    const { rules, views, notation } = this.game;
    const view = this.ask("view", ({ state }) => views.view(state, seat));
    this.repeats("viewText", () => jsonOf(view) && notation.viewText(view));
    const moves = this.ask("moves", ({ state }) => rules.moves?.(state, seat));
    return moves && Array.from(moves, notation.moveText);
  }

  private outcomeTexts(): string[] {
    const outcomes = this.ask("chance", (twin) => twin.outcomes).filter(([, probability]) => probability > 0);
    const texts = outcomes.map(([outcome]) => outcomeText(outcome));
    const alike = texts.find((text, i) => !isSame(outcomes[i][0], outcomes[texts.indexOf(text)][0]));
    if (alike !== undefined)
      throw new BrokenGame(`the game ${this.name}: chance() has two outcomes that are both written ${alike}`);
    return texts;
  }

  private readBack(state: unknown, text: string, seat: Seat): unknown {
    const { notation } = this.game;
    let problem: string;
    try {
      const move = notation.check(state, text, seat);
      if (notation.moveText(notation.check(state, notation.moveText(move), seat)) === notation.moveText(move))
        return move;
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
  outline: Game,
  game: GameParts,
  boardAt: (number: number) => unknown,
  hasTime: () => boolean,
): void {
  const random = seededRandom(1);
  const shortcuts = new ShortcutCheck(outline, game.rules);
  let moves = 0;
  function choose(texts: string[] | undefined): string | undefined {
    if (!texts || moves >= MOVES || !hasTime()) return undefined;
    moves++;
    return pick(random, texts);
  }
  for (let number = 1; number === 1 || (number <= BOARDS && hasTime()); number++) {
    const board = boardAt(number);
    if (!looksSame(board, boardAt(number))) throw unrepeatable(outline.name, "board");
    new Trial(outline, game, shortcuts, board, number).play(choose);
  }
}

/** Does what `tryGame` does, but with moves that bots have played. A game that does not list its moves needs this. */
export function tryMoves(
  outline: Game,
  game: GameParts,
  { board, chanceSeed, moves }: { board: unknown; chanceSeed: Seed; moves: readonly string[] },
): void {
  let played = 0;
  new Trial(outline, game, new ShortcutCheck(outline, game.rules), board, chanceSeed).play(() =>
    played < MOVES ? moves[played++] : undefined,
  );
}
