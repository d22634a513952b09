import { printable } from "./printable.ts";
import { flagOf } from "./settings.ts";

/** Text as one word of a shell command that can be pasted. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_@%+:,./-][\p{L}\p{N}_@%+=:,./-]*$/u.test(text)) return text;
  if (printable(text) === text) return `'${text.replaceAll("'", "'\\''")}'`;
  return `$'${printable(text.replace(/[\\']/g, "\\$&"))}'`;
}

/** The command that asks for the same work again. */
export function commandLine(
  command: string,
  { entrants, settings }: { entrants: string[]; settings: Record<string, string> },
): string {
  const flags = Object.entries(settings).flatMap(([name, text]) => {
    if (text === "true") return [flagOf(name)];
    return text === "false" || text.startsWith("-") ? [`${flagOf(name)}=${text}`] : [flagOf(name), text];
  });
  return ["turneu", command, ...entrants, ...flags].map(shellWord).join(" ");
}
