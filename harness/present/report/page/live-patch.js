// Changes the page into a newer copy of itself. Elements that are in both stay where they are, and so they keep the
// focus and their scroll position.

/** The reader sets these attributes, so the newer copy knows nothing of them. */
const READERS_ATTRIBUTES = ["aria-sort", "open"];

/** Sections and columns come and go during play, so they are known by their headings rather than by their places. */
function nameOf(node) {
  if (node.nodeName === "SECTION") return node.querySelector("h2")?.textContent;
  if (node.nodeName === "TH") return node.textContent;
  return node.nodeName === "DIV" ? node.id : "";
}

function childrenByKey(parent) {
  const counts = new Map();
  const children = new Map();
  for (const child of parent.childNodes) {
    const kind = `${child.nodeName} ${nameOf(child)}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    children.set(`${kind} ${counts.get(kind)}`, child);
  }
  return children;
}

function patchAttributes(shown, newer) {
  for (const name of shown.getAttributeNames()) {
    if (!newer.hasAttribute(name) && !READERS_ATTRIBUTES.includes(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of newer.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function patchChildren(shown, newer) {
  const present = childrenByKey(shown);
  const wanted = childrenByKey(newer);
  for (const [key, child] of present) {
    if (!wanted.has(key)) child.remove();
  }
  let next = shown.firstChild;
  for (const [key, child] of wanted) {
    const kept = present.get(key);
    if (kept) patch(kept, child);
    if (kept === next) next = next.nextSibling;
    else shown.insertBefore(kept ?? child, next);
  }
}

function patch(shown, newer) {
  // The status bar belongs to live.js.
  if (shown.id === "live" || shown.isEqualNode(newer)) return;
  if (shown.nodeType === Node.ELEMENT_NODE) {
    patchAttributes(shown, newer);
    patchChildren(shown, newer);
  } else {
    shown.nodeValue = newer.nodeValue;
  }
}

export function showPage(text) {
  const newer = new DOMParser().parseFromString(text, "text/html");
  document.title = newer.title;
  patch(document.querySelector("main"), newer.querySelector("main"));
  document.dispatchEvent(new Event("turneu:updated"));
}
