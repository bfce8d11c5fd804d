// The games to choose from.
import { call, kept, route } from "./api.js";
import { ask, button, empty, fill, h, heading, link, messageOf, pasteBox, segments } from "./dom.js";
import { beginDraft, beginFrom, keysOfFen } from "./draft.js";
import { headline, startOf } from "./figures.js";

/** @type {(text: string) => string} */
const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}\s]/gu, "");

function paste() {
  const [content, box] = pasteBox(
    "A section of a variants.ini, a definition in TOML, or a FEN",
    "[mygame:chess]\ncentaur = c",
  );
  ask("Start from text", content, "Open in the editor", async () => {
    const text = box.value.trim();
    if (!text.includes("\n") && /^[^\s[=]+\//.test(text)) {
      const keys = Object.entries(keysOfFen(text)).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
      return beginDraft("my-game", `format = 1\nextends = "chess"\nname = "My game"\n${keys.join("")}`);
    }
    const isIni = /^\s*\[.*\]/m.test(text) && !/^\s*(extends|board)\s*=/im.test(text);
    return beginDraft("my-game", isIni ? await call("from-ini", { text }) : `${text}\n`);
  });
}

/** Its board is drawn once it comes into sight. @type {(entry: Listed, watcher: IntersectionObserver) => HTMLElement} */
function card(entry, watcher) {
  const [picture, result] = [h("div", "picture"), h("small", "result")];
  const about =
    entry.family === "yours"
      ? entry.game.slice(2)
      : [entry.board?.replace("x", "×"), entry.inventor !== "Unknown" && entry.inventor].filter(Boolean).join(" · ");
  const element = link(
    [picture, h("b", "", entry.name), h("small", "soft", about), result],
    route("game", entry.game),
    "card",
  );
  element.addEventListener("seen", async () => {
    try {
      const game = await call("game", { source: { game: entry.game } });
      fill(picture, startOf(game, false));
      fill(result, game.atlas && headline(game.atlas));
    } catch (error) {
      fill(picture, h("p", "fault", messageOf(error)));
    }
  });
  watcher.observe(element);
  return element;
}

/** @type {View} */
export async function shelf(_, life) {
  const { own, built_in } = await call("shelf");
  const reveal = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    for (const { target } of entries.filter((it) => it.isIntersecting)) {
      watcher.unobserve(target);
      target.dispatchEvent(new Event("seen"));
    }
  };
  const watcher = new IntersectionObserver(reveal, { rootMargin: "300px" });
  life.addEventListener("abort", () => watcher.disconnect());

  const size = (/** @type {string} */ family) => built_in.filter((it) => it.family === family).length;
  const families = ["all", ...[...new Set(built_in.map((it) => it.family))].sort((a, b) => size(b) - size(a))];
  const cards = new Map([...own, ...built_in].map((entry) => [entry, card(entry, watcher)]));
  const [list, search] = [
    h("div"),
    h("input", { type: "search", placeholder: "Search by name or inventor", ariaLabel: "Search" }),
  ];
  let family = "all";

  const update = () => {
    const words = plain(search.value).split(/\s+/);
    const fits = (/** @type {Listed} */ it) => {
      const text = plain([it.game, it.name, it.inventor, it.family, it.other_names].join(" "));
      return words.every((word) => text.includes(word)) && (family === "all" || it.family === family);
    };
    const [mine, theirs] = [own, built_in].map((all) => all.filter(fits).map((it) => cards.get(it)));
    const isWhole = !search.value && family === "all";
    const drafts = isWhole
      ? kept.list("draft:").map((path) => link(`${path} has unsaved changes`, route("edit", path)))
      : [];
    fill(
      list,
      (isWhole || mine.length > 0) && h("h2", "", "Your games"),
      drafts.length > 0 && h("p", "actions", drafts),
      isWhole &&
        !own.length &&
        h("p", "hint", "You have no games here yet. Open any game below and press “Edit a copy”, or paste one."),
      h("div", "cards", mine),
      theirs.length > 0 && [h("h2", "", `Built in (${theirs.length})`), h("div", "cards", theirs)],
      !mine.length && !theirs.length && empty("No game matches", "Try fewer words, or another family."),
    );
  };
  const choose = (/** @type {number} */ index) => {
    family = families[index];
    update();
  };
  search.oninput = update;
  update();
  return [
    heading(
      "Games",
      null,
      search,
      button("Paste…", paste),
      button("New game", () => beginFrom("chess", "My game"), "primary"),
    ),
    h("div", "chips", segments("Family", families, choose)),
    list,
  ];
}
