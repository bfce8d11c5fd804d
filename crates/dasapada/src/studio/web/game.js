// One game's page: its board, its rules and what the atlas found.
import { call, route } from "./api.js";
import { button, download, failed, h, heading, link } from "./dom.js";
import { beginFrom } from "./draft.js";
import { reachOf, results, startOf } from "./figures.js";
import { launch } from "./launch.js";

/** @type {(game: Game) => Content} */
function atlas(game) {
  if (!game.atlas)
    return h(
      "p",
      "hint",
      "The atlas has no figures for these rules. Measure them to see who is favoured, and what each piece is worth.",
    );
  const { version, games, play } = game.atlas;
  const players = play
    ? `${play.learners} learners' strongest play`
    : "one learner's quick play, which can hide a side's lead";
  const basis = play?.proven ? "The score is proven." : `From ${games.toLocaleString("en")} games of ${players}.`;
  return h(
    "section",
    "panel",
    h("h2", "", "From the atlas"),
    results(game, game.atlas),
    h("small", "soft", `${basis} Version ${version}; intervals are 95%.`),
  );
}

/** @type {View} */
export async function game(name) {
  const source = { game: name };
  const edit = /^\.\/.*\.toml$/i.test(name) && link("Edit", route("edit", name.slice(2)));
  const found = await call("game", { source }).catch((error) =>
    failed(error, edit, link("Back to the games", "#/games")),
  );
  if (found instanceof Element) return found;
  const list = (/** @type {string[]} */ items) =>
    h(
      "ul",
      "",
      items.map((item) => h("li", "", item)),
    );
  const card = (/** @type {Piece} */ piece) =>
    h("div", "", reachOf(found, piece), h("b", "", `${piece.name} (${piece.letter})`), h("small", "soft", piece.moves));
  return [
    heading(
      found.name,
      [found.inventor, found.source].filter(Boolean).join(" · "),
      edit,
      button("Edit a copy", () => beginFrom(name, `My ${found.name}`)),
      link("Try moves", route("try", name)),
      button("Compare…", () => launch("compare", name)),
      found.seats.length === 2 && button("Balance…", () => launch("balance", name)),
      button("Measure…", () => launch("run", name), "primary"),
    ),
    h(
      "div",
      "columns",
      h("div", "showpiece", startOf(found, true)),
      h(
        "div",
        "",
        atlas(found),
        h("h2", "", "Rules"),
        list(found.sentences),
        found.assumptions.length > 0 && [h("h2", "", "Assumptions"), list(found.assumptions)],
      ),
    ),
    h("h2", "", "Pieces"),
    h("div", "cards diagrams", found.pieces.map(card)),
    h(
      "p",
      "actions",
      button("Download as TOML", async () => download(`${found.id}.toml`, await call("to-toml", { source }))),
      button("Download for Fairy-Stockfish", async () => download(`${found.id}.ini`, await call("to-ini", { source }))),
    ),
  ];
}
