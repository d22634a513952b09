import { readFileSync } from "node:fs";
import { join } from "node:path";
import { printableLines } from "../../base/printable.ts";
import { shipped } from "../../base/shipped.ts";
import { VERSION } from "../../base/version.ts";
import { replaceFile } from "../../base/write-file.ts";
import { REPORT_FILE } from "../../store/file-names.ts";
import type { Grid } from "../grid.ts";
import { COLUMN_MEANINGS } from "./column-meanings.ts";
import { withContents } from "./contents.ts";

/** Text that is already safe to put into the page. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Markup | string | number | false | null | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  return printableLines(String(content)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A template whose values are escaped unless they are Markup, so that text cannot become markup by oversight. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((text, part, i) => text + render(values[i - 1]) + part));
}

export function section(title: string, explanation: string, body: Content): Markup {
  return html`<section><h2>${title}</h2>${explanation && html`<p class="note">${explanation}</p>`}${body}</section>\n`;
}

/** Puts content that may be wider than the screen into a box that scrolls sideways, also from the keyboard. */
export function scrolling(name: string, body: Content): Markup {
  return html`<div class="scroll" tabindex="0" role="region" aria-label="${name}">${body}</div>`;
}

function classOfColumn({ text, title }: Grid["columns"][number], hasNames: boolean): string {
  if (text) return hasNames ? "text name" : "text";
  return title === "" ? "spread" : "figure";
}

function headingOf({ title, meaning, lowIsBest }: Grid["columns"][number], className: string): Markup {
  const tooltip = meaning ?? COLUMN_MEANINGS.get(title);
  if (title === "") return html`<th scope="col" class="${className}" title="${tooltip}">95%</th>`;
  const button = html`<button type="button">${title}</button>`;
  return html`<th scope="col" class="${className}" data-best="${lowIsBest ? "low" : "high"}" title="${tooltip}">${button}</th>`;
}

/** The first column of text holds the names, which stay in view while the table scrolls. */
export function sortableGrid(name: string, { columns, rows, values }: Grid): Markup {
  const namesAt = columns.findIndex(({ text }) => text);
  const classes = columns.map((column, i) => classOfColumn(column, i === namesAt));
  const header = columns.map((column, i) => headingOf(column, classes[i]));
  const body = rows.map((texts, row) => {
    const cells = texts.map((text, i) => html`<td class="${classes[i]}" data-value="${values[row][i]}">${text}</td>`);
    return html`<tr>${cells}</tr>\n`;
  });
  return scrolling(name, html`<table class="sortable"><thead><tr>${header}</tr></thead><tbody>${body}</tbody></table>`);
}

export function reproduction(command: string, machines: string[]): Markup {
  const where = machines.length > 0 ? ` Times were measured on ${machines.join("; ")}.` : "";
  return section(
    "Do it again",
    `This command plays the same games.${where}`,
    html`<pre class="command">${command}</pre>`,
  );
}

/** Embeds data for the page's script. Every `<` is escaped, so nothing in the data can close the element. */
export function dataBlock(id: string, value: unknown): Markup {
  const json = JSON.stringify(value).replaceAll("<", "\\u003c");
  return html`<script type="application/json" id="${id}">${new Markup(json)}</script>`;
}

export const pageFile = (name: string) =>
  new Markup(readFileSync(shipped(`harness/present/report/page/${name}`), "utf8"));

/** A script inside a page cannot import another, so its modules are joined. List each after those that it imports. */
export function pageScript(names: string[]): Markup {
  const joined = names.map((name) => pageFile(name).text).join("\n");
  return html`<script type="module">${new Markup(joined.replace(/^import .*\n/gm, ""))}</script>`;
}

/** Writes a page that needs no other file. Its policy forbids every request, except a live page's to its own server. */
export function pageText(title: string, headline: string, body: Content, { isLive = false } = {}): string {
  const page = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'${isLive && html`; connect-src 'self'`}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${pageFile("report.css")}</style>
</head>
<body>
<main>
<header><p class="note">${title}</p><h1>${headline}</h1></header>
${new Markup(withContents(render(body)))}
<footer class="note">Written by turneu ${VERSION}.</footer>
</main>
${pageScript(["sorting.js"])}
</body>
</html>
`;
  return page.text;
}

/** Writes a folder's report, and returns the file's path. */
export function writePage(folder: string, title: string, headline: string, body: Content): string {
  const path = join(folder, REPORT_FILE);
  replaceFile(path, pageText(title, headline, body));
  return path;
}
