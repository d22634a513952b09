// The flags that say how to talk to a referee program. They are the options of its game.

import { MAX_PLAYERS } from "../../games/game.ts";
import { InputError, messageOf, quoted } from "../../games/input-error.ts";
import { aSwitch, type Options, oneOf, type Parsed, wholeNumber, wholeRange } from "../../games/options.ts";

const MAX_LISTED_SEEDS = 1_000_000;

function resultPattern(text: string): RegExp {
  let pattern: RegExp;
  try {
    pattern = new RegExp(text);
  } catch (error) {
    throw new InputError(messageOf(error));
  }
  // With an empty alternative any pattern matches the empty text, and the match has a place for each group.
  const groups = (new RegExp(`${text}|`).exec("")?.length ?? 1) - 1;
  if (groups === 0) throw new InputError(`${quoted(text)} has no group; put the score's part in parentheses`);
  return pattern;
}

function seedRanges(text: string): number[] {
  const ranges = text.split(",").map(wholeRange(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
  if (ranges.reduce((count, { low, high }) => count + high - low + 1, 0) > MAX_LISTED_SEEDS) {
    throw new InputError("that is more than a million seeds");
  }
  const seeds = ranges.flatMap(({ low, high }) => Array.from({ length: high - low + 1 }, (_, i) => low + i));
  return [...new Set(seeds)];
}

export function refereeOptions(usualPlayers: number) {
  return {
    players: { describe: "Players in a game", default: String(usualPlayers), parse: wholeNumber(1, MAX_PLAYERS) },
    best: { describe: "Which score wins: highest or lowest", default: "highest", parse: oneOf("highest", "lowest") },
    result: { describe: "A pattern for the lines with the scores; its first group is the score", parse: resultPattern },
    seeds: { describe: "The seeds to play, such as 0..99 or 1,5,10..19", parse: seedRanges },
    unseeded: aSwitch("The referee takes no seed, and draws its own"),
    oldMode: aSwitch("Start the bots, and speak cg-brutaltester's old protocol with the referee"),
    keepLogs: {
      describe: "Keep the referee's output and {log} for: all, losses (of the first entrant) or faults",
      parse: oneOf("all", "losses", "faults"),
    },
  } satisfies Options;
}

export type RefereeSettings = Parsed<ReturnType<typeof refereeOptions>>;
