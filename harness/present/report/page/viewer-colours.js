// Makes the viewer's colours for the seats agree with those of the game's picture.

function seatColoursOf(picture) {
  const svg = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  const words = svg.getAttribute("data-seat-colours")?.trim().split(/\s+/) ?? [];
  return words.every((word) => CSS.supports("color", word)) ? words : [];
}

/**
 * Takes the colours that a position's picture names. A picture that names none may still use any colour for a seat,
 * so beside it the names and the moves get no colour.
 */
export function colourSeats(viewer, { hasPicture, pictureLines }, seatCount) {
  const colours = hasPicture ? seatColoursOf(pictureLines.join("\n")) : [];
  const namesAll = colours.length >= seatCount;
  for (let seat = 0; seat < seatCount; seat++) {
    viewer.style.setProperty(`--seat${seat}`, namesAll ? colours[seat] : "");
  }
  viewer.classList.toggle("uncoloured", hasPicture && !namesAll);
}
