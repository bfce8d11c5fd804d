// A game on a board, with its moves, and where something was learned, an opponent and its analysis.
import { call, kept } from "./api.js";
import { attempt, button, fill, h, labelled, select, signButton } from "./dom.js";
import { cellOf, icon } from "./figures.js";
import { PlayBoard } from "./playboard.js";
import { exportGame, importGame } from "./records.js";

/** @type {Record<string, object>} */
const STRENGTHS = {
  Gentle: { simulations: 4 },
  Moderate: { simulations: 100 },
  Strong: { milliseconds: 500 },
  Strongest: { milliseconds: 3000 },
};
/** Analysis deepens in these steps. */
const ANALYSIS_MILLISECONDS = [120, 1500];
/** The eye needs this long between plies that no person made. */
const PAUSE_MILLISECONDS = 350;
const EVERYONE = "all";

const pause = () => new Promise((done) => setTimeout(done, PAUSE_MILLISECONDS));

/** @type {(game: Game, standing: Standing) => string} */
function statusOf(game, { outcome, mover, is_throw, checked }) {
  if (!outcome) return `${game.seats[mover]} ${is_throw ? "throws" : "to move"}${checked.length ? ", in check" : ""}`;
  if (!outcome.scores) return outcome.words;
  const winners = game.seats.filter((_, seat) => outcome.scores?.[seat] === Math.max(...(outcome.scores ?? [])));
  const result =
    winners.length === game.seats.length ? "A draw" : `${winners.join(" and ")} ${winners.length > 1 ? "win" : "wins"}`;
  return `${result}: ${outcome.ending.replaceAll("-", " ")}`;
}

/** Between two sides it is the first one's, and else the mover's. @type {(game: Game, line: Variation, mover: number) => string} */
function scoreOf(game, { score, payoff, plies_left }, mover) {
  if (payoff) return payoff[0].toFixed(1);
  const shown = game.sides === 2 && mover % 2 ? 1 - score : score;
  return plies_left && shown !== 0.5
    ? `#${shown > 0.5 ? "" : "-"}${Math.ceil(plies_left / 2)}`
    : `${Math.round(100 * shown)}%`;
}

