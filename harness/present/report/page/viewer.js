// The viewer's controls: which game is open, which of its frames is shown, and whether it is playing.
import { colourSeats } from "./viewer-colours.js";
import { byId, element, figure } from "./viewer-elements.js";
import { positionFinder, unpack, unpackFrames } from "./viewer-frames.js";
import { drawGraph } from "./viewer-graph.js";
import { drawList } from "./viewer-list.js";
import { showPosition } from "./viewer-position.js";

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
/** At a higher speed than this many steps a second, playing skips frames. */
const MAX_TICKS = 20;

const data = JSON.parse(byId("replays").textContent);
const basePicture = await unpack(data.basePicture);
const viewer = byId("viewer");
const choice = byId("choice");

/** The open game with its frames, and the functions that show one of them. */
let game;
let shown = 0;
let timer;

/** Where each button leads from the frame that is shown. */
const targets = {
  first: () => 0,
  previous: () => Math.max(0, shown - 1),
  next: () => Math.min(targets.last(), shown + 1),
  last: () => game.frames.length - 1,
  mistake: () => game.stops.find((index) => index > shown) ?? shown,
};

function showStep(frame) {
  const total = `${game.cut ? "the first " : ""}${figure(game.frames.at(-1).number)}`;
  const parts = [element(frame.kind === "forfeit" ? "strong" : "span", frame.sentence)];
  if (frame.kind === "move") parts.unshift(element("small", `Move ${figure(frame.number)} of ${total}: `));
  if (frame.mistake) parts.push(" ", element("strong", frame.mistake));
  if (shown === targets.last() && game.ending) parts.push(" ", element("b", game.ending));
  byId("step").replaceChildren(...parts);
}

function showSeats({ scores }, hasPicture) {
  const chips = game.players.map((name, seat) => {
    // A text drawing may call a player by the number of its seat.
    const place = `${data.seatNames[seat]}${hasPicture ? "" : `, seat ${seat}`}`;
    const chip = element("span", game.players.length > 1 ? `${name} (${place})` : name, `seat${seat}`);
    if (game.hasRunningScores) chip.append(": ", element("b", figure(scores[seat])));
    return chip;
  });
  byId("seats").replaceChildren(...chips);
}

function show(index) {
  // A page that got shorter could scroll by itself, and take the buttons from under the finger.
  viewer.style.minHeight = `${viewer.getBoundingClientRect().height}px`;
  shown = Math.max(0, Math.min(targets.last(), index));
  const frame = game.frames[shown];
  const position = game.positionAt(shown);
  showStep(frame);
  showSeats(frame, position.hasPicture);
  showPosition(byId("position"), position);
  byId("output").textContent = frame.output ?? "";
  byId("slider").value = shown;
  byId("slider").setAttribute("aria-valuetext", byId("step").textContent);
  game.moveCursor(shown);
  game.markRow(shown);
  // A button that is really disabled would lose the focus, and the keys with it.
  for (const [id, target] of Object.entries(targets)) byId(id).setAttribute("aria-disabled", target() === shown);
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  byId("play").textContent = "Play";
  byId("step").setAttribute("aria-live", "polite");
}

function play() {
  pause();
  if (shown === targets.last()) show(0);
  const speed = Number(byId("speed").value);
  const stride = Math.ceil(speed / MAX_TICKS);
  byId("play").textContent = "Pause";
  byId("step").setAttribute("aria-live", "off");
  timer = setInterval(
    () => {
      show(shown + stride);
      if (shown === targets.last()) pause();
    },
    (1000 * stride) / speed,
  );
}

function playOrPause() {
  if (timer === undefined) play();
  else pause();
}

function goTo(index) {
  pause();
  show(index);
}

/** "Next mistake" stops at every forfeit. If the game is shown for one seat, it skips the others' mistakes. */
function isStop({ kind, mistake, seat }) {
  if (kind === "forfeit") return true;
  return mistake !== undefined && (game.seat === undefined || seat === game.seat);
}

async function openChosenGame() {
  const chosen = choice.value;
  viewer.setAttribute("aria-busy", true);
  const frames = await unpackFrames(data.games[chosen].pieces);
  if (choice.value !== chosen) return;

  game = { ...data.games[chosen], chosen, frames, positionAt: positionFinder(frames, basePicture) };
  // Many games score only at their end, and until then their scores say nothing.
  const lastMove = frames.at(-1).number;
  game.hasRunningScores = frames.some(({ number, scores }) => number < lastMove && scores.some((score) => score !== 0));
  game.stops = [...frames.keys()].filter((index) => isStop(frames[index]));
  colourSeats(viewer, game.positionAt(0), game.players.length);
  game.moveCursor = drawGraph(byId("graph"), game, data.unit, goTo);
  game.markRow = drawList(byId("moves"), frames, goTo);
  byId("slider").max = targets.last();
  byId("board").textContent = game.board;
  byId("cut").textContent = game.cut;
  byId("notes").textContent = game.notes.join("\n");
  goTo(0);
  viewer.setAttribute("aria-busy", false);
}

function fillChoice() {
  for (const [index, { owner = "", title }] of data.games.entries()) {
    if (choice.lastChild?.label !== owner) choice.append(Object.assign(element("optgroup"), { label: owner }));
    choice.lastChild.append(new Option(`${owner} · ${title}`, index));
  }
  const firstFlawed = data.games.findIndex(({ isFlawless }) => !isFlawless);
  choice.value = Math.max(0, firstFlawed);
}

function onKey(event) {
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  // Space already presses a button, and opens a menu.
  if (event.key === " " && !event.target.matches("button, select")) playOrPause();
  else if (Object.hasOwn(KEYS, event.key)) goTo(targets[KEYS[event.key]]());
  else return;
  event.preventDefault();
}

fillChoice();
await openChosenGame();
choice.addEventListener("change", openChosenGame);
for (const [id, target] of Object.entries(targets)) byId(id).addEventListener("click", () => goTo(target()));
byId("play").addEventListener("click", playOrPause);
byId("speed").addEventListener("change", () => {
  if (timer !== undefined) play();
});
byId("slider").addEventListener("input", () => goTo(byId("slider").valueAsNumber));
viewer.addEventListener("keydown", onKey);
let pageWidth = innerWidth;
addEventListener("resize", () => {
  // A phone also reports a resize when its address bar slides away, which changes no layout.
  if (innerWidth !== pageWidth) viewer.style.minHeight = "";
  pageWidth = innerWidth;
});
// After its Back button, a browser may restore the game that was chosen before, without a change event.
addEventListener("pageshow", () => {
  setTimeout(() => {
    if (game.chosen !== choice.value) openChosenGame();
  });
});
