// The editor's pieces: their names and their moves.
import { readPiece } from "./board.js";
import { button, fill, h } from "./dom.js";
import { icon, reachOf } from "./figures.js";
import { control } from "./forms.js";
import { plainScenery } from "./pointer.js";
import { sketchPad } from "./sketch.js";

/** The letters that new pieces get. Those of chess come last. */
const LETTERS = "ACDEFGHIJLMOSTUVWXYZBKNPQR";

/** @type {(draft: import("./draft.js").Draft) => HTMLElement} */
export function piecesPanel(draft) {
  const [list, form, reach] = [
    h("div", { className: "piece-list", role: "group", ariaLabel: "Pieces" }),
    h("div"),
    h("div", "reach"),
  ];
  const letters = () => Object.keys(draft.keys.pieces ?? {}).sort();
  const scenery = () => draft.game?.scenery ?? plainScenery(1, 1, {});
  let [letter, life, shownList, shownForm] = ["", new AbortController(), "", ""];

  const choose = (/** @type {string} */ own) => {
    letter = own;
    sync();
  };
  const add = async () => {
    const free = [...LETTERS].find((it) => !letters().includes(it));
    if (!free) throw new Error("Every letter is taken.");
    const moves = { jumping: { moves: "fF", jumps: "fF" }, solitaire: { jumps: "F" }, placement: {} }[draft.family] ?? {
      moves: "W",
    };
    await draft.change([{ key: ["pieces", free], value: { name: "new piece", ...moves } }]);
    choose(free);
  };
  const remove = () => {
    const gone = letter;
    const isGone = (/** @type {string} */ cell) => readPiece(cell, scenery()).letter === gone;
    const arrange = draft.cells?.flat().some(isGone)
      ? (/** @type {Cells} */ cells) => cells.map((rank) => rank.map((it) => (isGone(it) ? "" : it)))
      : undefined;
    /** A rule that names no other piece goes too. @type {(table: string, key: string) => Change[]} */
    const without = (table, key) => {
      const before = String(draft.keys[table]?.[key] ?? "").toUpperCase();
      const value = before.replaceAll(gone, "").trim();
      return before.includes(gone) ? [value ? { key: [table, key], value } : { key: [table], value: null }] : [];
    };
    return draft.change(
      [
        { key: ["pieces", gone], value: null },
        { key: ["guesses", gone], value: null },
        ...without("castling", "partner"),
        ...without("promotion", "to"),
      ],
      null,
      arrange,
    );
  };

  function showForm() {
    life.abort();
    life = new AbortController();
    /** @type {(key: string, label: string, type: Field["type"], families?: string[]) => HTMLElement} */
    const field = (key, label, type, families) =>
      control(draft, { key: `pieces.${letter}.${key}`, label, type, families }, life.signal);
    const ways = { jumping: ["moves", "jumps"], solitaire: ["jumps"], placement: [] }[draft.family] ?? ["moves"];
    const way = (/** @type {string} */ key) => [
      field(key, `${key === "moves" ? "Moves" : "Captures by jumping"}, in Betza notation`, "text"),
      sketchPad(draft, letter, key, life.signal),
    ];
    const roles = [
      field("royal", "Royal", "switch", ["chess", "four-handed"]),
      field("pawn", "A pawn", "switch", ["chess", "jumping", "four-handed"]),
    ];
    fill(
      form,
      letter && [
        h("div", "bar", field("name", `Name of ${letter}`, "text"), roles, button("Remove", remove)),
        ways.map(way),
        reach,
      ],
    );
  }

  function sync() {
    if (!letters().includes(letter)) letter = letters()[0] ?? "";
    const wanted = JSON.stringify([letters(), scenery().looks]);
    const chip = (/** @type {string} */ own) =>
      button([icon(own, scenery()), scenery().looks[own]?.name ?? own], () => choose(own));
    if (wanted !== shownList) fill(list, letters().map(chip), button("+ New piece", add));
    for (const [index, own] of letters().entries()) list.children[index].ariaPressed = String(own === letter);
    if (shownForm !== letter + draft.family) showForm();
    [shownList, shownForm] = [wanted, letter + draft.family];
    const piece = draft.game?.pieces.find((it) => it.letter === letter);
    const words = piece?.moves ?? "It is not in play yet. Put it on the board, or let a piece promote to it.";
    fill(
      reach,
      draft.game && piece && reachOf(draft.game, piece),
      h("p", "soft", piece && h("b", "", "On this board: "), words),
    );
  }
  draft.addEventListener("change", sync);
  sync();
  return h("div", "pieces", list, form);
}
