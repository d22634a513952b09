import { InputError, quoted, within } from "../../../games/input-error.ts";
import { realNumber } from "../../../games/options.ts";
import { didYouMean } from "../../base/nearest.ts";
import { LeagueTallies } from "../../core/league-tallies.ts";
import { emptyLedger } from "../../core/ledger.ts";
import { tallyOfBoard } from "../../core/scorer.ts";
import { Tally, tallyShape } from "../../core/tally.ts";
import { GameReader } from "../../store/game-reader.ts";
import { readFaults } from "../../store/read-faults.ts";
import { gamesByBoard, type StoredGame } from "../../store/read-games.ts";
import { countingOf, type League } from "../../store/read-league.ts";

const COMPARISONS: Record<string, (value: number, bound: number) => boolean> = {
  ">=": (value, bound) => value >= bound,
  "<=": (value, bound) => value <= bound,
  "!=": (value, bound) => value < bound || value > bound,
  "==": (value, bound) => value === bound,
  "=": (value, bound) => value === bound,
  ">": (value, bound) => value > bound,
  "<": (value, bound) => value < bound,
};

interface Condition {
  trait: string;
  holds(value: number): boolean;
}

function conditionOf(text: string, traits: string[]): Condition {
  const [, name, operator, bound] = /^\s*([^<>=]+?)\s*(>=|<=|!=|==?|>|<)\s*([^\s<>=]+)\s*$/.exec(text) ?? [];
  if (!name) throw new InputError(`--where: ${quoted(text.trim())} is no condition, such as "n>=50"`);
  const trait = traits.includes(name) ? name : traits.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!trait) {
    const hint = didYouMean(name, traits) ?? `; it has ${traits.join(", ") || "none"}`;
    throw new InputError(`--where: the game has no trait ${quoted(name)}${hint}`);
  }
  const limit = within("--where", () => realNumber(-Infinity, Infinity)(bound));
  return { trait, holds: (value) => COMPARISONS[operator](value, limit) };
}

/** Gives the function that says whether the board of some games meets all the conditions in this text. */
export function boardFilter(reader: GameReader, text: string): (rows: StoredGame[]) => boolean {
  const conditions = text.split(/,|&&|\s+and\s+/i).map((part) => conditionOf(part, reader.traitNames));
  return (rows) => conditions.every(({ trait, holds }) => holds(reader.trait(rows, trait)));
}

export const noSuchBoards = (text: string) => new InputError(`--where: no game of the league has a board with ${text}`);

/** Where the referee draws its own seeds, every game has a board of its own. */
function* gamesWithSameBoard(league: League): Generator<StoredGame[]> {
  for (const rows of gamesByBoard(league)) yield* league.game.isUnseeded ? rows.map((row) => [row]) : [rows];
}

/**
 * The league as it would stand on those boards alone whose traits meet the conditions. It takes a pass over the games.
 */
export function leagueWhere(league: League, text: string): League {
  const reader = new GameReader(league);
  const isWanted = boardFilter(reader, text);
  // Without the traits, the breakdown has one row for each version, which covers all the chosen boards.
  const game = { ...league.game };
  game.boards = { ...game.boards, traits: {} };
  const counting = countingOf(league.index);
  const ledger = emptyLedger();
  const forfeited = new Set<number>();
  const tallies = new LeagueTallies(
    new Tally(tallyShape(league.index.versions.length, game, counting)),
    ledger.matches,
  );
  ledger.stages.push(tallies.total);
  for (const rows of gamesWithSameBoard(league)) {
    if (!isWanted(rows)) continue;
    const { entrants, tally } = tallyOfBoard(game, { ...reader.playedBoard(rows), traits: [] }, counting);
    tallies.add(entrants, tally);
    ledger.games += rows.length;
    for (const { game, forfeits } of rows) if (forfeits !== 0) forfeited.add(game);
  }
  if (ledger.games === 0) throw noSuchBoards(text);
  for (const fault of [...readFaults(league, (game) => forfeited.has(game)).values()].flat()) {
    if (!ledger.firstFaults.some(({ entrant }) => entrant === fault.entrant)) ledger.firstFaults.push(fault);
  }
  return { ...league, game, ledger };
}
