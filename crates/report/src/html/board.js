// The board that the report and the studio share. It makes only elements and text, never markup.

/** @typedef {[number, number]} Place A file and a rank, from 0. */
/** @typedef {{ name: string, glyph: string, turn: number, badge: boolean, flips_to: string | null }} Look */
/** @typedef {{ place: Place, dark: boolean, number: number | null, room: number }} SquareScenery */
/** @typedef {{ files: number, ranks: number, squares: SquareScenery[], looks: Record<string, Look>, dark_first?: boolean }} Scenery */
/** @typedef {string[][]} Cells By rank and file: a piece as FEN writes it, `*`, or nothing. */

// The parser knows the namespace of SVG, which keeps the page free of any address.
const NAMESPACE = new DOMParser().parseFromString("<svg>", "text/html").body.children[0].namespaceURI;

/** @type {(parent: Element | null, tag: string, attributes?: Record<string, string | number>) => SVGElement} */
export function shape(parent, tag, attributes = {}) {
  const node = /** @type {SVGElement} */ (document.createElementNS(NAMESPACE, tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  parent?.append(node);
  return node;
}

/** @type {(fen: string) => Cells} */
export function readCells(fen) {
  const row = (/** @type {string} */ text) =>
    (text.match(/\d\d?|\*|\+?[a-z]'?~?/gi) ?? []).flatMap((it) => (/\d/.test(it) ? Array(Number(it)).fill("") : [it]));
  return fen.trim().split(/[\s[]/)[0].split("/").reverse().map(row);
}

/** @type {(cell: string, scenery: Scenery) => { seat: number, letter: string }} */
export function readPiece(cell, scenery) {
  const face = cell.replace(/[+'~]/g, "");
  const letter = face.toUpperCase();
  const seat = (face === letter ? 0 : 1) + (cell.includes("'") ? 2 : 0);
  return { seat, letter: (cell[0] === "+" && scenery.looks[letter]?.flips_to) || letter };
}

/** The squares on which two positions differ. @type {(before: Cells, after: Cells) => Place[]} */
export function differences(before, after) {
  return after.flatMap((row, rank) =>
    row.flatMap((cell, file) => (cell === before[rank]?.[file] ? [] : [/** @type {Place} */ ([file, rank])])),
  );
}

/** A piece around the origin. @type {(parent: Element, cell: string, scenery: Scenery) => SVGElement} */
export function drawPiece(parent, cell, scenery) {
  const { seat, letter } = readPiece(cell, scenery);
  const { glyph, turn, badge } = scenery.looks[letter] ?? { glyph: "stone", turn: 0, badge: true };
  const shade = seat ^ Number(Boolean(scenery.dark_first));
  const man = shape(parent, "g", { class: `man seat-${shade}` });
  shape(man, "use", { href: `#${glyph}-${shade === 1 ? "dark" : "light"}`, transform: `rotate(${turn})` });
  if (badge) {
    shape(man, "circle", { cx: 0.31, cy: 0.31, r: 0.17 });
    shape(man, "text", { x: 0.31, y: 0.395 }).textContent = letter;
  }
  return man;
}

export class Board {
  element = shape(null, "svg", { class: "dp-board", role: "img" });
  /** Whether the last rank is at the bottom. */
  turned = false;
  /** @type {Cells} */
  cells = [];

  /** @param {Scenery} scenery @param {string} label */
  constructor(scenery, label) {
    this.scenery = scenery;
    this.element.ariaLabel = label;
  }

  /** A square's top left corner, and the other way round. @type {(place: Place) => Place} */
  corner([file, rank]) {
    return this.turned ? [this.scenery.files - 1 - file, rank] : [file, this.scenery.ranks - 1 - rank];
  }

  /** @type {(place: Place) => string} */
  centre(place) {
    return `translate(${this.corner(place)
      .map((it) => it + 0.5)
      .join(" ")})`;
  }

  /** @type {(kind: string, places: Place[]) => void} */
  fill(kind, places) {
    shape(this.element, "path", {
      class: kind,
      d: places.map((it) => `M${this.corner(it).join(" ")}h1v1h-1z`).join(""),
    });
  }

  /**
   * Draws a position. `tints` has squares to colour, by their class.
   * @type {(cells: Cells, tints?: Record<string, Place[]>, labelled?: boolean) => void}
   */
  show(cells, tints = {}, labelled = true) {
    const { files, ranks, squares } = this.scenery;
    const where = (/** @type {(it: SquareScenery) => unknown} */ test) => squares.filter(test).map((it) => it.place);
    this.cells = cells;
    this.element.replaceChildren();
    this.element.setAttribute("viewBox", `0 0 ${files} ${ranks}`);
    shape(this.element, "path", { class: "light", d: `M0 0h${files}v${ranks}H0z` });
    this.fill(
      "dark",
      where((it) => it.dark),
    );
    this.#drawWalls();
    for (const [kind, places] of Object.entries(tints)) this.fill(kind, places);
    this.fill(
      "blocked",
      where((it) => this.at(it.place) === "*"),
    );
    if (labelled) this.#drawCoordinates();
    for (const place of where((it) => /[a-z]/i.test(this.at(it.place)))) {
      const man = drawPiece(this.element, this.at(place), this.scenery);
      man.setAttribute("transform", this.centre(place));
      man.dataset.place = place.join();
    }
  }

  /** @type {(place: Place) => string} */
  at([file, rank]) {
    return this.cells[rank]?.[file] ?? "";
  }

  #drawWalls() {
    const { files, squares } = this.scenery;
    let d = "";
    for (const { place, room } of squares) {
      const [x, y] = this.corner(place);
      const differs = (/** @type {Place} */ [file, rank]) => (squares[rank * files + file]?.room ?? room) !== room;
      if (x + 1 < files && differs(this.corner([x + 1, y]))) d += `M${x + 1} ${y}v1`;
      if (differs(this.corner([x, y - 1]))) d += `M${x} ${y}h1`;
    }
    shape(this.element, "path", { class: "wall", d });
  }

  #drawCoordinates() {
    const { ranks, squares } = this.scenery;
    const group = shape(this.element, "g", { class: "coordinates" });
    const isNumbered = squares.some((it) => it.number !== null);
    for (const { place, number } of squares) {
      const [x, y] = this.corner(place);
      const figure = isNumbered ? number : x === 0 && place[1] + 1;
      if (figure) shape(group, "text", { x: x + 0.04, y: y + 0.2 }).textContent = String(figure);
      if (isNumbered || y < ranks - 1) continue;
      shape(group, "text", { x: x + 0.85, y: y + 0.95 }).textContent = String.fromCharCode(97 + place[0]);
    }
  }
}
