/** Text as one word for /bin/sh, byte for byte. */
export const quotedWord = (text: string) =>
  /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** A shell command with each `{name}` of `values` filled in as text, also where it stands in quotes. A list gives several words. */
export function fillCommand(command: string, values: Record<string, string | string[]>): string {
  let filled = "";
  let openQuote = "";
  for (let at = 0; at < command.length; at++) {
    const character = command[at];
    const name =
      character === "{" && command[at - 1] !== "$" ? /^\{([\w-]+)\}/.exec(command.slice(at))?.[1] : undefined;
    if (name !== undefined && Object.hasOwn(values, name)) {
      const words = [values[name]].flat().map(quotedWord).join(" ");
      filled += words === values[name] ? words : openQuote + words + openQuote;
      at += name.length + 1;
    } else if (character === "\\" && openQuote !== "'") {
      filled += character + (command[++at] ?? "");
    } else {
      if ("'\"".includes(character) && [character, ""].includes(openQuote)) openQuote = openQuote ? "" : character;
      filled += character;
    }
  }
  return filled;
}
