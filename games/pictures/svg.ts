// What all pictures of the built-in games share. Attributes are in single quotes, which JSON need not escape.

/** Lengths are in the SVG's own units. A picture of this width is still legible when it is shrunk to fit a phone. */
export const WIDTH = 360;
export const MARGIN = 8;
export const INNER_WIDTH = WIDTH - 2 * MARGIN;
export const FONT_SIZE = 12;
/** A wide screen has room to show the picture this much larger. */
const ZOOM = 1.4;

/**
 * An image cannot use the page's style sheet, so the report's colours are repeated here. The picture paints its own
 * background, so that it stays legible in a browser that does not tell images about the dark theme.
 */
const STYLE = `svg { --paper: #fff; --ink: #1b1f26; --faint: #59616d; --line: #c9cfd8; --panel: #f0f3f6; --best: #00784f }
@media (prefers-color-scheme: dark) {
  svg { --paper: #15181d; --ink: #e4e7ec; --faint: #a2aab6; --line: #434b57; --panel: #242a33; --best: #4fd6a0 }
}
svg { background: var(--paper); fill: var(--ink); font: ${FONT_SIZE}px system-ui, sans-serif; text-anchor: middle }
.start { text-anchor: start }
.end { text-anchor: end }
.bold { font-weight: 700 }
.small { font-size: 11px }
.faint { fill: var(--faint) }
.panel { fill: var(--panel) }
.ring { fill: none; stroke: var(--ink); stroke-width: 1.6 }
.advice { fill: var(--best); font-weight: 700 }`;

/** Colour-blind readers can tell these apart too. None is green, which is kept for the best move. */
export const SEAT_COLOURS = ["#2f86d6", "#e8821e", "#a567d8", "#d9486e"];

/** A single character that XML forbids would blank the whole image, so those are replaced. */
function escapeText(plain: string): string {
  return plain
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** Keeps long fractions out of the markup. */
export function rounded(length: number): number {
  return Math.round(length * 10) / 10;
}

function tag(name: string, lengths: Record<string, number>, attributes: string): string {
  const written = Object.entries(lengths).map(([key, length]) => `${key}='${rounded(length)}'`);
  return [name, ...written, attributes].join(" ").trimEnd();
}

/** `content` is plain text. It is centred on `x`, unless it has the class `start` or `end`. */
export function text(x: number, y: number, content: string, attributes = ""): string {
  return `<${tag("text", { x, y }, attributes)}>${escapeText(content)}</text>`;
}

export function rect(x: number, y: number, width: number, height: number, attributes = ""): string {
  return `<${tag("rect", { x, y, width, height }, attributes)}/>`;
}

export function circle(cx: number, cy: number, r: number, attributes = ""): string {
  return `<${tag("circle", { cx, cy, r }, attributes)}/>`;
}

/** Places a copy of the shape that the picture has defined under this id. */
export function use(id: string, x: number, y: number): string {
  return `<${tag("use", { x, y }, `href='#${id}'`)}/>`;
}

/**
 * Makes a whole document, with each part on a line of its own. A report stores only the lines that change from one
 * picture to the next, so a part that is absent should be an empty string, which keeps the others in their places.
 * The viewer marks each seat with the colour that the document names for it.
 */
export function svgDocument(height: number, style: string, parts: string[], seatColours = SEAT_COLOURS): string {
  const size = `width='${Math.round(ZOOM * WIDTH)}' height='${Math.round(ZOOM * height)}'`;
  const colours = `data-seat-colours='${seatColours.join(" ")}'`;
  return [
    `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 ${WIDTH} ${rounded(height)}' ${size} ${colours}>`,
    `<style>${STYLE}\n${style}</style>`,
    ...parts,
    "</svg>",
  ].join("\n");
}
