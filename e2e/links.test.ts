// The manual's links must work, both in a clone and in the installed package.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { anchorsOf, readPage, relativeLinksOf } from "./markdown.ts";
import { ROOT } from "./sandbox.ts";

/** npm packs these files whether or not package.json lists them. */
const ALWAYS_PACKED = ["README.md", "LICENSE", "package.json"];

function pagesIn(folder: string): string[] {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".md")).map((name) => join(folder, name));
}

const docs = pagesIn("docs");
const links = ["README.md", "CHANGELOG.md", ...docs, ...pagesIn("examples")].flatMap((page) =>
  relativeLinksOf(readPage(page)).map((link) => {
    const [path, anchor] = link.split("#");
    return { page, target: path === "" ? page : join(dirname(page), path), anchor, label: `${page}: ${link}` };
  }),
);

test("every relative link leads to a file, and to a heading if it names one", () => {
  const broken = links.filter(({ target, anchor }) => {
    if (!existsSync(join(ROOT, target))) return true;
    return anchor !== undefined && !anchorsOf(readPage(target)).includes(anchor);
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken.map(({ label }) => label)).toEqual([]);
});

test("the package ships every file that the manual links to", () => {
  const shipped = [...ALWAYS_PACKED, ...JSON.parse(readPage("package.json")).files];
  const missing = links.filter(({ target }) => !shipped.some((path) => `${target}/`.startsWith(`${path}/`)));
  expect(missing.map(({ label }) => label)).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const listed = links.filter(({ page }) => page === "README.md").map(({ target }) => target);
  expect(docs.filter((page) => !listed.includes(page))).toEqual([]);
});
