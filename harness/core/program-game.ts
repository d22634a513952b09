import { type BoardFormat, MAX_PLAYERS } from "../../games/game.ts";
import { InputError, quoted, within } from "../../games/input-error.ts";
import { plainMinus, wholeNumber } from "../../games/options.ts";
import { between } from "../../games/random.ts";
import { parseSettings } from "../base/settings.ts";
import { type LoadedGame, numberBoards } from "./open-game.ts";
import type { RefereePlan } from "./plan.ts";
import { namesLog, namesPlayers, namesSeed, type RefereeSeed, seatsNamedIn } from "./referee-command.ts";
import { type RefereeSettings, refereeOptions } from "./referee-options.ts";
import { seatingFor } from "./seating.ts";

const MAX_SEED = 2 ** 31 - 1;
const safeWholeNumber = wholeNumber(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

/** Each seed has one form, so that two spellings of it are equal. */
export function parseRefereeSeed(given: string): RefereeSeed {
  const text = plainMinus(given.trim());
  if (/^[+-]?\d{1,100}$/.test(text))
    return Number.isSafeInteger(Number(text)) ? Number(text) + 0 : String(BigInt(text));
  if (/^[+-]?[\d.,]+e\+\d+$/i.test(text)) {
    throw new InputError(`${quoted(given)} has lost its last digits, as in a spreadsheet; save long seeds as text`);
  }
  return /^\w[\w-]{0,99}$/.test(text) && /\d/.test(text) ? text : safeWholeNumber(text);
}

/** Where the referee draws its own seeds, a board is only a number that groups one game from each seat. */
function seedBoards(field: "seed" | "id"): BoardFormat<RefereeSeed> {
  return {
    source: { draw: (random) => between(random, 1, MAX_SEED) },
    record: (seed) => ({ [field]: seed }),
    read: (record) => within("the seed", () => parseRefereeSeed(String(record[field]))),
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

const lacksSeed = (command: string, { unseeded }: RefereeSettings) =>
  !unseeded && namesPlayers(command) && !namesSeed(command);

function refuseContradictions(command: string, settings: RefereeSettings): void {
  const { players, unseeded, seeds, oldMode, result } = settings;
  if (unseeded && (namesSeed(command) || seeds)) {
    throw new InputError(`--unseeded gives the referee no seed, so leave out ${seeds ? "--seeds" : "{seed}"}`);
  }
  if (oldMode && (players === 1 || result || namesPlayers(command))) {
    throw new InputError(
      "with --old-mode turneu starts two or more bots itself and reads ###End, so leave out {p1} and --result",
    );
  }
  if (players === 1 && lacksSeed(command, settings)) {
    throw new InputError("--game does not name {seed}, so every case would be the same; name it, or add --unseeded");
  }
}

const NO_SEED =
  "--game does not name {seed}, so the games on a board will not be alike, and none can be played again; if the referee takes no seed, say --unseeded";

/** A game of which a referee program knows all, and turneu only the seeds. */
export function programGame(name: string, referee: RefereePlan): LoadedGame {
  const { command } = referee;
  const named = seatsNamedIn(command);
  const options = refereeOptions(named.length === 0 ? 2 : Math.min(Math.max(...named), MAX_PLAYERS));
  return {
    name,
    options,
    open(texts, seed) {
      const settings = parseSettings(options, texts);
      const { players, best, unseeded, oldMode } = settings;
      refuseOtherSeats(named, players);
      refuseContradictions(command, settings);
      const boards = seedBoards(unseeded ? "id" : "seed");
      return {
        ...numberBoards(boards, seed),
        kind: "referee-program",
        name,
        options,
        referee,
        settings: { ...settings, keepLogs: settings.keepLogs ?? (namesLog(command) ? "all" : undefined) },
        players,
        seating: seatingFor(players),
        measure: { best, unit: "points", rankBy: players === 1 && !unseeded ? "relative" : undefined },
        boards,
        hasSolver: false,
        hasLuck: false,
        hasSecretBoards: false,
        hasSecretsOrChance: false,
        hasTimes: players === 1 || oldMode,
        isOrderGiven: players > 1,
        isUnseeded: unseeded,
        warning: lacksSeed(command, settings) ? NO_SEED : undefined,
      };
    },
  };
}
