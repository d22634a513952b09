// Draws the course of a game: the value of each position if there is a solver, and otherwise the scores.
import { element, figure } from "./viewer-elements.js";

/** The plot is this many units wide and high, and is stretched to fill its box. */
const PLOT_SIZE = 1000;
/** A click goes to a mark that is within this many pixels of it. */
const SNAP_PIXELS = 10;

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** Returns the graph's title and lines, or nothing if there is no course to show. */
function courseOf({ frames, players, hasRunningScores }, unit) {
  if (frames.length < 2) return undefined;
  if (frames.some(({ value }) => value !== undefined)) {
    const subject = players.length === 1 ? "The result" : `The lead of ${players[0]}`;
    return {
      title: `${subject} with perfect play from here, in ${unit}`,
      lines: [{ className: "value", values: frames.map(({ value }) => value) }],
    };
  }
  if (!hasRunningScores) return undefined;
  // A score that only counts the moves, such as guesses, would be a straight line.
  if (players.length === 1 && frames.every(({ number, scores }) => scores[0] === number)) return undefined;
  return {
    title: `The score, in ${unit}`,
    lines: players.map((player, seat) => ({
      className: `seat${seat}`,
      player,
      values: frames.map(({ scores }) => scores[seat]),
    })),
  };
}

function rangeOf(lines, includesZero) {
  let low = includesZero ? 0 : Infinity;
  let high = includesZero ? 0 : -Infinity;
  for (const value of lines.flatMap(({ values }) => values).filter(Number.isFinite)) {
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low === high ? [low - 1, high + 1] : [low, high];
}

/** Draws the graph into its box, and returns a function that moves the cursor to a frame. */
export function drawGraph(box, game, unit, goTo) {
  const { frames, players } = game;
  const course = courseOf(game, unit);
  box.replaceChildren();
  if (!course) return () => {};

  const { title, lines } = course;
  const last = frames.length - 1;
  const [low, high] = rangeOf(lines, players.length > 1);
  const heightOf = (value) => Math.round((PLOT_SIZE * (high - value)) / (high - low));
  /** Lists the points of some frames. A long game has many at the same place, and one of those is enough. */
  function pointsOf(indexes, valueAt) {
    const known = indexes.filter((index) => Number.isFinite(valueAt(index)));
    return [...new Set(known.map((index) => `${Math.round((PLOT_SIZE * index) / last)} ${heightOf(valueAt(index))}`))];
  }

  const svg = svgElement("svg", {
    viewBox: `0 0 ${PLOT_SIZE} ${PLOT_SIZE}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": title,
  });
  const all = [...frames.keys()];
  if (low <= 0 && high >= 0) svg.append(svgElement("path", { class: "zero", d: `M0 ${heightOf(0)}H${PLOT_SIZE}` }));
  const legend = element("p", "", "legend");
  for (const { className, player, values } of lines) {
    svg.append(svgElement("polyline", { class: className, points: pointsOf(all, (index) => values[index]).join(" ") }));
    if (lines.length > 1) legend.append(element("span", player, `line ${className}`));
  }

  const mistakes = all.filter((index) => frames[index].mistake);
  const forfeits = all.filter((index) => frames[index].kind === "forfeit");
  const valueOfMark = (index) => (lines[frames[index].seat] ?? lines[0]).values[index];
  function addMarks(indexes, className, label) {
    if (indexes.length === 0) return;
    // A line without length shows only its cap, which keeps its shape however the plot is stretched.
    const dots = pointsOf(indexes, valueOfMark).map((point) => `M${point}h0.01`);
    svg.append(svgElement("path", { class: className, d: dots.join("") }));
    legend.append(element("span", label, className));
  }
  for (const [seat, player] of players.entries()) {
    addMarks(
      mistakes.filter((index) => frames[index].seat === seat),
      `mistakes seat${seat}`,
      `Mistake by ${player}`,
    );
  }
  addMarks(forfeits, "forfeits", "Forfeit");

  const cursor = element("div", "", "cursor");
  const plot = element("div", "", "plot");
  plot.append(svg, cursor);
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const clicked = (last * (clientX - left)) / width;
    const distance = (index) => Math.abs(index - clicked);
    const near = [...mistakes, ...forfeits].filter((index) => distance(index) <= (last * SNAP_PIXELS) / width);
    goTo(near.sort((a, b) => distance(a) - distance(b))[0] ?? Math.round(clicked));
  });

  const axis = element("div", "", "axis");
  axis.append(element("span", figure(high)), element("span", figure(low)));
  const chart = element("div", "", "chart");
  chart.append(axis, plot);
  const reading = element("b", "", "reading");
  const caption = element("p", "", "caption");
  caption.append(element("span", title), reading);
  box.append(caption, chart, legend);
  return (index) => {
    const { value } = frames[index];
    cursor.style.left = `${(100 * index) / last}%`;
    reading.textContent = value === undefined ? "" : figure(value);
  };
}
