// Sorts a table by the column whose heading is pressed. Cells without a figure always come last.

/** @type {(a: Element, b: Element, sign: number) => number} */
function order(a, b, sign) {
  if (!a.classList.contains("figure")) return sign * a.textContent.localeCompare(b.textContent);
  const [x, y] = [a, b].map((cell) => Number.parseFloat(cell.textContent.replaceAll(",", "")));
  return Number(Number.isNaN(x)) - Number(Number.isNaN(y)) || sign * (x - y) || 0;
}

for (const table of document.querySelectorAll("table")) {
  const [headings, body] = [[...table.querySelectorAll("th")], table.tBodies[0]];
  for (const [column, heading] of headings.entries()) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      body.append(...[...body.rows].sort((a, b) => order(a.cells[column], b.cells[column], sign)));
    };
  }
}
