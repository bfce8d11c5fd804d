// Measured figures, and small drawings of games and pieces.
import { Board, drawPiece, readCells, shape } from "./board.js";
import { h } from "./dom.js";

/** @type {(seat: number, letter: string) => string} */
export const cellOf = (seat, letter) =>
  (seat % 2 ? letter.toLowerCase() : letter.toUpperCase()) + (seat > 1 ? "'" : "");

/** @type {(cell: string, scenery: Scenery) => SVGElement} */
export function icon(cell, scenery) {
  const image = shape(null, "svg", { class: "dp-board icon", viewBox: "-.5 -.5 1 1", "aria-hidden": "true" });
  drawPiece(image, cell, scenery);
  return image;
}

/** @type {(game: Game, labelled: boolean) => SVGElement} */
export function startOf(game, labelled) {
  const board = new Board(game.scenery, `The initial position of ${game.name}`);
  board.show(readCells(game.fen), {}, labelled);
  return board.element;
}

/** What a piece can do on an empty board. @type {(game: Game, piece: Piece) => SVGElement | null} */
export function reachOf(game, { letter, name, diagram }) {
  if (!diagram) return null;
  const board = new Board(game.scenery, `The moves of the ${name}`);
  const cells = readCells(game.fen).map((rank) => rank.map((cell) => (cell === "*" ? cell : "")));
  board.show(
    cells.map((rank, y) =>
      rank.map((cell, x) => ([x, y].join() === diagram.from.join() ? cellOf(diagram.seat, letter) : cell)),
    ),
    {},
    false,
  );
  for (const [mark, places] of Object.entries(diagram.marks)) {
    for (const place of places) drawMark(shape(board.element, "g", { transform: board.centre(place) }), mark);
  }
  return board.element;
}

/** The signs of the report's diagrams. @type {(parent: Element, mark: string) => void} */
export function drawMark(parent, mark) {
  if (mark.startsWith("moves"))
    shape(parent, "circle", { class: "dot", r: mark === "moves-or-captures" ? 0.28 : 0.17 });
  if (mark === "captures") shape(parent, "path", { class: "cross", d: "M-.25-.25l.5.5m0-.5l-.5.5" });
  if (mark.includes("hops")) shape(parent, "circle", { class: "ring", r: 0.33 });
  if (mark.includes("passing")) shape(parent, "path", { class: "cross", d: "M-.33-.33h.66v.66h-.66z" });
}

/** @type {(estimate: Estimate | null, unit?: string) => HTMLElement} */
export function figure(estimate, unit = "%") {
  if (!estimate) return h("span", "figure soft", "can't tell");
  const [value, low, high] = [estimate.value, estimate.low, estimate.high].map((it) =>
    (unit === "%" ? 100 * it : it)?.toFixed(1),
  );
  return h("span", "figure", h("b", "", value + unit), low !== high && h("small", "", ` (${low} to ${high ?? "∞"})`));
}

/** A score with its interval, on a track from 0 to 1. @type {(score: Estimate, par: number) => HTMLElement} */
export function gauge(score, par) {
  const mark = (/** @type {string} */ kind, /** @type {number} */ from, /** @type {number} */ to) => {
    const part = h("i", kind);
    Object.assign(part.style, { left: `${100 * from}%`, width: `${100 * (to - from)}%` });
    return part;
  };
  return h("div", "gauge", mark("bar", 0, score.value), mark("interval", score.low, score.high), mark("par", par, par));
}

/** The first player's result, in a few words. @type {(figures: Figures) => Content} */
export const headline = ({ first_player, score, payoff }) =>
  payoff ? [`${first_player}, in ${payoff[0]}: `, figure(payoff[1], "")] : [`${first_player} scores `, figure(score)];

/** @type {(game: Game, figures: Figures) => Content} */
export function results(game, figures) {
  const { score, payoff, draws, unit, values, warnings } = figures;
  const nameOf = (/** @type {string} */ letter) => game.scenery.looks[letter]?.name;
  const ranked = Object.entries(values).sort(([, a], [, b]) => (a?.value ?? 1e9) - (b?.value ?? 1e9));
  return [
    h("p", "spread", h("span", "", headline(figures)), !payoff && h("span", "soft", "draws ", figure(draws))),
    score && !payoff && gauge(score, 1 / game.sides),
    warnings.includes("not-learned") &&
      h("p", "soft", "The network has learned too little for these figures to describe skilled play."),
    ranked.length > 0 && h("h3", "", `Pieces, in ${nameOf(unit) ? `units of one ${nameOf(unit)}` : unit}`),
    h(
      "ul",
      "worth",
      ranked.map(([letter, value]) =>
        h("li", "", icon(letter, game.scenery), h("span", "", nameOf(letter)), figure(value, "")),
      ),
    ),
  ];
}
