/** A page with fewer sections than this needs no list of them. */
const FEWEST_LISTED = 3;

/**
 * Gives each heading of a page's body an id, and lists the headings before the first section. It takes and returns
 * HTML. Users' text in it is escaped, so it cannot pose as a heading.
 */
export function withContents(body: string): string {
  const links: string[] = [];
  const ids = new Set<string>();
  const anchored = body.replace(/<h2>(.*?)<\/h2>/g, (_, title: string) => {
    // An id comes from the title, so that a link still works after a live page has gained a section.
    let id = `section-${title.toLowerCase().replace(/[^a-z0-9]+/g, "-")}`;
    while (ids.has(id)) id += "-again";
    ids.add(id);
    links.push(`<li><a href="#${id}">${title}</a></li>`);
    return `<h2 id="${id}">${title}</h2>`;
  });
  if (links.length < FEWEST_LISTED) return anchored;
  const contents = `<nav class="contents" aria-label="Contents"><ul>${links.join("")}</ul></nav>\n`;
  return anchored.replace("<section", (opening) => contents + opening);
}
