// Reads the parts of the manual's pages that the tests check.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./sandbox.ts";

export interface CodeBlock {
  language: string;
  /** The file that the block holds or changes, from an opening fence such as ```ts file=bot.ts. */
  file: string | undefined;
  text: string;
}

const CODE_BLOCK = /^(`{3,})(\w*)(?: file=(\S+))?\n([\s\S]*?)^\1$/gm;

export const readPage = (path: string) => readFileSync(join(ROOT, path), "utf8");

export function codeBlocksOf(page: string): CodeBlock[] {
  return [...page.matchAll(CODE_BLOCK)].map(([, , language, file, text]) => ({ language, file, text }));
}

/** The targets of a page's links and pictures, except those on the web. */
export function relativeLinksOf(page: string): string[] {
  const prose = page.replace(CODE_BLOCK, "").replace(/`[^`\n]*`/g, "");
  const targets = [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map(([, target]) => target);
  return targets.filter((target) => !/^\w+:/.test(target));
}

/** The anchors that GitHub gives to a page's headings. */
export function anchorsOf(page: string): string[] {
  const headings = [...page.replace(CODE_BLOCK, "").matchAll(/^#+ (.+)$/gm)].map(([, heading]) => heading);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}
