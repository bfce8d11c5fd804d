// Asking for a campaign, a comparison or a search for fair rules.
import { call, refreshStatus, route } from "./api.js";
import { ask, button, h, labelled, select } from "./dom.js";

/** Each kind's title, what it does, and its usual time. @type {Record<Kind, string[]>} */
const KINDS = {
  run: [
    "Measure a game",
    "It learns the game by playing itself, and reports who is favoured and what each piece is worth.",
    "10m",
  ],
  compare: ["Compare variants", "Each variant is learned, and they share the time.", "10m"],
  balance: ["Search for fair rules", "It tries many small changes, and confirms the best with new learners.", "20m"],
};

/** @type {(kind: Kind, game?: string) => Promise<void>} */
export async function launch(kind, game) {
  const [{ own, built_in }, jobs] = await Promise.all([call("shelf"), call("jobs")]);
  const [title, about, usual] = KINDS[kind];
  const games = [
    ...own.map((it) => [it.game, `${it.name} (${it.game.slice(2)})`]),
    ...built_in.map((it) => [it.game, it.name]),
  ];
  const first = select(games, game ?? own[0]?.game ?? "chess");
  const others = h("div");
  const addGame = () => others.append(labelled("Beside", select([["", "No other game"], ...games])));
  const time = h("input", { value: usual, required: true });
  const from = select([
    ["", "Nothing"],
    ...jobs.filter((it) => it.kind === "run" && it.page).map((it) => [it.name, `${it.title} (${it.name})`]),
  ]);
  const only = select([
    ["", "Everything"],
    ["balance", "Only the balance"],
    ["values", "Only the piece values"],
  ]);
  const [keep, sweep] = [
    h("input", { placeholder: "white, queen" }),
    h("input", { placeholder: "promotion.to=Q,R", spellcheck: false }),
  ];
  if (kind === "compare") addGame();
  const content = [
    h("p", "soft", about),
    labelled("Game", first),
    kind === "compare" && [others, h("p", "", button("Add a game", addGame))],
    labelled("Time", time, "Such as 45s, 10m or 1h. You can stop at any time, and go on later."),
    kind !== "balance" && [
      labelled("Start from", from, "After a small change, an earlier campaign saves most of the learning."),
      labelled("Measure", only),
    ],
    kind === "balance" && labelled("Keep as it is", keep, "Sides or pieces, with commas between."),
    kind !== "run" &&
      labelled(kind === "compare" ? "Each with these values of a key" : "Also try these values of a key", sweep),
  ];
  ask(title, content, "Start", async () => {
    const name = await call("launch", {
      kind,
      time: time.value,
      games: [first, ...others.querySelectorAll("select")].map((it) => it.value).filter(Boolean),
      from: from.value || null,
      only: only.value || null,
      keep: keep.value.split(",").filter((it) => it.trim()),
      sweeps: [sweep.value].filter((it) => it.trim()),
    });
    await refreshStatus();
    location.hash = route("campaign", name);
  });
}
