import { printableLines } from "./printable.ts";

/** Punctuation that Markdown or HTML could take for markup is escaped. */
export function markdownText(text: string): string {
  const entities: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
  return text.replace(/[\\`*_[\]|~$<>&]/g, (mark) => entities[mark] ?? `\\${mark}`);
}

/** Shows text as it is, in a fence that nothing in it can close. */
export function markdownBlock(text: string): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${printableLines(text)}\n${fence}`;
}
