import { InputError } from "../../games/input-error.ts";
import { aSwitch } from "../../games/options.ts";
import { peekFlags } from "../session/input.ts";
import type { Terminal } from "./terminal.ts";

export const MARKDOWN_FLAG = { markdown: aSwitch("Print a comment for a pull request") };

/** Parses the value of --markdown, and refuses it beside --json. */
export function wantsMarkdown(value: unknown, { json }: Terminal): boolean {
  const { markdown } = peekFlags(MARKDOWN_FLAG, { markdown: value });
  if (markdown && json) throw new InputError("choose --markdown or --json, not both");
  return markdown;
}
