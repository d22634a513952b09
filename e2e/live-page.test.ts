import { once } from "node:events";
import { request } from "node:http";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { test as base, expectNoSidewaysScroll } from "./browser.ts";
import { ticketBot, until } from "./sandbox.ts";

/** The screen is small, so that even a short leaderboard can be scrolled both ways. */
const SMALL_PHONE = { viewport: { width: 360, height: 560 } };
/** Each game of this bot takes a few milliseconds, so that a league does not fill the disk. */
const SLOW = ticketBot("", { setUp: "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);" });

const test = base.extend({
  page: async ({ newPage }, use) => use(await newPage(SMALL_PHONE)),
});

function addVersions(box) {
  return box.json(["league", "add", "l", `<b>=${box.write("slow.js", SLOW)}`, "a=./slow.js"]);
}

async function serve(box, flags = "--for 5m") {
  const playing = box.start(`league play l --workers 1 --serve ${flags}`);
  await until(() => /Live at.*\n/.test(playing.stderr), "the address");
  return { playing, url: /http:\S+/.exec(playing.stderr)[0] };
}

const reaches = (page, state) => page.waitForSelector(`#live[data-state=${state}]`, { timeout: 60_000 });
const namesOn = (page) => page.locator("table").first().locator("td.name").allTextContents();
const nextUpdate = (page) =>
  page.evaluate(() => new Promise((done) => document.addEventListener("turneu:updated", () => done(), { once: true })));

test("updates keep the reader's sorting, scroll and focus, and Ctrl-C leaves the final standings", async ({
  box,
  page,
}) => {
  await addVersions(box);
  await box.json("league add l greedy");
  const { playing, url } = await serve(box);
  await page.goto(url);
  await page.getByRole("heading", { name: "Head to head" }).waitFor();
  expect(await page.textContent("#live-text")).toMatch(/^Played [\d,]+ games, about .* left\.$/);
  expect(await page.textContent("#live-time")).toMatch(/^Last updated at \d+:\d\d:\d\d/);

  const heading = page.getByRole("button", { name: /^version/ });
  await heading.press("Enter");
  await heading.press("Enter");
  const table = page.getByRole("region", { name: "Leaderboard" });
  await table.evaluate((region) => {
    region.scrollLeft = 60;
    window.scrollBy(0, region.getBoundingClientRect().top - 150);
  });
  const title = await page.title();
  await box.json("league add l b=random");
  await box.json("league retire l a");
  await until(async () => (await namesOn(page)).join() === "greedy,b,a (retired),<b>", "the sorted versions");
  await nextUpdate(page);
  expect(await page.title()).not.toBe(title);
  expect(await table.evaluate((region) => region.scrollLeft)).toBe(60);
  expect(Math.abs((await table.boundingBox()).y - 150)).toBeLessThan(2);
  expect(await heading.evaluate((button) => button === document.activeElement)).toBe(true);

  playing.child.kill("SIGINT");
  expect((await playing.done).code).toBe(130);
  await reaches(page, "interrupted");
  const { games, headline } = await box.json("league show l");
  expect(await page.title()).toContain(`${games.toLocaleString("en")} games, seed 1 (final)`);
  expect(await page.textContent("h1")).toBe(headline);
  expect(await namesOn(page)).toEqual(["greedy", "b", "a (retired)", "<b>"]);
  await expectNoSidewaysScroll(page);
});

test("the page says when it is stale or cut off, comes back, and ends with its budget", async ({ box, page }) => {
  await addVersions(box);
  const { playing, url } = await serve(box);
  await page.goto(url);
  await reaches(page, "playing");
  playing.child.kill("SIGSTOP");
  await reaches(page, "stale");
  playing.child.kill("SIGCONT");
  await reaches(page, "playing");
  playing.child.kill("SIGKILL");
  await reaches(page, "lost");
  expect(await namesOn(page)).toHaveLength(2);

  await playing.done;
  const again = await serve(box, `--for 4s --port ${new URL(url).port}`);
  expect((await again.playing.done).code).toBe(0);
  await reaches(page, "finished");
  expect(await page.textContent("#live-text")).toMatch(/^The budget of --for is spent\..*turneu report l$/s);
});

test("an error that ends the play is given on the page", async ({ box, page }) => {
  await addVersions(box);
  const { playing, url } = await serve(box);
  await page.goto(url);
  await reaches(page, "playing");
  await box.json("league retire l a");
  expect((await playing.done).code).toBe(2);
  await reaches(page, "failed");
  expect(await page.textContent("#live-text")).toContain("takes 2 versions, and the league has 1 in play");
  expect(await namesOn(page)).toContain("a (retired)");
});

test("nothing else is served, and a reader that takes nothing does not keep the command waiting", async ({ box }) => {
  await addVersions(box);
  const { playing, url } = await serve(box);
  const ask = async (path, options) => (await once(request(url + path, options).end(), "response"))[0];
  const statusOf = async (path, options) => (await ask(path, options)).statusCode;
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  for (const path of ["", "events"]) {
    expect(await statusOf(path, { headers: { host: "example.com" } })).toBe(403);
    expect(await statusOf(path, { method: "POST" })).toBe(405);
  }
  expect(await statusOf("league.json")).toBe(404);

  const stream = await ask("events");
  expect(stream.headers["content-type"]).toMatch(/^text\/event-stream/);
  stream.pause().on("error", () => {});
  playing.child.kill("SIGINT");
  await until(() => playing.child.exitCode !== null, "the end", 20);
  expect(playing.child.exitCode).toBe(130);
});

test("a stored report names every version with its gain, marks the retired, and makes no request", async ({
  box,
  page,
}) => {
  const labels = Array.from({ length: 16 }, (_, i) => `v${i + 1}`);
  await box.json(["league", "add", "l", ...labels.map((label, i) => `${label}=${i < 8 ? "random" : "greedy"}`)]);
  await box.json("league play l --games 2000 --workers 1");
  await box.json("league retire l v2");
  const { leaderboard } = await box.json("league show l");
  await box.inProcess("report l");
  const requests = [];
  page.on("request", (sent) => requests.push(sent.url()));
  const address = pathToFileURL(box.path("l/report.html")).href;
  await page.goto(address);

  const textsOf = (name, marks = "") =>
    page.locator(`section:has(h2:text-is("${name}")) svg:visible ${marks} text`).allTextContents();
  const names = (await textsOf("Rating by version")).filter((text) => text.startsWith("v"));
  expect(names).toEqual(labels.with(1, "v2 †"));
  const gains = (await textsOf("Rating by version", ".gains_marks")).filter(Boolean);
  expect(gains.map((text) => Number.parseFloat(text.replace(",", "")))).toEqual(
    labels.slice(1).map((label) => expect.closeTo(leaderboard.find((row) => row.strategy === label).gain, -0.1)),
  );
  expect(await textsOf("Ratings")).toContain("v2 †");
  expect(await page.textContent('section:has(h2:text-is("Head to head"))')).toContain("v2 †");
  expect(requests).toEqual([address]);
  expect(box.read("l/report.html")).not.toMatch(/connect-src|EventSource/);
});
