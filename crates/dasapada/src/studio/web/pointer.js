// A board that can be clicked, dragged on, and worked by keyboard.
import { Board, readPiece, shape } from "./board.js";
import { h } from "./dom.js";
import { icon } from "./figures.js";

/** A press that goes fewer pixels than this is a click. */
const SLIP = 5;
/** @type {Record<string, Place>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(a: Place | undefined, b: Place | undefined) => boolean} */
export const same = (a, b) => a?.join() === b?.join();

/**
 * @typedef {object} Handlers
 * @property {(place: Place) => void} press A square was clicked, or chosen by keyboard.
 * @property {(place: Place) => boolean} [lift] A drag begins there. Whether it may.
 * @property {(from: Place, to: Place | null) => void} [drop] It ends on a square, or off the board.
 * @property {() => void} [cancel]
 */

export class Surface extends Board {
  /** As a corner. @type {Place} */
  #cursor = [0, 0];
  #frame = shape(null, "rect", { class: "cursor", width: 0.92, height: 0.92 });
  /** Tells a screen reader where the cursor is. */
  voice = h("span", { className: "unseen", ariaLive: "polite" });
  /** @type {(place: Place) => string} */
  nameOf = ([file, rank]) =>
    String(
      this.scenery.squares[rank * this.scenery.files + file]?.number ?? String.fromCharCode(97 + file) + (rank + 1),
    );

  /** @param {Scenery} scenery @param {string} label @param {Handlers} handlers */
  constructor(scenery, label, handlers) {
    super(scenery, `${label}. The arrow keys move, and Enter chooses.`);
    this.#cursor = [0, scenery.ranks - 1];
    Object.assign(this.element, { tabIndex: 0, role: "application" });
    this.element.classList.add("surface");
    this.element.onpointerdown = (event) => {
      this.element.classList.add("pointed");
      const from = this.#under(event);
      if (!from) return;
      const [cell, lift] = [this.at(from), () => Boolean(this.at(from) && handlers.lift?.(from))];
      const ghost = () => {
        if (!lift()) return null;
        this.element.querySelector(`[data-place="${from.join()}"]`)?.classList.add("lifted");
        return cell;
      };
      this.follow(event, ghost, (to, wasDragged) =>
        wasDragged ? handlers.drop?.(from, to) : same(to ?? undefined, from) && handlers.press(from),
      );
    };
    // After a click, the arrow keys are for stepping through the game.
    this.element.onblur = () => this.element.classList.remove("pointed");
    this.element.onkeydown = (event) => {
      if (this.element.classList.contains("pointed") && event.key !== "Escape") return;
      const step = STEPS[event.key];
      if (step) this.#moveCursor(step);
      else if (event.key === "Enter" || event.key === " ") handlers.press(this.corner(this.#cursor));
      else if (event.key === "Escape") handlers.cancel?.();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
  }

  /** @type {Board["show"]} */
  show(cells, tints, labelled) {
    super.show(cells, tints, labelled);
    this.#moveCursor([0, 0]);
  }

  /** @type {(step: Place) => void} */
  #moveCursor([right, down]) {
    const within = (/** @type {number} */ line, /** @type {number} */ lines) => Math.max(0, Math.min(lines - 1, line));
    this.#cursor = [
      within(this.#cursor[0] + right, this.scenery.files),
      within(this.#cursor[1] + down, this.scenery.ranks),
    ];
    this.#frame.setAttribute("transform", `translate(${this.#cursor.map((it) => it + 0.04).join(" ")})`);
    this.element.append(this.#frame);
    if (!right && !down) return;
    const place = this.corner(this.#cursor);
    const { seat, letter } = readPiece(this.at(place), this.scenery);
    const name = this.scenery.looks[letter]?.name;
    this.voice.textContent = this.nameOf(place) + (name ? `, ${name} of side ${seat + 1}` : "");
  }

  /** @type {(event: PointerEvent) => Place | null} */
  #under({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#matrix()?.inverse());
    const isOn = x >= 0 && y >= 0 && x < this.scenery.files && y < this.scenery.ranks;
    return isOn ? this.corner([Math.floor(x), Math.floor(y)]) : null;
  }

  #matrix() {
    return /** @type {SVGSVGElement} */ (this.element).getScreenCTM();
  }

  /**
   * Follows a press, on the board or beside it. Once it moves, `lift` gives the piece to carry, if any.
   * @type {(press: PointerEvent, lift: () => string | null, end: (place: Place | null, wasDragged: boolean) => unknown) => void}
   */
  follow(press, lift, end) {
    if (press.button !== 0) return;
    const over = new AbortController();
    /** @type {SVGElement | null | undefined} */
    let ghost;
    const move = (/** @type {PointerEvent} */ event) => {
      if (ghost === undefined && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLIP) {
        const cell = lift();
        ghost = cell ? icon(cell, this.scenery) : null;
        ghost?.classList.replace("icon", "ghost");
        if (ghost) document.body.append(ghost);
      }
      if (ghost)
        Object.assign(ghost.style, {
          left: `${event.clientX}px`,
          top: `${event.clientY}px`,
          width: `${this.#matrix()?.a}px`,
        });
    };
    const finish = (/** @type {PointerEvent} */ event) => {
      over.abort();
      ghost?.remove();
      this.element.querySelector(".lifted")?.classList.remove("lifted");
      if (event.type === "pointerup") end(this.#under(event), Boolean(ghost));
    };
    addEventListener("pointermove", move, over);
    addEventListener("pointerup", finish, over);
    addEventListener("pointercancel", finish, over);
  }
}

/** A bare board of any size. @type {(files: number, ranks: number, looks: Scenery["looks"]) => Scenery} */
export function plainScenery(files, ranks, looks) {
  const square = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const place = /** @type {Place} */ ([index % files, Math.floor(index / files)]);
    return { place, dark: (place[0] + place[1]) % 2 === 0, number: null, room: 0 };
  };
  return { files, ranks, looks, squares: Array.from({ length: files * ranks }, square) };
}
