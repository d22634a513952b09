// Sorts a table by the column whose heading is chosen, at first with the best on top. Cells without a value stay last.
function sortBy(heading) {
  const isText = heading.classList.contains("text");
  const current = heading.getAttribute("aria-sort");
  const ascends = current ? current === "descending" : isText || heading.dataset.best === "low";
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");

  const body = heading.closest("table").tBodies[0];
  const keyOf = (row) => row.cells[heading.cellIndex].dataset.value;
  const compare = (a, b) => (isText || Number.isNaN(a - b) ? a.localeCompare(b, "en", { numeric: true }) : a - b);
  const rows = [...body.rows].sort((one, other) => {
    const [a, b] = [keyOf(one), keyOf(other)];
    return (a === "") - (b === "") || (ascends ? compare(a, b) : compare(b, a));
  });
  body.append(...rows);
}

for (const button of document.querySelectorAll(".sortable th button")) {
  button.parentElement.addEventListener("click", () => sortBy(button.parentElement));
}
