// A small chart with a line for each learner.
import { shape } from "./board.js";
import { h } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM] = [320, 150, 38, 20];

/** @type {(title: string, series: number[][][]) => HTMLElement} */
export function chart(title, series) {
  const [xs, ys] = [0, 1].map((axis) => series.flat().map((point) => point[axis]));
  if (!xs.length)
    return h("figure", "panel", h("figcaption", "", title), h("p", "soft", "The first point comes in a few seconds."));
  const [most, low, high] = [Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const at = (/** @type {number[]} */ [x, y]) => [
    LEFT + ((WIDTH - LEFT - 6) * x) / most,
    HEIGHT - BOTTOM - (HEIGHT - BOTTOM - 8) * ((y - low) / (high - low) || 0),
  ];
  const image = shape(null, "svg", {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": title,
  });
  for (const tick of [low, (low + high) / 2, high]) {
    const [, y] = at([0, tick]);
    shape(image, "path", { class: "grid", d: `M${LEFT} ${y}H${WIDTH}` });
    shape(image, "text", { x: LEFT - 5, y: y + 3 }).textContent = tick.toFixed(high < 10 ? 2 : 0);
  }
  shape(image, "text", { x: WIDTH, y: HEIGHT - 3 }).textContent = `${most.toLocaleString("en")} games`;
  for (const [learner, points] of series.entries()) {
    const [group, last] = [shape(image, "g", { class: `learner learner-${learner % 4}` }), points.at(-1)];
    shape(group, "polyline", { points: points.map(at).join(" ") });
    if (last) shape(group, "circle", { cx: at(last)[0], cy: at(last)[1], r: 2.5 });
  }
  return h("figure", "panel", h("figcaption", "", title), image);
}
