import { fillCommand, shellWord } from "../base/shell.ts";

/** The seats that the command names as `{p1}`, `{p2}`, ... */
export function seatsNamedIn(command: string): number[] {
  return [...new Set([...command.matchAll(/\{p([1-9]\d*)\}/g)].map(([, seat]) => Number(seat)))].sort((a, b) => a - b);
}

/** Whether it says itself where the bots go, as psyleague's commands do. */
export const namesPlayers = (command: string) => /\{(p[1-9]\d*|players)\}/.test(command);

/** The shell command that plays one game. Each bot's command is one argument, also where a placeholder stands in quotes. */
export function refereeCommand(command: string, bots: string[], seed: number): string {
  const seats = Object.fromEntries(bots.map((bot, seat) => [`p${seat + 1}`, bot]));
  const filled = fillCommand(command, { ...seats, players: bots, seed: String(seed) });
  if (namesPlayers(command)) return filled;
  return [filled, ...bots.map((bot, seat) => `-p${seat + 1} ${shellWord(bot)}`), `-d seed=${seed}`].join(" ");
}
