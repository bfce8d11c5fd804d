// Shows the screen that the address names, and keeps an eye on the server.
import { Refusal, refreshStatus, route, server } from "./api.js";
import { campaign } from "./campaign.js";
import { campaigns } from "./campaigns.js";
import { button, duration, failed, fill, h, link, loading } from "./dom.js";
import { editor } from "./editor.js";
import { game } from "./game.js";
import { bundle, play, trial } from "./play.js";
import { shelf } from "./shelf.js";

const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (document.querySelector(name));
/** Each with the section that it belongs to. @type {Record<string, [View, string]>} */
const VIEWS = {
  games: [shelf, "games"],
  game: [game, "games"],
  edit: [editor, "games"],
  try: [trial, "games"],
  campaigns: [campaigns, "campaigns"],
  campaign: [campaign, "campaigns"],
  play: [play, "play"],
  bundle: [bundle, "play"],
};
let life = new AbortController();

async function show() {
  life.abort();
  life = new AbortController();
  const [{ signal }, main, [, name, ...rest]] = [life, part("main"), location.hash.split("/")];
  const [view, section] = Object.hasOwn(VIEWS, name) ? VIEWS[name] : VIEWS.games;
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = tab.getAttribute("href") === `#/${section}` ? "page" : null;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(main, loading());
  const make = async () => {
    if (!server.status.folder) await refreshStatus();
    return view(decodeURIComponent(rest.join("/")), signal);
  };
  const content = await make().catch((error) =>
    failed(error, button("Try again", show), link("Back to the games", "#/games")),
  );
  if (signal.aborted) return;
  fill(main, content);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showActivity() {
  const [name, job] = Object.entries(server.status.active).find(([, it]) => it.state === "running") ?? [];
  const left = job?.progress ? `, ${duration(job.progress.left)} left` : "";
  Object.assign(part("#activity"), { hidden: !job, href: route("campaign", name), textContent: `At work${left}` });
}

async function watch() {
  const banner = part("#offline");
  try {
    await refreshStatus();
    banner.hidden = true;
  } catch (error) {
    const isNew = error instanceof Refusal && error.status === 403;
    const advice = isNew
      ? "The studio was started again. Open the new address that it printed."
      : "Start “dasapada studio” again, and open the address that it prints.";
    if (!banner.textContent.includes(advice)) {
      fill(
        banner,
        h("b", "", "Disconnected. "),
        `${advice} Campaigns go on from where they stopped, and this browser keeps unsaved edits.`,
      );
    }
    banner.hidden = false;
  }
  setTimeout(watch, 1000);
}

const root = document.documentElement;
root.style.colorScheme = localStorage.getItem("theme") ?? "";
part("#theme").onclick = () => {
  const now = root.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.style.colorScheme = now === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.style.colorScheme);
};

// The address that a browser is started with works only once, and the page must survive a reload.
history.replaceState(null, "", `/?token=${new URL(import.meta.url).pathname.split("/")[1]}${location.hash}`);
server.addEventListener("change", showActivity);
addEventListener("hashchange", show);
show();
watch();
