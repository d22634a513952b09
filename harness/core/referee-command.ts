const PLACEHOLDER = /^\{(p[1-9]\d*|players|seed)\}/;

const quote = (text: string) => (/^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The seats that the command names as `{p1}`, `{p2}`, ... */
export function seatsNamedIn(command: string): number[] {
  return [...new Set([...command.matchAll(/\{p([1-9]\d*)\}/g)].map(([, seat]) => Number(seat)))].sort((a, b) => a - b);
}

/** Whether it says itself where the bots go, as psyleague's commands do. */
export const namesPlayers = (command: string) => /\{(p[1-9]\d*|players)\}/.test(command);

/** The shell command that plays one game. Each bot's command is one argument, also where a placeholder stands in quotes. */
export function refereeCommand(command: string, bots: string[], seed: number): string {
  let filled = "";
  let openQuote = "";
  for (let at = 0; at < command.length; at++) {
    const [whole, name] = PLACEHOLDER.exec(command.slice(at)) ?? [];
    const character = command[at];
    if (whole) {
      const words = name === "players" ? bots : [bots[Number(name.slice(1)) - 1]];
      filled += name === "seed" ? seed : openQuote + words.map(quote).join(" ") + openQuote;
      at += whole.length - 1;
    } else if (character === "\\" && openQuote !== "'") {
      filled += character + (command[++at] ?? "");
    } else {
      if ("'\"".includes(character) && [character, ""].includes(openQuote)) openQuote = openQuote ? "" : character;
      filled += character;
    }
  }
  if (namesPlayers(command)) return filled;
  return [filled, ...bots.map((bot, seat) => `-p${seat + 1} ${quote(bot)}`), `-d seed=${seed}`].join(" ");
}
