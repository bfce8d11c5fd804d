// A diagram on which a piece's moves are drawn. It and the Betza notation follow each other.
import { call } from "./api.js";
import { shape } from "./board.js";
import { attempt, h, segments } from "./dom.js";
import { drawMark } from "./figures.js";
import { plainScenery, Surface, same } from "./pointer.js";

/** Betza notation has letters for leaps of up to so many squares. */
const REACH = 3;
const SIDE = 2 * REACH + 1;
const RANGES = [1, 2, 3, null];

/** The leaps that go with one, for each choice of symmetry. @type {(leap: Place, symmetry: number) => Place[]} */
function images([x, y], symmetry) {
  /** @type {Place[]} */
  const all = [
    [x, y],
    [-x, y],
    [x, -y],
    [-x, -y],
    [y, x],
    [-y, x],
    [y, -x],
    [-y, -x],
  ];
  return all.slice(0, [8, 2, 1][symmetry]);
}

/** @type {(draft: import("./draft.js").Draft, letter: string, key: string, life: AbortSignal) => HTMLElement} */
export function sketchPad(draft, letter, key, life) {
  const pen = { mode: 0, range: 0, symmetry: 0 };
  const note = h("small", "soft");
  /** @type {Sketch | null} */
  let sketch = null;
  let [shown, busy] = ["", 0];
  const dialect = () => draft.keys.betza?.toLowerCase?.();

  const draw = () => {
    board.scenery.looks = draft.game?.scenery.looks ?? {};
    board.show(
      Array.from({ length: SIDE }, (_, rank) => (rank === REACH ? [...Array(REACH).fill(""), letter] : [])),
      {},
      false,
    );
    for (const { leap, range, moves, captures } of sketch?.rays ?? []) {
      const steps = Math.min(range ?? REACH, Math.floor(REACH / Math.max(...leap.map(Math.abs))));
      const at = (/** @type {number} */ step) =>
        /** @type {Place} */ ([REACH + step * leap[0], REACH + step * leap[1]]);
      const middle = (/** @type {number} */ step) => board.corner(at(step)).map((it) => it + 0.5);
      if (range !== 1) shape(board.element, "path", { class: "ride", d: `M${middle(0.5)}L${middle(range ?? SIDE)}` });
      for (let step = 1; step <= steps; step++) {
        drawMark(
          shape(board.element, "g", { transform: board.centre(at(step)) }),
          moves && captures ? "moves-or-captures" : moves ? "moves" : "captures",
        );
      }
    }
    note.textContent = !sketch
      ? "Mend the notation to draw on it."
      : sketch.rest.length
        ? `Kept, but not drawn: ${sketch.rest.join(" ")}`
        : "";
  };

  const press = async (/** @type {Place} */ [file, rank]) => {
    /** @type {Place} */
    const leap = [file - REACH, rank - REACH];
    if (!sketch || same(leap, [0, 0])) return;
    const [ray, leaps] = [
      { range: RANGES[pen.range], moves: pen.mode !== 2, captures: pen.mode !== 1 },
      images(leap, pen.symmetry),
    ];
    const isDrawn = sketch.rays.some((it) => same(it.leap, leap));
    const others = sketch.rays.filter((it) => !leaps.some((own) => same(own, it.leap)));
    sketch = { ...sketch, rays: [...others, ...(isDrawn ? [] : leaps.map((own) => ({ ...ray, leap: own })))] };
    draw();
    const turn = ++busy;
    await attempt(async () => {
      const value = await call("betza", { sketch, dialect: dialect() });
      if (turn === busy) await draft.change([{ key: ["pieces", letter, key], value: value || null }]);
    });
    if (turn !== busy) return;
    [busy, shown] = [0, ""];
    sync();
  };
  const board = new Surface(plainScenery(SIDE, SIDE, {}), `The ${key}, to draw on`, { press });
  board.nameOf = ([file, rank]) => `${file - REACH} right, ${rank - REACH} forward`;

  async function sync() {
    const { pieces } = draft.keys;
    const betza = String(pieces?.[letter]?.[key] ?? pieces?.[pieces[letter]?.like]?.[key] ?? "");
    const wanted = JSON.stringify([betza, dialect(), draft.game?.scenery.looks[letter]]);
    if (busy || wanted === shown) return;
    shown = wanted;
    const found = await call("sketch", { betza, dialect: dialect() }).catch(() => null);
    if (busy || wanted !== shown) return;
    sketch = found;
    draw();
  }
  draft.addEventListener("change", sync, { signal: life });
  draw();
  sync();
  const choice = (/** @type {keyof typeof pen} */ part, /** @type {string} */ name, /** @type {string[]} */ labels) =>
    h(
      "div",
      "field",
      h("span", "", name),
      segments(name, labels, (index) => Object.assign(pen, { [part]: index })),
    );
  const pens = [
    key === "moves" &&
      draft.family !== "jumping" &&
      choice("mode", "It may", ["Move or take", "Only move", "Only take"]),
    choice("range", "In a row", ["Once", "Up to 2", "Up to 3", "Any number"]),
    choice("symmetry", "Draw", ["All round", "Left and right", "One square"]),
  ];
  return h(
    "div",
    "sketch",
    h("div", "", board.element, board.voice),
    h("div", "", pens, h("small", "soft", "Click a square to draw, and again to rub out. "), note),
  );
}
