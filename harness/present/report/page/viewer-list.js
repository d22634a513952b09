// The list of moves. A game may have a quarter of a million, so only the rows in view exist.
import { element, figure } from "./viewer-elements.js";

const ROW_PIXELS = 32;
const SPARE_ROWS = 10;

function rowOf({ kind, number, seat, sentence, mistake }, index) {
  const row = element("button", "", `${kind} ${typeof seat === "number" ? `seat${seat}` : ""}`);
  row.append(element("small", kind === "move" ? figure(number) : ""), element("span", sentence));
  if (mistake) row.append(element("strong", "Mistake"));
  Object.assign(row, { type: "button", value: index, tabIndex: -1, title: `${sentence}\n${mistake ?? ""}`.trim() });
  Object.assign(row.style, { top: `${index * ROW_PIXELS}px`, height: `${ROW_PIXELS}px` });
  return row;
}

/** Fills the box with a game's moves, and returns a function that marks one of them and brings it into view. */
export function drawList(box, frames, goTo) {
  const sheet = element("div");
  let current = 0;

  function drawRows() {
    const from = Math.max(0, Math.floor(box.scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const to = Math.ceil((box.scrollTop + box.clientHeight) / ROW_PIXELS) + SPARE_ROWS;
    const rows = frames.slice(from, to).map((frame, offset) => rowOf(frame, from + offset));
    rows[current - from]?.setAttribute("aria-current", "step");
    sheet.replaceChildren(...rows);
  }

  sheet.style.height = `${frames.length * ROW_PIXELS}px`;
  // Rows come and go, so the viewer itself takes the focus. The row is found by its place, for the same reason.
  sheet.addEventListener("mousedown", (event) => {
    event.preventDefault();
    box.closest("#viewer").focus({ preventScroll: true });
  });
  sheet.addEventListener("click", ({ target, clientY }) => {
    const byPlace = Math.floor((clientY - sheet.getBoundingClientRect().top) / ROW_PIXELS);
    goTo(Number(target.closest("button")?.value ?? byPlace));
  });
  box.onscroll = drawRows;
  box.replaceChildren(sheet);
  return (index) => {
    current = index;
    const top = index * ROW_PIXELS;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_PIXELS - box.clientHeight));
    drawRows();
  };
}
