import { InputError, quoted, within } from "../../../games/input-error.ts";
import { realNumber } from "../../../games/options.ts";
import { didYouMean } from "../../base/nearest.ts";
import { Tally, tallyShape } from "../../core/tally.ts";
import type { League } from "../../store/read-league.ts";
import { gamesByBoard, scoreRows } from "../../store/score-rows.ts";
import { traitsInRows } from "../run/referee-data.ts";
import { Results } from "./matches.ts";

const COMPARISONS: Record<string, (value: number, bound: number) => boolean> = {
  ">=": (value, bound) => value >= bound,
  "<=": (value, bound) => value <= bound,
  "!=": (value, bound) => value < bound || value > bound,
  "==": (value, bound) => value === bound,
  "=": (value, bound) => value === bound,
  ">": (value, bound) => value > bound,
  "<": (value, bound) => value < bound,
};

function conditionsOf(text: string, traits: string[]): ((values: Record<string, number>) => boolean)[] {
  return text.split(/,|&&|\s+and\s+/i).map((part) => {
    const [, name, operator, bound] = /^\s*([^<>=]+?)\s*(>=|<=|!=|==?|>|<)\s*([^\s<>=]+)\s*$/.exec(part) ?? [];
    if (!name) throw new InputError(`--where: ${quoted(part.trim())} is no condition, such as "n>=50"`);
    const trait =
      traits.find((known) => known === name) ?? traits.find((known) => known.toLowerCase() === name.toLowerCase());
    if (!trait)
      throw new InputError(
        `--where: the game has no trait ${quoted(name)}${didYouMean(name, traits) ?? `; it has ${traits.join(", ") || "none"}`}`,
      );
    const limit = within("--where", () => realNumber(-Infinity, Infinity)(bound));
    return (values) => COMPARISONS[operator](values[trait], limit);
  });
}

/** The league as it would stand on those boards alone whose traits meet the conditions. It takes a pass over the games. */
export function leagueWhere(league: League, text: string): League {
  const traitsOf = traitsInRows(league);
  const conditions = conditionsOf(text, league.game.reported?.traits ?? Object.keys(league.game.boards.traits));
  const game = { ...league.game, reported: undefined, boards: { ...league.game.boards, traits: {} } };
  const results = new Results(new Tally(tallyShape(league.index.versions.length, game)), []);
  let open: { versions: number[]; tally: Tally } | undefined;
  let count = 0;
  for (const games of gamesByBoard(league)) {
    const traits = traitsOf(games);
    if (!conditions.every((holds) => holds(traits))) continue;
    const versions = [...new Set(games.flatMap(({ entrants }) => entrants))].sort((a, b) => a - b);
    if (open?.versions.join() !== versions.join()) {
      if (open) results.add(open.versions, open.tally);
      open = { versions, tally: new Tally(tallyShape(versions.length, game)) };
    }
    scoreRows(
      open.tally,
      game,
      undefined,
      games.map((row) => ({ ...row, entrants: row.entrants.map((version) => versions.indexOf(version)) })),
    );
    count += games.length;
  }
  if (!open) throw new InputError(`--where: no game of the league has a board with ${text}`);
  results.add(open.versions, open.tally);
  return {
    ...league,
    game,
    progress: { ...league.progress, games: count, stages: [results.total], matches: results.matches },
  };
}
