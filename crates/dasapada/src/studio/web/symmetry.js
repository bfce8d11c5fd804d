// Keeping the sides alike, and the rules in step, while a board is changed.
import { readPiece } from "./board.js";
import { cellOf } from "./figures.js";
import { plainScenery } from "./pointer.js";

/** @typedef {"mirror" | "half turn" | "quarter turn"} Symmetry */
/** @typedef {[Place, string]} Placed */

/** A square with its contents, as each further side has them. @type {(symmetry: Symmetry, cells: Cells, placed: Placed) => Placed[]} */
export function images(symmetry, cells, placed) {
  const [sides, bare] = [symmetry === "quarter turn" ? 4 : 2, plainScenery(0, 0, {})];
  /** @type {(placed: Placed) => Placed} */
  const next = ([[file, rank], cell]) => {
    const [otherFile, otherRank] = [cells[0].length - 1 - file, cells.length - 1 - rank];
    const piece = cell.replace(/[a-z]'?/i, (letter) => cellOf((readPiece(cell, bare).seat + 1) % sides, letter[0]));
    return [sides === 4 ? [rank, otherFile] : [symmetry === "mirror" ? file : otherFile, otherRank], piece];
  };
  const all = [placed];
  while (all.length < sides) all.push(next(all[all.length - 1]));
  return all.slice(1).filter(([[file, rank]]) => cells[rank]?.[file] !== undefined);
}

/** @type {(cells: Cells) => Placed[]} */
const contents = (cells) =>
  cells.flatMap((row, rank) => row.map((cell, file) => /** @type {Placed} */ ([[file, rank], cell])));

/** The one that a board has, or else its family's, and whether it has that. @type {(family: string, cells: Cells) => [Symmetry, boolean]} */
export function symmetryOf(family, cells) {
  /** @type {Record<string, Symmetry[]>} */
  const usual = { "four-handed": ["quarter turn"], jumping: ["half turn"], solitaire: ["half turn"] };
  const choices = usual[family] ?? ["mirror", "half turn"];
  const holds = (/** @type {Symmetry} */ symmetry) =>
    contents(cells).every((placed) =>
      images(symmetry, cells, placed).every(([[file, rank], cell]) => cells[rank][file] === cell),
    );
  return [choices.find(holds) ?? choices[0], choices.some(holds)];
}

/**
 * Ranks come and go in the middle, so that each army stays at its end. With a `symmetry`, the others
 * are set up again from the first.
 * @type {(cells: Cells, files: number, ranks: number, symmetry: Symmetry | null) => Cells}
 */
export function resized(cells, files, ranks, symmetry) {
  while (cells.length > ranks) cells.splice(cells.length >> 1, 1);
  while (cells.length < ranks) cells.splice(cells.length >> 1, 0, []);
  const isKept = (/** @type {string} */ cell) => !symmetry || !/[a-z']/.test(cell);
  const board = cells.map((row) =>
    Array.from({ length: files }, (_, file) => (isKept(row[file] ?? "") && row[file]) || ""),
  );
  for (const placed of contents(board).filter(([, cell]) => /[A-Z]/.test(cell))) {
    for (const [[file, rank], cell] of symmetry ? images(symmetry, board, placed) : []) board[rank][file] ||= cell;
  }
  return board;
}

/** Moves the ranks of promotions and goals that lie in the far half. @type {(keys: Keys, before: number, after: number) => Change[]} */
export function shiftedZones(keys, before, after) {
  const shift = (/** @type {number} */ rank) => (rank > (before + 1) / 2 ? rank + after - before : rank);
  /** @type {(key: string[], value: unknown) => Change[]} */
  const shifted = (key, value) => {
    if (typeof value === "number") return [{ key, value: shift(value) }];
    if (typeof value === "string")
      return [{ key, value: value.replace(/\d+/g, (rank) => String(shift(Number(rank)))) }];
    return Object.entries(value ?? {}).flatMap(([side, own]) => shifted([...key, side], own));
  };
  const at = (/** @type {string[]} */ key) => key.reduce((table, part) => table?.[part], keys);
  const tables = [["promotion"], ["goal"], ...Object.keys(keys.promotions ?? {}).map((name) => ["promotions", name])];
  const all = tables.flatMap((table) =>
    ["rank", "last_rank", "squares"].flatMap((name) => shifted([...table, name], at([...table, name]))),
  );
  return all.filter(({ key, value }) => at(key) !== value);
}
