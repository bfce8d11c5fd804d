// One job: how far it has come, what it has found so far, and its report.
import { call, encodePath, refreshStatus, request, route, server } from "./api.js";
import { badge, KIND_NAMES, stateOf, states } from "./campaigns.js";
import { chart } from "./chart.js";
import { ask, button, download, duration, failed, fill, h, heading, labelled, link } from "./dom.js";
import { beginDraft } from "./draft.js";
import { figure, gauge, results } from "./figures.js";
import { apart, frame } from "./play.js";

/** @type {(job: Job) => number} */
const secondsOf = (job) => job.seconds ?? job.learning?.planned ?? job.learning?.spent ?? 0;

/** @type {(job: Job) => void} */
function extend(job) {
  const more = h("input", { required: true, value: `${Math.ceil(secondsOf(job) / 30)}m` });
  const note =
    job.kind === "balance"
      ? "With more time, the search starts again from stronger learners."
      : "Half as much again, or more, lets it learn on. Less goes to measuring.";
  ask("Give it more time", labelled(`Time in all, where it had ${duration(secondsOf(job))}`, more, note), "Go on", () =>
    resume(job, more.value),
  );
}

/** @type {(job: Job, time?: string) => Promise<void>} */
const resume = (job, time) => call("resume", { name: job.name, time }).then(refreshStatus);

/** @type {(job: Job) => Content} */
function actions(job) {
  const [state, { name }] = [stateOf(job), job];
  const pack = async () =>
    download(`${name.split("/").at(-1)}.dasapada`, await (await request(`bundle/${encodePath(name)}`)).blob());
  return [
    badge(job),
    (state === "running" || state === "waiting") && button("Stop", () => call("stop", { name }).then(refreshStatus)),
    (state === "stopped" || state === "failed") && job.can_resume && button("Resume", () => resume(job), "primary"),
    (state === "stopped" || state === "done") && job.can_resume && button("More time…", () => extend(job)),
    job.page && [job.kind === "run" && button("Download a bundle", pack), apart(job.page)],
    job.guess && link("Play", route("play", name), state === "done" ? "button primary" : "button"),
  ];
}

/** @type {(job: Job) => Content} */
function progress(job) {
  const activity = server.status.active[job.name];
  if (activity?.failure) return failed(activity.failure);
  if (!activity)
    return (
      !job.is_done &&
      h(
        "p",
        "hint",
        "This was stopped before its end, or a command is at work on it. Nothing is lost: resuming goes on from there.",
      )
    );
  const { state, progress: now, notes } = activity;
  const words = now
    ? `${now.stage}: ${now.games.toLocaleString("en")} games`
    : state === "waiting"
      ? "Waiting for its turn"
      : "Starting";
  const bar = h("progress", {
    ariaLabel: "Progress",
    ...(now ? { value: Math.max(0, 1 - now.left / secondsOf(job)) } : {}),
  });
  return h(
    "section",
    "panel",
    h("p", "spread", h("b", "", words), now && h("span", "soft", `about ${duration(now.left)} left`)),
    bar,
    notes.length > 0 &&
      h(
        "ul",
        "notes",
        notes.slice(-5).map((it) => h("li", "", it)),
      ),
  );
}

/** @type {(job: Job) => Content} */
function curves({ learning }) {
  /** @type {(value: (it: Generation, before: Generation) => number | null) => number[][][]} */
  const series = (value) =>
    (learning?.learners ?? []).map((all) =>
      all
        .slice(1)
        .flatMap((it, index) =>
          [value(it, all[index])].flatMap((y) => (y === null || !Number.isFinite(y) ? [] : [[it.games, y]])),
        ),
    );
  return h(
    "div",
    "charts",
    chart(
      "Error in judging positions, for each learner",
      series((it) => it.value_loss),
    ),
    chart(
      "Error in guessing moves",
      series((it) => it.policy_loss),
    ),
    chart(
      "Positions in a training game",
      series((it, before) => (it.positions - before.positions) / (it.games - before.games)),
    ),
  );
}

/** @type {(job: Job, game: Game) => Content} */
function firstFigures({ figures, guess }, game) {
  if (figures) {
    const note = `From ${figures.games.toLocaleString("en")} measured games. This is no verdict yet, and it will move.`;
    return h("section", "panel", h("h2", "", "So far"), results(game, figures), h("small", "soft", note));
  }
  const expected = guess?.map((score, seat) => `${game.seats[seat]} ${Math.round(100 * score)}%`).join(", ");
  return (
    expected &&
    h("p", "hint", `The network's own guess at the start: ${expected}. Measured figures come once it has learned.`)
  );
}

/** @type {(job: Job) => Content} */
function proposals({ name, title, proposals: all }) {
  const card = (/** @type {Proposal} */ { file, changes, score, fair }, /** @type {number} */ index) => {
    const open = async () => beginDraft(`${title} fairer`, (await call("open", { path: `${name}/${file}` })).text);
    const top = h(
      "div",
      "spread",
      h("h2", "", `Proposal ${index + 1}`),
      h("span", `badge ${fair ? "done" : "stopped"}`, fair ? "fair" : "not shown to be fair"),
    );
    const result = [h("p", "", "The first side scores ", figure(score)), score && gauge(score, 0.5)];
    return h(
      "section",
      "panel",
      top,
      h(
        "ul",
        "",
        changes.map((it) =>
          h(
            "li",
            "",
            it.split("`").map((part, odd) => (odd % 2 ? h("code", "", part) : part)),
          ),
        ),
      ),
      result,
      h("p", "", button("Open in the editor", open, "primary")),
    );
  };
  return h("div", "charts", all?.map(card));
}

/** @type {View} */
export async function campaign(name, life) {
  const [top, live, found] = [h("div"), h("div"), h("div")];
  /** @type {Game | null} */
  let game = null;
  let [shownTop, shownResult, shownStates, isBusy] = ["", "", "", false];

  const update = async () => {
    const seen = states();
    const job = await call("job", { name });
    const isAtWork = stateOf(job) !== "done";
    if (job.guess && isAtWork) game ??= await call("game", { source: { player: name } });
    if (life.aborted) return;
    // The buttons and the report are left alone until they change, or they would lose the focus.
    const [wantedTop, wantedResult] = [
      JSON.stringify([stateOf(job), job.page, Boolean(job.guess)]),
      JSON.stringify([job.written, isAtWork]),
    ];
    if (wantedTop !== shownTop) fill(top, heading(job.title, `${KIND_NAMES[job.kind]} · ${name}`, actions(job)));
    fill(live, progress(job), isAtWork && job.kind === "run" && [game && firstFigures(job, game), curves(job)]);
    if (wantedResult !== shownResult)
      fill(found, proposals(job), job.page && [isAtWork && h("h2", "", "The last report"), frame(job.page)]);
    [shownTop, shownResult, shownStates] = [wantedTop, wantedResult, seen];
  };
  const follow = async () => {
    if (isBusy || (shownStates === states() && server.status.active[name]?.state !== "running")) return;
    isBusy = true;
    await update().catch(() => null);
    isBusy = false;
  };
  await update();
  server.addEventListener("change", follow, { signal: life });
  return [top, live, found];
}
