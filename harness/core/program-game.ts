import type { Game, GameParts } from "../../games/game.ts";
import { MAX_PLAYERS } from "../../games/game.ts";
import { InputError, within } from "../../games/input-error.ts";
import { wholeNumber } from "../../games/options.ts";
import { between } from "../../games/random.ts";
import { namesPlayers, seatsNamedIn } from "./referee-command.ts";

const MAX_SEED = 2 ** 31 - 1;

export function noMoves(game: string, what: string): InputError {
  return new InputError(
    `${what} needs a game's moves, and turneu sees none of ${game}, whose referee plays each game whole`,
  );
}

/** A game of which a referee program knows all, and turneu only the seeds. */
export function programGame(name: string, command: string): Game {
  const named = seatsNamedIn(command);
  const usual = Math.min(Math.max(2, ...named), MAX_PLAYERS);
  const unknown = (): never => {
    throw noMoves(name, "that");
  };
  const parts: GameParts<number> = {
    rules: { turn: unknown, play: unknown, score: unknown, playsOnAfterFault: true },
    boards: {
      source: { draw: (random) => between(random, 1, MAX_SEED) },
      start: unknown,
      maxMoves: () => 0,
      record: (seed) => ({ seed }),
      read: ({ seed }) =>
        within("the seed", () => wholeNumber(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)(String(seed))),
      traits: {},
    },
    views: { setup: unknown, view: unknown },
    notation: { check: unknown, moveText: unknown, greetingText: unknown, setupText: unknown, viewText: unknown },
    display: { draw: unknown, howToMove: "" },
    measure: { best: "highest", unit: "points" },
    entrants: [],
  };
  return {
    name,
    describe: "",
    players: usual,
    options: { players: { describe: "Players in a game", default: String(usual), parse: wholeNumber(2, MAX_PLAYERS) } },
    create({ players }) {
      if (named.length > 0 && (named.length !== players || named.at(-1) !== players)) {
        const names = named.map((seat) => `{p${seat}}`).join(", ");
        throw new InputError(
          `--game names ${names}, which are not the ${players} seats of a game; {players} stands for any number`,
        );
      }
      const warning =
        namesPlayers(command) && !command.includes("{seed}")
          ? "--game does not name {seed}, so the games on a board will not be alike, and none can be played again"
          : undefined;
      return { ...parts, players: Number(players), warning };
    },
  };
}
