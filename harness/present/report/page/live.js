// Takes the updates that serve-page.ts sends, and says in the status bar how current the page is.
import { showPage } from "./live-patch.js";

/** The server sends an update every second, so this much silence means that something is wrong. */
const STALE_MS = 8000;
/** The charts' own time is given once they are this far behind the standings. */
const CHARTS_LAG_MS = 3000;
const STATE_NAMES = {
  playing: "Live",
  finished: "Finished",
  interrupted: "Stopped",
  failed: "Failed",
  stale: "Out of date",
  lost: "Connection lost",
};

const bar = document.getElementById("live");
const progress = document.getElementById("live-progress");
const clock = (date) => new Date(date).toLocaleTimeString();
let staleTimer;

function setText(id, text) {
  const element = document.getElementById(id);
  // Writing the same text again would undo a selection, and make a screen reader repeat it.
  if (element.textContent !== text) element.textContent = text;
}

function showStatus({ state, text, share }) {
  bar.dataset.state = state;
  setText("live-state", STATE_NAMES[state]);
  setText("live-text", text);
  progress.hidden = share === undefined;
  progress.value = share ?? 0;
}

function showTimes({ status, standingsAt, chartsAt }) {
  const what = status.state === "playing" ? "Last updated at" : "Final standings as of";
  const charts = standingsAt - chartsAt > CHARTS_LAG_MS ? ` (charts at ${clock(chartsAt)})` : "";
  setText("live-time", `${what} ${clock(standingsAt)}${charts}`);
}

function expectUpdate() {
  clearTimeout(staleTimer);
  const text = "turneu has stopped sending updates. It may be paused, or the machine may be busy.";
  staleTimer = setTimeout(() => showStatus({ state: "stale", text }), STALE_MS);
}

const events = new EventSource("/events");
expectUpdate();

events.addEventListener("message", ({ data }) => {
  const update = JSON.parse(data);
  expectUpdate();
  if (update.problem !== undefined) {
    showStatus({ state: "stale", text: `turneu could not draw the page: ${update.problem}` });
    return;
  }
  showStatus(update.status);
  showTimes(update);
  if (update.page) showPage(update.page);
  if (update.status.state !== "playing") {
    clearTimeout(staleTimer);
    events.close();
  }
});

// The browser tries again by itself, so the page comes back to life if play resumes on the same port.
events.addEventListener("error", () => {
  clearTimeout(staleTimer);
  showStatus({ state: "lost", text: "turneu does not answer, so these standings may not be final. Trying again." });
});
