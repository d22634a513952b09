// Text goes into the viewer only as text, never as markup.
export const byId = (id) => document.getElementById(id);

export function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** A small number keeps its significant digits, so that it never reads as 0. */
export function figure(value) {
  const digits = Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 };
  return value.toLocaleString("en", digits);
}
