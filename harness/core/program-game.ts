import { type BoardFormat, MAX_PLAYERS } from "../../games/game.ts";
import { InputError, within } from "../../games/input-error.ts";
import { wholeNumber } from "../../games/options.ts";
import { between } from "../../games/random.ts";
import { parseSettings } from "../base/settings.ts";
import { type LoadedGame, numberBoards } from "./open-game.ts";
import type { RefereePlan } from "./plan.ts";
import { namesPlayers, seatsNamedIn } from "./referee-command.ts";
import { seatingFor } from "./seating.ts";

const MAX_SEED = 2 ** 31 - 1;
const parseSeed = wholeNumber(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

function seedBoards(): BoardFormat<number> {
  return {
    source: { draw: (random) => between(random, 1, MAX_SEED) },
    record: (seed) => ({ seed }),
    read: ({ seed }) => within("the seed", () => parseSeed(String(seed))),
    traits: {},
  };
}

function refuseOtherSeats(named: number[], players: number): void {
  if (named.length === 0 || (named.length === players && named.at(-1) === players)) return;
  const names = named.map((seat) => `{p${seat}}`).join(", ");
  throw new InputError(
    `--game names ${names}, which are not the ${players} seats of a game; {players} stands for any number`,
  );
}

function warningAbout(command: string): string | undefined {
  if (!namesPlayers(command) || command.includes("{seed}")) return undefined;
  return "--game does not name {seed}, so the games on a board will not be alike, and none can be played again";
}

/** A game of which a referee program knows all, and turneu only the seeds. */
export function programGame(name: string, referee: RefereePlan): LoadedGame {
  const { command } = referee;
  const named = seatsNamedIn(command);
  const usualPlayers = Math.min(Math.max(2, ...named), MAX_PLAYERS);
  const options = {
    players: { describe: "Players in a game", default: String(usualPlayers), parse: wholeNumber(2, MAX_PLAYERS) },
  };
  return {
    name,
    options,
    open(texts, seed) {
      const { players } = parseSettings(options, texts);
      refuseOtherSeats(named, players);
      const boards = seedBoards();
      return {
        ...numberBoards(boards, seed),
        kind: "referee-program",
        name,
        options,
        referee,
        players,
        seating: seatingFor(players),
        measure: { best: "highest", unit: "points" },
        boards,
        hasSolver: false,
        hasLuck: false,
        hasSecretBoards: false,
        hasSecretsOrChance: false,
        hasTimes: false,
        warning: warningAbout(command),
      };
    },
  };
}
