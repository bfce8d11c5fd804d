// Steps through the typical games. It reads only attributes, and writes only text.
import { Board, differences, readCells } from "./board.js";

/** @type {(game: HTMLElement) => void} */
function animate(game) {
  const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (game.querySelector(name));
  const steps = /** @type {HTMLElement[]} */ ([...game.querySelectorAll(".moves span")]);
  const cells = (/** @type {number} */ index) => readCells(steps[index].dataset.placement ?? "");
  const [slider, moves, last] = [/** @type {HTMLInputElement} */ (part("input")), part(".moves"), steps.length - 1];
  const board = new Board(JSON.parse(game.dataset.scenery ?? ""), "The position");
  let ply = 0;

  const show = (/** @type {number} */ wanted) => {
    steps[ply].classList.remove("now");
    ply = Math.max(0, Math.min(last, wanted));
    steps[ply].classList.add("now");
    board.show(cells(ply), { touched: differences(cells(Math.max(0, ply - 1)), cells(ply)) });
    part(".status").textContent = steps[ply].dataset.status ?? "";
    part(".curve .now").setAttribute("d", `M${ply} 0V100`);
    slider.valueAsNumber = ply;
    moves.scrollTop = steps[ply].offsetTop - moves.clientHeight / 2;
  };

  /** @type {Record<string, number>} */
  const jumps = { first: -last, back: -1, next: 1, last, Home: -last, ArrowLeft: -1, ArrowRight: 1, End: last };
  for (const button of game.querySelectorAll("button"))
    button.onclick = () => show(ply + jumps[button.ariaLabel ?? ""]);
  for (const [index, step] of steps.entries()) step.onclick = () => show(index);
  slider.oninput = () => show(slider.valueAsNumber);
  game.onkeydown = (event) => {
    if (!jumps[event.key]) return;
    event.preventDefault();
    show(ply + jumps[event.key]);
  };
  addEventListener("beforeprint", () => ply || show(last));
  part(".dp-board").replaceWith(board.element);
  part(".controls").hidden = false;
  show(0);
}

for (const game of document.querySelectorAll(".game")) animate(/** @type {HTMLElement} */ (game));

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
