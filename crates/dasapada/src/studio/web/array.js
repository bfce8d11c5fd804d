// The editor's board: its size, its holes and the initial position.
import { ask, attempt, button, empty, fill, h, labelled, select, signButton } from "./dom.js";
import { keysOfFen } from "./draft.js";
import { cellOf, icon } from "./figures.js";
import { plainScenery, Surface, same } from "./pointer.js";
import { images, resized, shiftedZones, symmetryOf } from "./symmetry.js";

const MOST_LINES = 16;

/** @type {(draft: import("./draft.js").Draft) => HTMLElement} */
export function arrayPanel(draft) {
  /** What a click puts on a square, or null to move pieces. @type {string | null} */
  let tool = null;
  /** @type {Place | undefined} */
  let held;
  let [symmetry, isAlike] = symmetryOf(draft.family, draft.cells ?? [[]]);
  const [alike, palette, stage] = [
    h("input", { type: "checkbox", checked: isAlike }),
    h("div", "palette"),
    h("div", "stage"),
  ];
  const sizes = [0, 1].map(() => select(Array.from({ length: MOST_LINES }, (_, index) => [String(index + 1)])));

  const put = (/** @type {[Place, string][]} */ ...changes) => {
    const arrange = (/** @type {Cells} */ cells) => {
      const others = alike.checked ? changes.flatMap((change) => images(symmetry, cells, change)) : [];
      for (const [[file, rank], cell] of [...others, ...changes]) cells[rank][file] = cell;
      return cells;
    };
    return attempt(() => draft.change([], null, arrange));
  };
  /** Two squares change places, or with no `to`, a piece leaves. @type {(from: Place, to: Place | null) => unknown} */
  const drop = (from, to) => (to ? same(from, to) || put([from, board.at(to)], [to, board.at(from)]) : put([from, ""]));
  const hold = (/** @type {Place | undefined} */ place) => {
    held = place;
    sync();
  };
  const press = (/** @type {Place} */ place) => {
    if (tool !== null) return put([place, board.at(place) === tool ? "" : tool]);
    if (held) drop(held, place);
    return hold(!held && board.at(place) ? place : undefined);
  };
  const board = new Surface(plainScenery(1, 1, {}), "The initial position", {
    press,
    drop,
    lift: (place) => board.at(place) !== "*",
    cancel: () => hold(undefined),
  });

  /** @type {(cell: string | null, sign: Content, name: string) => HTMLElement} */
  const toolButton = (cell, sign, name) => {
    const element = signButton(sign, name, () => {
      tool = cell;
      for (const each of palette.querySelectorAll("button")) each.ariaPressed = String(each === element);
    });
    element.ariaPressed = String(tool === cell);
    if (cell && cell !== "*")
      element.onpointerdown = (event) =>
        board.follow(
          event,
          () => cell,
          (to, wasDragged) => wasDragged && to && put([to, cell]),
        );
    return element;
  };
  let shownTools = "";

  function sync() {
    const { cells, game, keys } = draft;
    if (!cells) return fill(stage, empty("There is no board yet", "Mend the fault in the TOML, and it will appear."));
    const [files, ranks, looks] = [cells[0].length, cells.length, game?.scenery.looks ?? {}];
    board.scenery =
      game?.scenery.files === files && game.scenery.ranks === ranks ? game.scenery : plainScenery(files, ranks, looks);
    // A board that is on its way to another size may lack its symmetry for a while.
    if (game && !draft.fault) {
      const [found, holds] = symmetryOf(draft.family, cells);
      [symmetry, isAlike] = [holds ? found : symmetry, holds];
    }
    board.show(cells, { picked: held ? [held] : [] });
    if (board.element.parentElement !== stage) fill(stage, board.element, board.voice);
    [sizes[0].value, sizes[1].value] = [String(files), String(ranks)];
    const [letters, armies] = [Object.keys(keys.pieces ?? looks), game?.armies ?? ["White", "Black"]];
    if (shownTools === JSON.stringify([letters, armies, looks])) return;
    shownTools = JSON.stringify([letters, armies, looks]);
    const army = (/** @type {string} */ name, /** @type {number} */ seat) =>
      h(
        "div",
        "",
        letters.map((it) =>
          toolButton(cellOf(seat, it), icon(cellOf(seat, it), board.scenery), `${name} ${looks[it]?.name ?? it}`),
        ),
      );
    fill(
      palette,
      h(
        "div",
        "tools",
        toolButton(null, "Move", "Move"),
        toolButton("", "Erase", "Erase"),
        toolButton("*", "Hole", "Hole"),
      ),
      armies.map(army),
    );
  }

  const pasteFen = () => {
    const input = h("input", { required: true, spellcheck: false, value: draft.game?.array ?? "" });
    ask("Start from a FEN", labelled("FEN", input), "Set", () => {
      const changes = Object.entries({ ...keysOfFen(input.value), array: null, black_array: null });
      return draft.change(changes.map(([key, value]) => ({ key: [key], value })));
    });
  };
  const resize = () => {
    const [files, ranks] = sizes.map((size) => Number(size.value));
    const zones = shiftedZones(draft.keys, draft.cells?.length ?? ranks, ranks);
    return draft.change(zones, null, (cells) =>
      resized(cells, files, ranks, alike.checked && isAlike ? symmetry : null),
    );
  };
  for (const size of sizes) size.onchange = () => attempt(resize);
  draft.addEventListener("change", sync);
  sync();
  const bar = h(
    "div",
    "bar",
    labelled("Files", sizes[0]),
    labelled("Ranks", sizes[1]),
    h("label", "switch", alike, "Keep the sides alike"),
    button("FEN…", pasteFen),
  );
  return h(
    "div",
    "array",
    bar,
    stage,
    palette,
    h("small", "soft", "Drag pieces on, around and off the board, or choose one and click squares."),
  );
}
