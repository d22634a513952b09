import { fillCommand, shellWord } from "../base/shell.ts";

/** A referee's seed is a number, or text where no number could hold it exactly. */
export type RefereeSeed = number | string;

/** What a referee's command is given for one game. */
export interface GameArguments {
  bots: string[];
  /** A referee that takes no seed is given none. */
  seed: RefereeSeed | undefined;
  log: string;
}

const PADDED_SEED = /\{seed:(\d{1,2})\}/gi;

/** cgarena writes the same placeholders in capitals. */
const inLowerCase = (command: string) =>
  command.replace(/(?<!\$)\{(SEED|PLAYERS|LOG|P[1-9]\d*)\}/g, (placeholder) => placeholder.toLowerCase());

/** The seats that the command names as `{p1}`, `{p2}`, ... */
export function seatsNamedIn(command: string): number[] {
  const named = [...inLowerCase(command).matchAll(/\{p([1-9]\d*)\}/g)].map(([, seat]) => Number(seat));
  return [...new Set(named)].sort((a, b) => a - b);
}

/** Whether it says itself where the bots go, as psyleague's commands do. */
export const namesPlayers = (command: string) => /\{(p[1-9]\d*|players)\}/.test(inLowerCase(command));
export const namesSeed = (command: string) => /(?<!\$)\{seed(:\d{1,2})?\}/i.test(command);
export const namesLog = (command: string) => /(?<!\$)\{log\}/i.test(command);

/** Fills in the placeholders. Each bot's command is one argument, also where a placeholder stands in quotes. */
export function fillPlaceholders(command: string, { bots, seed = "", log }: GameArguments): string {
  const values: Record<string, string | string[]> = { players: bots, seed: String(seed), log };
  for (const [seat, bot] of bots.entries()) values[`p${seat + 1}`] = bot;
  const template = inLowerCase(command).replace(PADDED_SEED, (_, width: string) => {
    values[`seed-${width}`] = String(seed).replace(/\d+/, (digits) => digits.padStart(Number(width), "0"));
    return `{seed-${width}}`;
  });
  return fillCommand(template, values);
}

/** The shell command that plays one game. Without placeholders for the bots, it gets cg-brutaltester's arguments. */
export function refereeCommand(command: string, game: GameArguments): string {
  const filled = fillPlaceholders(command, game);
  if (namesPlayers(command)) return filled;
  const bots = game.bots.map((bot, seat) => `-p${seat + 1} ${shellWord(bot)}`);
  const seed = game.seed === undefined ? [] : [`-d seed=${game.seed}`];
  return [filled, ...bots, ...seed].join(" ");
}
