import type { Outcome } from "../../results/outcome.ts";
import { html, type Markup } from "./html.ts";

const SIGNS = { passed: "✓", failed: "✕", undecided: "?" };
const WORDS = { passed: "Passed", failed: "Failed", undecided: "Undecided" };

/** Each outcome has its own sign, word and outline, so that colour is never the only cue. */
export function outcomeBadge(outcome: Outcome, words = WORDS[outcome]): Markup {
  return html`<span class="badge ${outcome}"><span aria-hidden="true">${SIGNS[outcome]}</span> ${words}</span>`;
}

/** The large badge that stands under a page's headline. */
export function verdictBadge(outcome: Outcome, words?: string): Markup {
  return html`<p class="verdict">${outcomeBadge(outcome, words)}</p>`;
}
