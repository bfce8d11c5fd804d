// Making a move on a board, in any family of games. A move is the squares that are pointed at, in order.
import { readCells, readPiece, shape } from "./board.js";
import { button, fill, h, signButton } from "./dom.js";
import { cellOf, icon } from "./figures.js";
import { Surface, same } from "./pointer.js";

export class PlayBoard {
  #choices = h("div", { className: "choices", role: "group", ariaLabel: "Choose the move" });
  /** Of the far side and of the near one. */
  #hands = [h("div", "hand"), h("div", "hand")];
  /** @type {Standing | null} */
  #standing = null;
  /** The moves that may be made here and now. @type {Move[]} */
  #legal = [];
  /** The move so far: a letter from the hand, and squares. @type {string | null} */
  #drop = null;
  /** @type {Place[]} */
  #picked = [];
  /** @type {Place[]} */
  #arrow = [];
  #game;
  #play;

  /** @param {Game} game @param {(text: string) => void} play */
  constructor(game, play) {
    this.#game = game;
    this.#play = play;
    this.board = new Surface(game.scenery, "The board", {
      press: (place) => this.#press(place),
      lift: (place) => {
        if (!this.#legal.some((it) => !it.drop && it.squares.length > 1 && same(it.squares[0], place))) return false;
        this.#begin(null, [place]);
        return true;
      },
      drop: (from, to) => (to ? same(from, to) || this.#press(to) : this.#begin(null, [])),
      cancel: () => this.#begin(null, []),
    });
    this.stage = h("div", "stage", this.board.element, this.board.voice, this.#choices);
    this.element = h("div", "playboard", this.#hands[0], this.stage, this.#hands[1]);
    this.element.classList.toggle("with-hands", game.has_hands);
    this.element.style.setProperty("--shape", String(game.scenery.files / game.scenery.ranks));
  }

  /** @type {(standing: Standing, mayMove: boolean) => void} */
  show(standing, mayMove) {
    [this.#standing, this.#legal, this.#arrow] = [standing, mayMove ? standing.legal : [], []];
    this.#begin(null, []);
    this.#drawHands();
  }

  /** @type {(isTurned: boolean) => void} */
  turn(isTurned) {
    this.board.turned = isTurned;
    this.#draw();
    this.#drawHands();
  }

  /** @type {(squares: Place[]) => void} */
  point(squares) {
    this.#arrow = squares;
    this.#draw();
  }

  /** @type {(drop: string | null, picked: Place[]) => void} */
  #begin(drop, picked) {
    // Where there is nothing but to drop one type, a click on the square is enough.
    const letters = new Set(this.#legal.map((it) => it.drop));
    [this.#drop, this.#picked] = [letters.size === 1 ? [...letters][0] : drop, picked];
    fill(this.#choices);
    this.#draw();
  }

  #open() {
    return this.#legal.filter(
      (it) => it.drop === this.#drop && this.#picked.every((place, index) => same(place, it.squares[index])),
    );
  }

  /** @type {(place: Place) => void} */
  #press(place) {
    const [open, picked] = [this.#open(), this.#picked];
    const onward = open.filter((it) => same(it.squares[picked.length], place));
    // A chain of jumps may be given by its end, and a falling piece by its file.
    const byEnd = open.filter(
      (it) =>
        picked.length > 0 && !it.text.includes(",") && same(it.squares.at(-1), place) && !same(place, picked.at(-1)),
    );
    const castles = this.#castles(place);
    const isByFile =
      open.length > 2 &&
      open.every((it) => it.squares.length === 1) &&
      new Set(open.map((it) => it.squares[0][0])).size === open.length;
    if (onward.length > 0) {
      this.#begin(this.#drop, [...picked, place]);
      const isSettled = onward.length === 1 && picked.length > 0;
      this.#offer(
        isSettled ? onward : onward.filter((it) => it.squares.length === picked.length + 1),
        onward.length === 1,
      );
    } else if (byEnd.length > 0) {
      this.#offer(byEnd, byEnd.length === 1);
    } else if (castles.length > 0) {
      this.#offer(castles, castles.length === 1);
    } else if (picked.length > 0 || this.#legal.some((it) => this.#drop && it.drop !== this.#drop)) {
      this.#begin(null, []);
      if (!same(place, picked[0])) this.#press(place);
    } else if (isByFile) {
      this.#offer(
        open.filter((it) => it.squares[0][0] === place[0]),
        true,
      );
    } else if (Object.keys(this.#game.scenery.looks).length === 1) {
      this.#offer(
        this.#legal.filter((it) => it.drop && same(it.squares[0], place)),
        true,
      );
    }
  }

  /** A king may be put on its partner. @type {(partner: Place) => Move[]} */
  #castles(partner) {
    const [king, { scenery }] = [this.#picked[0], this.#game];
    const [own, other] = [king, partner].map((place) => readPiece(place ? this.board.at(place) : "", scenery));
    const isPair =
      this.#picked.length === 1 &&
      scenery.looks[own.letter]?.glyph === "king" &&
      other.letter &&
      other.seat === own.seat;
    const isToward = (/** @type {Place} */ [file, rank]) =>
      rank === king[1] && rank === partner[1] && Math.sign(partner[0] - king[0]) * (file - king[0]) > 1;
    const fits = (/** @type {Move} */ { squares: [from, to] }) =>
      to && ((same(from, king) && isToward(to)) || (same(from, partner) && same(to, king)));
    return isPair ? this.#legal.filter(fits) : [];
  }

  /** Plays the move if it is the only one, and else asks which. @type {(moves: Move[], isOnly: boolean) => void} */
  #offer(moves, isOnly) {
    const play = (/** @type {Move} */ move) => {
      this.#legal = [];
      if (this.#choices.contains(document.activeElement)) this.board.element.focus({ preventScroll: true });
      fill(this.#choices);
      this.#play(move.text);
    };
    if (moves.length === 0) return;
    if (isOnly) return play(moves[0]);
    const choice = (/** @type {Move} */ it) =>
      button([it.becomes && icon(it.becomes, this.#game.scenery), it.label], () => play(it));
    fill(
      this.#choices,
      moves.map(choice),
      signButton("×", "Cancel", () => this.#begin(null, [])),
    );
    this.#choices.querySelector("button")?.focus({ preventScroll: true });
  }

  #draw() {
    if (!this.#standing) return;
    const [{ board }, { fen, last, checked }, picked] = [this, this.#standing, this.#picked];
    const cells = readCells(fen);
    // A move that is half made shows its piece where it has got to.
    for (const [index, [file, rank]] of picked.slice(1).entries()) {
      const [fromFile, fromRank] = picked[index];
      const cell = cells[fromRank][fromFile];
      [cells[fromRank][fromFile], cells[rank][file]] = ["", cell];
    }
    board.show(cells, { touched: last, picked, checked });
    // Where pieces are only placed, the open squares are shown unless that is most of the board.
    const open = this.#open().filter(
      (it) => picked.length > 0 || this.#drop || (it.squares.length === 1 && this.#legal.length < 16),
    );
    for (const place of new Map(
      open.map((it) => [it.squares[picked.length]?.join(), it.squares[picked.length]]),
    ).values()) {
      if (place)
        shape(board.element, "circle", {
          class: board.at(place) ? "prey" : "target",
          r: board.at(place) ? 0.45 : 0.15,
          transform: board.centre(place),
        });
    }
    if (last.length > 2 && !picked.length && !this.#standing.played.at(-1)?.includes(","))
      this.#drawArrow(last, "route");
    this.#drawArrow(this.#arrow, "arrow");
    for (const each of this.element.querySelectorAll(".hand button"))
      each.ariaPressed = String(each.getAttribute("name") === this.#drop);
  }

  /** @type {(squares: Place[], kind: string) => void} */
  #drawArrow(squares, kind) {
    const points = squares.map((place) => this.board.corner(place).map((it) => it + 0.5));
    const [tip, before] = [points.at(-1), points.at(-2)];
    if (!tip) return;
    const group = shape(this.board.element, "g", { class: kind });
    if (!before) return void shape(group, "circle", { cx: tip[0], cy: tip[1], r: 0.42 });
    const angle = Math.atan2(tip[1] - before[1], tip[0] - before[0]);
    const neck = [tip[0] - 0.36 * Math.cos(angle), tip[1] - 0.36 * Math.sin(angle)];
    shape(group, "polyline", { points: [...points.slice(0, -1), neck].join(" ") });
    shape(group, "path", {
      d: "M0 0l-.38 .24v-.48z",
      transform: `translate(${tip}) rotate(${(180 * angle) / Math.PI})`,
    });
  }

  #drawHands() {
    if (!this.#standing) return;
    const [{ hands, mover, legal }, { scenery }] = [this.#standing, this.#game];
    for (const seat of [0, 1]) {
      const held = hands.filter((cell) => readPiece(cell, scenery).seat === seat);
      const droppable = legal.flatMap((it) => (it.drop && seat === mover ? [cellOf(seat, it.drop)] : []));
      const piece = (/** @type {string} */ cell) => {
        const [letter, count] = [cell.toUpperCase(), held.filter((it) => it === cell).length];
        const name = `Drop the ${scenery.looks[letter]?.name} of ${this.#game.armies[seat]}`;
        const element = signButton([icon(cell, scenery), count > 1 && h("b", "", String(count))], name, () =>
          this.#begin(letter, []),
        );
        const lift = () => {
          this.#begin(letter, []);
          return cell;
        };
        Object.assign(element, {
          name: seat === mover ? letter : "",
          disabled: seat !== mover || !this.#legal.some((it) => it.drop === letter),
        });
        element.onpointerdown = (event) =>
          element.disabled || this.board.follow(event, lift, (to, wasDragged) => wasDragged && to && this.#press(to));
        return element;
      };
      fill(this.#hands[Number(Boolean(seat) === this.board.turned)], [...new Set([...held, ...droppable])].map(piece));
    }
  }
}
