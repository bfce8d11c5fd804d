// Sorts a table by the column whose heading is pressed. Cells without a figure always come last.
for (const heading of document.querySelectorAll("th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  button.onclick = () => {
    const table = heading.closest("table");
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of table.tHead.rows[0].cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const figure = (cell) => parseFloat(cell.textContent.replaceAll(",", ""));
    const order = (...rows) => {
      const [a, b] = rows.map((row) => row.cells[heading.cellIndex]);
      if (!a.classList.contains("figure")) return sign * a.textContent.localeCompare(b.textContent);
      return isNaN(figure(a)) - isNaN(figure(b)) || sign * (figure(a) - figure(b)) || 0;
    };
    table.tBodies[0].append(...[...table.tBodies[0].rows].sort(order));
  };
}
