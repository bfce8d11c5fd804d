// A definition that is being edited. Its text is the one truth, and every panel changes that.
import { call, kept, route } from "./api.js";
import { readCells } from "./board.js";

/** Changes from one control that follow each other so closely are undone together. */
const RUN_MILLISECONDS = 1200;

/** @type {(fen: string) => { board: string, start: string }} */
export function keysOfFen(fen) {
  const cells = readCells(fen);
  return { board: `${cells[0].length}x${cells.length}`, start: fen.trim() };
}

/** Opens the editor on a file that is yet to be saved. @type {(name: string, text: string) => Promise<void>} */
export async function beginDraft(name, text) {
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "game";
  let path = await call("free-name", { name: stem });
  for (let number = 2; kept.get(`draft:${path}`); number++)
    path = await call("free-name", { name: `${stem}-${number}` });
  kept.set(`draft:${path}`, { text, version: null });
  location.hash = route("edit", path);
}

/** @type {(parent: string, name: string) => Promise<void>} */
export const beginFrom = (parent, name) =>
  beginDraft(name, `format = 1\nextends = ${JSON.stringify(parent)}\nname = ${JSON.stringify(name)}\n`);

/** It fires `change` when its text has changed, and again when the server has judged that. */
export class Draft extends EventTarget {
  text = "";
  /** The file's text and version, if there is one. @type {string | null} */
  saved = null;
  /** @type {string | null} */
  version = null;
  /** The board as it was last known. It outlasts a fault, such as a king that is yet to be put back. @type {Cells | null} */
  cells = null;
  /** The last keys that could be read, and the last game that was sound. @type {Keys} */
  keys = {};
  /** @type {Game | null} */
  game = null;
  /** @type {Fault | null} */
  fault = null;
  /** The text that those were found for. */
  judged = "";
  /** @type {{ text: string, cells: Cells | null }[]} */
  past = [];
  /** @type {typeof this.past} */
  future = [];
  #run = { control: /** @type {unknown} */ (null), time: 0 };
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} path */
  constructor(path) {
    super();
    this.path = path;
  }

  get isDirty() {
    return this.text !== this.saved;
  }

  /** @returns {string} */
  get family() {
    return String(this.keys.family ?? "chess").toLowerCase();
  }

  /** Reads the file, under any unsaved changes that the browser has kept. */
  async open() {
    const unsaved = kept.get(`draft:${this.path}`);
    const file = await call("open", { path: this.path }).catch((error) => (unsaved ? null : Promise.reject(error)));
    this.saved = file?.text.replace(/\r\n?/g, "\n") ?? null;
    this.text = unsaved?.text ?? this.saved;
    this.version = unsaved ? unsaved.version : file?.version;
    await this.#judge();
  }

  /** Takes the file as it is now. That can be undone. */
  async reload() {
    const file = await call("open", { path: this.path });
    if (file.version === this.version && !this.isDirty) return;
    [this.saved, this.version] = [file.text.replace(/\r\n?/g, "\n"), file.version];
    await this.write(this.saved);
  }

  /** Does `work` once all that was asked for before it is done. @type {(work: () => Promise<unknown>) => Promise<unknown>} */
  #inTurn(work) {
    this.#queue = this.#queue.then(work, work);
    return this.#queue;
  }

  #changed() {
    kept.set(`draft:${this.path}`, this.isDirty ? { text: this.text, version: this.version } : null);
    this.dispatchEvent(new Event("change"));
  }

  async #judge() {
    const text = this.text;
    if (text === this.judged && (this.game || this.fault)) return;
    const { keys, fault, game } = await call("inspect", { path: this.path, text });
    if (text !== this.text) return;
    Object.assign(this, { judged: text, fault, keys: keys ?? this.keys, game: game ?? this.game });
    if (game) this.cells = readCells(game.array);
    else if (!this.cells && typeof keys?.start === "string") this.cells = readCells(keys.start);
    this.#changed();
  }

  /** @type {(text: string, control?: unknown, cells?: Cells | null) => void} */
  #set(text, control, cells = this.cells) {
    if (text === this.text) return;
    const isRun = control && control === this.#run.control && Date.now() - this.#run.time < RUN_MILLISECONDS;
    if (!isRun) this.past.push({ text: this.text, cells: this.cells });
    this.#run = { control, time: Date.now() };
    Object.assign(this, { text, cells, future: [] });
    this.#changed();
  }

  /** @type {(text: string, control?: unknown) => Promise<unknown>} */
  write(text, control) {
    this.#set(text, control);
    return this.#inTurn(() => this.#judge());
  }

  /**
   * Sets keys, and has `arrange` change a copy of the board. Comments and order are kept.
   * @type {(changes: Change[], control?: unknown, arrange?: (cells: Cells) => Cells) => Promise<unknown>}
   */
  change(changes, control, arrange) {
    return this.#inTurn(async () => {
      if (this.fault && !(await call("inspect", { path: this.path, text: this.text })).keys) {
        throw new Error("Mend the TOML first, or undo: it can't be read as it is.");
      }
      const [text, cells] = [this.text, this.cells && arrange?.(structuredClone(this.cells))];
      const changed = await call("edit", { path: this.path, text, changes, cells });
      if (text === this.text) this.#set(changed, control, cells ?? this.cells);
      await this.#judge();
    });
  }

  /** @type {(isUndo: boolean) => Promise<unknown>} */
  travel(isUndo) {
    return this.#inTurn(async () => {
      const [from, to] = isUndo ? [this.past, this.future] : [this.future, this.past];
      if (!from.length) return;
      to.push({ text: this.text, cells: this.cells });
      Object.assign(this, from.pop());
      this.#run.control = null;
      this.#changed();
      await this.#judge();
    });
  }

  /** Under its own name, or else as a new file. @type {(path?: string) => Promise<unknown>} */
  save(path = this.path) {
    return this.#inTurn(async () => {
      const text = this.text;
      this.version = await call("save", { path, text, version: path === this.path ? this.version : null });
      kept.set(`draft:${this.path}`, null);
      [this.path, this.saved] = [path, text];
      this.#changed();
    });
  }
}
