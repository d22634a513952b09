// Writes commands for /bin/sh, so that a user's text stays text in them.

import { escapeUnprintable } from "./printable.ts";
import { flagOf } from "./settings.ts";

const PLAIN_WORD = /^[\p{L}\p{N}_@%+:,./-][\p{L}\p{N}_@%+=:,./-]*$/u;

/** Quotes text as one word of a shell command. */
export function shellWord(text: string): string {
  return PLAIN_WORD.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * Makes a command of such words fit to be shown and pasted. A control character can only stand inside a word's quotes,
 * so those are closed around its escape.
 */
export function pasteable(command: string): string {
  return escapeUnprintable(command, (escaped) => `'$'${escaped}''`);
}

/** A turneu command with these words, as it is shown to the user. */
export function turneuCommand(...words: string[]): string {
  return pasteable(["turneu", ...words].map(shellWord).join(" "));
}

/** Settings as the flags that give them. */
export function flagWords(settings: Record<string, string>): string[] {
  return Object.entries(settings).flatMap(([name, text]) => {
    if (text === "true") return [flagOf(name)];
    return text === "false" || text.startsWith("-") ? [`${flagOf(name)}=${text}`] : [flagOf(name), text];
  });
}

/** The command that asks for the same work again. */
export function commandLine(
  command: string,
  request: { entrants: string[]; against?: string[]; settings: Record<string, string> },
): string {
  const { entrants, against = [], settings } = request;
  return turneuCommand(command, ...entrants, ...against.flatMap((spec) => ["--against", spec]), ...flagWords(settings));
}

/** Fills each `{name}` of `values` into a command as text, also where it stands in quotes. A list gives several words. */
export function fillCommand(command: string, values: Record<string, string | string[]>): string {
  let filled = "";
  let openQuote = "";
  for (let at = 0; at < command.length; at++) {
    const character = command[at];
    const mayBeName = character === "{" && command[at - 1] !== "$";
    const name = mayBeName ? /^\{([\w-]+)\}/.exec(command.slice(at))?.[1] : undefined;
    if (name !== undefined && Object.hasOwn(values, name)) {
      const words = [values[name]].flat().map(shellWord).join(" ");
      // Words that needed quoting must stand outside the command's own quotes.
      filled += words === values[name] ? words : openQuote + words + openQuote;
      at += name.length + 1;
    } else if (character === "\\" && openQuote !== "'") {
      at++;
      filled += character + (command[at] ?? "");
    } else {
      if (character === openQuote) openQuote = "";
      else if (openQuote === "" && "'\"".includes(character)) openQuote = character;
      filled += character;
    }
  }
  return filled;
}
