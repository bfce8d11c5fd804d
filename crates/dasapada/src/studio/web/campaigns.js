// All the campaigns, comparisons and searches in the folder.
import { call, route, server } from "./api.js";
import { button, empty, fill, h, heading, link } from "./dom.js";
import { launch } from "./launch.js";

export const KIND_NAMES = { run: "Campaign", compare: "Comparison", balance: "Search for fair rules" };

/** @type {(job: Job) => string} */
export const stateOf = (job) =>
  server.status.active[job.name]?.state ?? (job.fault ? "failed" : job.is_done ? "done" : "stopped");

/** @type {(job: Job) => HTMLElement} */
export const badge = (job) => h("span", `badge ${stateOf(job)}`, stateOf(job));

/** Changes when a job starts or ends. */
export const states = () =>
  JSON.stringify(
    Object.entries(server.status.active)
      .map(([name, it]) => [name, it.state])
      .sort(),
  );

/** @type {View} */
export async function campaigns(_, life) {
  const list = h("div", "rows");
  let shown = "";
  const row = (/** @type {Job} */ job) => {
    const about = [KIND_NAMES[job.kind], job.name].filter(Boolean).join(" · ");
    return link(
      [
        h("div", "", h("b", "", job.title), h("small", "soft", about), h("span", "", job.fault ?? job.verdict)),
        badge(job),
      ],
      route("campaign", job.name),
      "row",
    );
  };
  const update = async () => {
    if (shown === states()) return;
    shown = states();
    const jobs = (await call("jobs")).sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
    const start = link("Choose a game", "#/games", "button primary");
    fill(
      list,
      jobs.length
        ? jobs.map(row)
        : empty(
            "Nothing has been measured yet",
            "A campaign learns a game, and reports who is favoured and what each piece is worth.",
            start,
          ),
    );
  };
  await update();
  server.addEventListener("change", () => update().catch(() => null), { signal: life });
  const actions = [
    button("Compare…", () => launch("compare")),
    button("Balance…", () => launch("balance")),
    button("Measure…", () => launch("run"), "primary"),
  ];
  return [heading("Campaigns", "They go on while this tab is closed, one at a time.", actions), list];
}
