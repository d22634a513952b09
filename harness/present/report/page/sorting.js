// Sorts a table by the column whose heading is chosen, at first with the best on top. Cells without a value stay last.
function sortRows(heading) {
  const isText = heading.classList.contains("text");
  const ascends = heading.getAttribute("aria-sort") === "ascending";
  const body = heading.closest("table").tBodies[0];
  const keyOf = (row) => row.cells[heading.cellIndex].dataset.value;
  function compare(a, b) {
    if (isText || Number.isNaN(a - b)) return a.localeCompare(b, "en", { numeric: true });
    return a - b;
  }
  const rows = [...body.rows];
  const blank = rows.filter((row) => keyOf(row) === "");
  const filled = rows.filter((row) => keyOf(row) !== "");
  filled.sort((one, other) => (ascends ? 1 : -1) * compare(keyOf(one), keyOf(other)));
  body.append(...filled, ...blank);
}

function sortBy(heading) {
  const current = heading.getAttribute("aria-sort");
  const ascendsAtFirst = heading.classList.contains("text") || heading.dataset.best === "low";
  const ascends = current ? current === "descending" : ascendsAtFirst;
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
  sortRows(heading);
}

// The listener is on the document, since a live page gains tables and columns.
document.addEventListener("click", ({ target }) => {
  const heading = target.closest(".sortable th");
  if (heading?.querySelector("button")) sortBy(heading);
});

// An update of a live page brings the rows in the order of their ranks.
document.addEventListener("turneu:updated", () => {
  for (const heading of document.querySelectorAll(".sortable th[aria-sort]")) sortRows(heading);
});
