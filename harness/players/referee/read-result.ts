import type { Seat } from "../../../games/game.ts";
import type { GameData } from "../../core/game-record.ts";

/** So many numbers of a game, and of each seat, become columns. */
const MAX_NUMBERS = 50;
const MAX_NAME = 100;

type Numbers = Record<string, number>;

export interface RefereeResult {
  scores: number[];
  /** The seats that it blames. */
  faulty: Seat[];
  /** What it said, for a fault's detail. */
  said: string;
  data?: GameData;
}

function numbersIn(data: unknown): Numbers {
  const entries = typeof data === "object" && data !== null ? Object.entries(data) : [];
  const isNumber = ([name, value]: [string, unknown]) =>
    Number.isFinite(value) && name !== "" && name.length <= MAX_NAME;
  return Object.fromEntries(entries.filter(isNumber).slice(0, MAX_NUMBERS));
}

/** The JSON may have lines of other text around it, and lines of its own. */
function jsonIn(output: string): Record<string, unknown> | undefined {
  const lines = output
    .split("\n")
    .filter((line) => line.includes('"ranks"'))
    .reverse();
  const blocks = output.match(/^\{\s*$.*?^\}/gms) ?? [];
  for (const text of [output, ...lines, ...blocks.reverse()]) {
    try {
      const json = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
      if ("ranks" in json) return json;
    } catch {
      // The next may be it.
    }
  }
  return undefined;
}

/** psyleague's form has no scores, so a seat gets a point for each other that it beat, and half for each equal. */
function fromJson({ ranks, errors, test_data, player_data }: Record<string, unknown>, players: number): RefereeResult {
  if (!Array.isArray(ranks) || ranks.length !== players || !ranks.every(Number.isFinite))
    throw new Error(`its "ranks" are not ${players} numbers`);
  const flags = errors ?? ranks.map(() => 0);
  if (!Array.isArray(flags) || flags.length !== players)
    throw new Error(`its "errors" are not one for each of ${players} seats`);
  return {
    scores: ranks.map((own) => ranks.reduce((sum, rank) => sum + (1 + Math.sign(rank - own)) / 2, -0.5)),
    faulty: [...flags.keys()].filter((seat) => flags[seat]),
    said: `the errors ${JSON.stringify(flags).slice(0, 300)}`,
    data: {
      game: numbersIn(test_data),
      seats: ranks.map((_, seat) => numbersIn(Array.isArray(player_data) ? player_data[seat] : undefined)),
    },
  };
}

/** cg-brutaltester's form: the first lines of whole numbers alone that have one for each seat. */
function scoresIn(output: string, players: number): number[] | undefined {
  const runs = output.match(/(?:^[ \t]*-?\d+(?:[ \t]+-?\d+)*[ \t]*(?:\n+|$))+/gm) ?? [];
  return runs
    .map((run) =>
      run
        .trim()
        .split(/\s+/)
        .map((word) => Number(word) + 0),
    )
    .find(({ length }) => length === players);
}

/** What a referee printed, in either form. Throws an error that says what is amiss. */
export function readResult(printed: string, players: number): RefereeResult {
  const output = printed.replace(/^\ufeff|\r/g, "");
  const json = jsonIn(output);
  if (json) return fromJson(json, players);
  const scores = scoresIn(output, players);
  if (!scores) throw new Error(`it printed neither ${players} whole-number scores nor JSON with "ranks"`);
  return {
    scores,
    faulty: [...scores.keys()].filter((seat) => scores[seat] < 0),
    said: `the scores ${scores.join(" ")}`,
  };
}
