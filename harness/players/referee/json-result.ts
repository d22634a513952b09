// The JSON that referees print for psyleague and cgarena.

import { BY_REFEREE, type Fault } from "../../core/fault.ts";
import type { RefereeSettings } from "../../core/referee-options.ts";
import { dataFrom, numberFrom, type RefereeResult, type Reported, scoresOfRanks } from "./result.ts";

type Json = Record<string, unknown>;

const KNOWN_MEMBERS = ["ranks", "errors", "test_data", "player_data", "attributes", "players"];

const isObject = (value: unknown): value is Json => typeof value === "object" && value !== null;
const isGame = (value: unknown): value is Json => isObject(value) && "ranks" in value;
const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function gamesIn(text: string): Json[] | undefined {
  // A 64-bit seed would lose digits as a number.
  const exact = text.replace(/("(?:seed|value)"\s*:\s*)(-?\d{16,})(?=\s*[,}])/g, '$1"$2"');
  for (const pattern of [/\[\s*\{.*\}\s*\]/s, /\{.*\}/s]) {
    try {
      const games: unknown[] = [JSON.parse(pattern.exec(exact)?.[0] ?? "")].flat();
      if (games.every(isGame)) return games;
    } catch {
      // It may be of the other form.
    }
  }
  return undefined;
}

/** Finds one game or a list of them. The JSON may have lines of other text around it, and lines of its own. */
export function findJson(output: string): Json[] | undefined {
  const lines = output.split("\n").filter((line) => line.includes('"ranks"'));
  if (lines.length === 0) return undefined;
  const blocks = output.match(/^\{\s*$.*?^\}|^\[\s*$.*?^\]/gms) ?? [];
  for (const text of [output, ...blocks.reverse(), ...lines.reverse()]) {
    const games = gamesIn(text);
    if (games) return games;
  }
  return undefined;
}

function reportsIn(game: Json): Reported[] {
  const members = (data: unknown, seat?: number) =>
    Object.entries(isObject(data) ? data : {}).map(([name, value]) => ({ name, value, seat }));
  const attributes = listIn(game.attributes)
    .filter(isObject)
    .map(({ name, value, player, turn }) => ({
      name: typeof turn === "number" ? `${name}_turn_${turn}` : String(name),
      value,
      seat: numberFrom(player),
    }));
  const others = members(game).filter(({ name }) => !KNOWN_MEMBERS.includes(name));
  return [...members(game.test_data), ...listIn(game.player_data).flatMap(members), ...attributes, ...others];
}

function ranksIn({ ranks }: Json, players: number): number[] {
  const numbers = listIn(ranks).flatMap((rank) => numberFrom(rank) ?? []);
  if (numbers.length !== players) throw new Error(`its "ranks" are not ${players} numbers`);
  return numbers;
}

function faultsIn({ errors }: Json, players: number): (Fault | undefined)[] {
  const flags = errors ?? new Array(players).fill(0);
  if (!Array.isArray(flags) || flags.length !== players) {
    throw new Error(`its "errors" are not one for each of ${players} seats`);
  }
  const detail = `the referee blames it, with the errors ${JSON.stringify(flags).slice(0, 300)}`;
  return flags.map((flag) => ((numberFrom(flag) ?? flag) ? { reason: "crash", detail, rule: BY_REFEREE } : undefined));
}

/** A list of games counts as one game, in which the points of all are added up. */
export function resultOfJson(games: Json[], { players, best }: RefereeSettings): RefereeResult {
  const scores = games.map((game) => scoresOfRanks(ranksIn(game, players), best));
  const faults = games.map((game) => faultsIn(game, players));
  return {
    scores: scores[0].map((_, seat) => scores.reduce((sum, each) => sum + each[seat], 0)),
    faults: faults[0].map((_, seat) => faults.find((each) => each[seat])?.[seat]),
    data: dataFrom(games.flatMap(reportsIn), players),
  };
}
