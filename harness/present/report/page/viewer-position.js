// Shows a position as the game's picture, or else as its text drawing. Nothing in an SVG can run while it is an image.
import { element } from "./viewer-elements.js";

const BAD_PICTURE = "The game's picture is not valid SVG. It must be well-formed XML, with an xmlns attribute.";

/** The same element shows every picture, so the old one stays until the next has loaded. */
const image = document.createElement("img");

function showDrawing(box, { lines, latest }, ...notes) {
  const drawing = element("pre");
  for (const line of lines) drawing.append(element("span", `${line}\n`));
  box.replaceChildren(...notes, drawing);
  // Only the box scrolls to the changed line. Scrolling the page would move the buttons.
  const { offsetTop, offsetHeight } = drawing.children[latest];
  box.scrollTop = Math.min(offsetTop, Math.max(box.scrollTop, offsetTop + offsetHeight - box.clientHeight));
}

export function showPosition(box, { drawing, pictureLines, hasPicture }) {
  if (!hasPicture) {
    image.onerror = null;
    showDrawing(box, drawing);
    return;
  }
  image.onerror = () => showDrawing(box, drawing, element("p", BAD_PICTURE, "warning"));
  image.src = `data:image/svg+xml,${encodeURIComponent(pictureLines.join("\n").toWellFormed())}`;
  image.alt = drawing.lines.join("\n");
  if (!image.isConnected) box.replaceChildren(image);
}
