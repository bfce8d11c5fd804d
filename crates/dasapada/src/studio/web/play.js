// Choosing an opponent, and the screens that have a table.
import { call, encodePath, pageUrl, request, route } from "./api.js";
import { attempt, button, empty, h, heading, link } from "./dom.js";
import { beginDraft } from "./draft.js";
import { launch } from "./launch.js";
import { Table } from "./table.js";

/** A report runs apart from the studio, as a bundle's may be anybody's. @type {(path: string) => HTMLIFrameElement} */
export const frame = (path) => h("iframe", { src: pageUrl(path), title: "The report", className: "page" });

/** @type {(path: string) => HTMLAnchorElement} */
export const apart = (path) =>
  h("a", { href: pageUrl(path), target: "_blank", rel: "noopener", className: "button" }, "Open in a tab");

function bundleButton() {
  const input = h("input", { type: "file", accept: ".dasapada", hidden: true });
  input.onchange = () =>
    attempt(async () => {
      const [body] = input.files ?? [];
      input.value = "";
      if (body)
        location.hash = route(
          "play",
          await (await request(`bundle/${encodePath(body.name)}`, { method: "POST", body })).json(),
        );
    });
  return [button("Open a bundle…", () => input.click()), input];
}

async function opponents() {
  const [jobs, { bundles }] = await Promise.all([call("jobs"), call("shelf")]);
  /** @type {(name: string, title: string, note: string) => HTMLElement} */
  const row = (name, title, note) =>
    link(
      [h("div", "", h("b", "", title), h("small", "soft", note)), h("span", "badge", "Play")],
      route("play", name),
      "row",
    );
  const rows = [
    ...jobs.filter((it) => it.kind === "run").map((it) => row(it.name, it.title, it.name)),
    ...bundles.map((it) => row(it, it, "A bundle")),
  ];
  return [
    heading("Play", "Against what a campaign has learned, or a bundle that a friend sent.", bundleButton()),
    rows.length
      ? h("div", "rows", rows)
      : empty(
          "There is no opponent yet",
          "A minute of learning is enough for a first game.",
          button("Measure a game…", () => launch("run"), "primary"),
        ),
  ];
}

/** @type {View} */
export async function play(name, life) {
  if (!name) return opponents();
  const source = { player: name };
  const game = await call("game", { source });
  const report = link("Report", route(/\.dasapada$/i.test(name) ? "bundle" : "campaign", name));
  const edit = button("Edit a copy", async () => beginDraft(game.id, await call("to-toml", { source })));
  const rules = [...game.pieces.map((it) => `${it.name} (${it.letter}): ${it.moves}`), ...game.sentences];
  return [
    heading(game.name, null, edit, report),
    new Table(game, source, life).element,
    h(
      "details",
      "",
      h("summary", "", "The rules"),
      h(
        "ul",
        "",
        rules.map((it) => h("li", "", it)),
      ),
    ),
  ];
}

/** @type {View} */
export async function trial(name, life) {
  const game = await call("game", { source: { game: name } });
  const measure = button("Measure, to get an opponent…", () => launch("run", name), "primary");
  return [
    heading(game.name, null, link("Rules", route("game", name)), measure),
    new Table(game, { game: name }, life).element,
  ];
}

/** @type {View} */
export async function bundle(name) {
  const game = await call("game", { source: { player: name } });
  return [heading(game.name, name, link("Play", route("play", name), "button primary")), frame(name)];
}