export class Table {
  /** The whole game, of which `#ply` plies are on the board. @type {Line} */
  #line;
  #ply = 0;
  /** @type {string[]} */
  #written = [];
  /** @type {Standing | null} */
  #standing = null;
  /** Goes up with every change, so that the answer to an earlier question is dropped. */
  #turn = 0;
  #parts = {
    status: h("p", { className: "turn", role: "status" }),
    moves: h("div", "moves"),
    lines: h("div", "lines"),
    bar: h("div", { className: "evaluation", role: "img" }),
    extra: h("div", "actions"),
  };
  #seat;
  #strength = select(
    Object.keys(STRENGTHS).map((it) => [it]),
    "Strong",
  );
  #analysing = h("input", { type: "checkbox" });
  #game;
  #source;
  #life;
  #board;

  /** @param {Game} game @param {Source} source @param {AbortSignal} life */
  constructor(game, source, life) {
    this.#game = game;
    this.#source = source;
    this.#life = life;
    const seats = [
      ...game.seats.map((name, seat) => [String(seat), name]),
      [EVERYONE, "Every side"],
      ["none", "Nobody"],
    ];
    const earlier = this.#key() ? kept.get(this.#key()) : null;
    this.#seat = select(seats, "player" in source ? (earlier?.seat ?? "0") : EVERYONE);
    this.#line = earlier?.line ?? { start: game.fen, moves: [] };
    this.#board = new PlayBoard(game, (text) => attempt(() => this.#play(text)));
    this.#board.stage.append(this.#parts.bar);
    this.element = h("div", "table", this.#board.element, this.#panel());
    this.#seat.onchange = () => attempt(() => this.#sit());
    this.#analysing.onchange = () => attempt(() => this.#show(this.#line, this.#ply));
    addEventListener("keydown", (event) => this.#onKey(event), { signal: life });
    // A game that was kept may be of rules that have changed since.
    attempt(() => (earlier ? this.#sit().catch(() => this.#restart()) : this.#restart()));
  }

  #key() {
    return "player" in this.#source ? `table:${this.#source.player}` : "";
  }

  #panel() {
    const [{ status, moves, lines, extra }, isLearned] = [this.#parts, "player" in this.#source];
    const typed = h("input", {
      placeholder: "Type a move",
      ariaLabel: "Type a move",
      spellcheck: false,
      autocapitalize: "off",
    });
    const form = h("form", "", typed);
    form.onsubmit = (event) => {
      event.preventDefault();
      typed.select();
      attempt(() => this.#play(typed.value.trim()).then(() => form.reset()));
    };
    const steps = [
      signButton("⇤", "First position", () => this.#step(-Infinity)),
      signButton("←", "Previous move", () => this.#step(-1)),
      signButton("→", "Next move", () => this.#step(1)),
      signButton("⇥", "Last position", () => this.#step(Infinity)),
      signButton("⇅", "Turn the board", () => this.#board.turn(!this.#board.board.turned)),
    ];
    return h(
      "section",
      "panel side",
      isLearned && [
        h("div", "bar", labelled("You play", this.#seat), labelled("Opponent", this.#strength)),
        h("label", "switch", this.#analysing, "Show the evaluation and best lines"),
        lines,
      ],
      status,
      extra,
      moves,
      h("div", "steps", steps),
      form,
      h(
        "div",
        "actions",
        isLearned && button("Hint", () => this.#hint()),
        button("Take back", () => this.#takeBack()),
        button("New game", () => this.#restart()),
        button("Import…", () => this.#import()),
        button("Export…", () => this.#export()),
      ),
    );
  }

  /** @type {(event: KeyboardEvent) => void} */
  #onKey(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (
      !step ||
      event.altKey ||
      !this.element.isConnected ||
      document.activeElement?.closest("input, select, textarea, dialog")
    )
      return;
    event.preventDefault();
    attempt(() => this.#step(step));
  }

  /** @type {(standing: Standing) => boolean} */
  #isPersons({ mover, is_throw }) {
    return !is_throw && [EVERYONE, String(mover)].includes(this.#seat.value);
  }

  /** @type {(line: Line, ply: number) => Line & { source: Source }} */
  #upTo({ start, moves }, ply) {
    return { source: this.#source, start, moves: moves.slice(0, ply) };
  }

  #sit() {
    this.#board.turn(this.#game.armies.length === 2 && this.#seat.value === "1");
    return this.#show(this.#line, this.#line.moves.length);
  }

  async #restart() {
    await this.#show({ start: await call("start", { source: this.#source }), moves: [] }, 0);
  }

  /** @type {(plies: number) => Promise<void>} */
  #step(plies) {
    return this.#show(this.#line, Math.max(0, Math.min(this.#line.moves.length, this.#ply + plies)));
  }

  /** @type {(text: string) => Promise<void>} */
  #play(text) {
    return this.#show(
      { start: this.#line.start, moves: [...this.#line.moves.slice(0, this.#ply), text] },
      this.#ply + 1,
    );
  }

  /** Goes back to where a person last had to move. */
  async #takeBack() {
    this.#turn++;
    for (let ply = this.#ply - 1; ply >= 0; ply--) {
      const line = this.#upTo(this.#line, ply);
      if (this.#isPersons(await call("line", line))) return this.#show(line, ply);
    }
    return this.#show(this.#line, this.#ply);
  }

  /** A line that the server refuses leaves the game as it was. @type {(line: Line, ply: number) => Promise<void>} */
  async #show(line, ply) {
    const turn = ++this.#turn;
    const isCurrent = () => turn === this.#turn && !this.#life.aborted;
    const standing = await call("line", this.#upTo(line, ply)).catch((error) => {
      if (this.#standing && isCurrent()) this.#present(this.#standing, isCurrent);
      throw error;
    });
    if (!isCurrent()) return;
    const isLast = ply === line.moves.length;
    [this.#line, this.#ply, this.#standing] = [
      isLast ? { start: standing.start, moves: standing.played } : line,
      ply,
      standing,
    ];
    if (isLast) this.#written = standing.written;
    if (this.#key()) kept.set(this.#key(), { line: this.#line, seat: this.#seat.value });
    this.#present(standing, isCurrent);
  }

  /** Draws a position, and has the dice or the network go on from it. @type {(standing: Standing, isCurrent: () => boolean) => void} */
  #present(standing, isCurrent) {
    const [{ status, moves, lines, bar, extra }, game, isLast] = [
      this.#parts,
      this.#game,
      this.#ply === this.#line.moves.length,
    ];
    const isTheirs = isLast && !standing.outcome && !this.#isPersons(standing);
    this.#board.show(standing, !isTheirs);
    const face = (/** @type {string} */ number) =>
      h(
        "span",
        "die",
        number,
        [...(game.faces?.[Number(number) - 1] ?? "")].map((it) => icon(cellOf(standing.mover, it), game.scenery)),
      );
    fill(
      status,
      isTheirs && h("i", "spinner"),
      statusOf(game, standing),
      /dice=(\S+)/.exec(standing.fen)?.[1].split("+").map(face),
    );
    fill(
      extra,
      !isTheirs &&
        standing.legal
          .filter((it) => !it.squares.length)
          .map((it) => button("Pass", () => this.#play(it.text), "primary")),
    );
    const entry = (/** @type {string} */ text, /** @type {number} */ index) =>
      h(
        "button",
        {
          type: "button",
          tabIndex: -1,
          ariaCurrent: index + 1 === this.#ply ? "step" : null,
          onclick: () => attempt(() => this.#show(this.#line, index + 1)),
        },
        text,
      );
    fill(moves, this.#written.length ? this.#written.map(entry) : h("span", "soft", "No moves yet"));
    moves.scrollTop =
      /** @type {HTMLElement} */ (moves.children[Math.max(0, this.#ply - 1)]).offsetTop - moves.clientHeight / 2;
    bar.hidden = lines.hidden = !this.#analysing.checked;
    lines.inert = true;
    attempt(() =>
      isTheirs ? this.#reply(standing, isCurrent) : this.#analysing.checked && this.#analyse(standing, isCurrent),
    );
  }

  /** @type {(standing: Standing, isCurrent: () => boolean) => Promise<void>} */
  async #reply(standing, isCurrent) {
    const line = this.#upTo(this.#line, this.#ply);
    const search = async () => {
      const found = await call("analyse", { ...line, ...STRENGTHS[this.#strength.value], lines: 1 });
      if (isCurrent()) this.#showAnalysis(standing, found);
      return found.lines[0].move;
    };
    const [text] = await Promise.all([standing.is_throw ? call("throw", line) : search(), pause()]);
    if (isCurrent()) await this.#play(text);
  }

  /** @type {(standing: Standing, isCurrent: () => boolean) => Promise<void>} */
  async #analyse(standing, isCurrent) {
    for (const milliseconds of ANALYSIS_MILLISECONDS) {
      const found = await call("analyse", { ...this.#upTo(this.#line, this.#ply), milliseconds, lines: 3 });
      if (!isCurrent()) return;
      this.#showAnalysis(standing, found);
      this.#parts.lines.inert = false;
      this.#board.point(found.lines[0]?.squares ?? []);
      await pause();
      if (!isCurrent()) return;
    }
  }

  /** @type {(standing: Standing, analysis: Analysis) => void} */
  #showAnalysis({ mover }, { lines, scores }) {
    const { bar } = this.#parts;
    if (bar.children.length !== scores.length)
      fill(
        bar,
        scores.map((_, side) => h("i", `side-${side ^ Number(Boolean(this.#game.scenery.dark_first))}`)),
      );
    for (const [side, part] of bar.querySelectorAll("i").entries()) part.style.flexGrow = String(scores[side]);
    bar.classList.toggle("turned", this.#board.board.turned);
    bar.title = bar.ariaLabel = scores
      .map((score, side) => `${this.#game.seats[side]} ${Math.round(100 * score)}%`)
      .join(", ");
    fill(
      this.#parts.lines,
      lines.map((it) => button([h("b", "", scoreOf(this.#game, it, mover)), it.written], () => this.#play(it.move))),
    );
  }

  async #hint() {
    const turn = this.#turn;
    const { lines } = await call("analyse", { ...this.#upTo(this.#line, this.#ply), ...STRENGTHS.Strong, lines: 1 });
    if (turn !== this.#turn || !lines.length) return;
    this.#board.point(lines[0].squares);
    this.#parts.extra.querySelector(".hinted")?.remove();
    this.#parts.extra.append(h("span", "hinted soft", `Hint: ${lines[0].written.split(" ").slice(0, 2).join(" ")}`));
  }

  #import() {
    importGame(this.#game, this.#source, (line) => {
      this.#seat.value = EVERYONE;
      return this.#show(line, line.moves.length);
    });
  }

  #export() {
    const players = this.#game.seats.map((_, seat) =>
      [EVERYONE, String(seat)].includes(this.#seat.value) ? "?" : "Dasapada",
    );
    return exportGame(this.#game, this.#source, this.#line, players, this.#standing?.fen);
  }
}
