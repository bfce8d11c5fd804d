// The editor: a board, pieces and forms, beside the TOML that they all change.
import { kept, Refusal, request, route } from "./api.js";
import { arrayPanel } from "./array.js";
import {
  ask,
  attempt,
  button,
  download,
  empty,
  fill,
  h,
  heading,
  labelled,
  segments,
  signButton,
  toast,
} from "./dom.js";
import { Draft } from "./draft.js";
import { rulesPanel } from "./forms.js";
import { launch } from "./launch.js";
import { piecesPanel } from "./pieces.js";
import { sourcePanel } from "./source.js";
import { Table } from "./table.js";

/** @type {(draft: Draft, title: string, more?: Content) => HTMLDialogElement} */
function saveAs(draft, title, more) {
  const name = h("input", {
    required: true,
    value: draft.path.replace(/^.*\/|\.toml$/gi, "") + (draft.saved === null ? "" : "-2"),
  });
  // A file that it extends is found from its folder, so it stays in that.
  const path = () => `${draft.path.replace(/[^/]*$/, "")}${name.value.trim().replace(/\.toml$/i, "")}.toml`;
  return ask(title, [more, labelled("File name", name)], "Save", async () => {
    await draft.save(path());
    history.replaceState(null, "", route("edit", draft.path));
  });
}

/** Whether that worked. A change that was made outside is never overwritten. @type {(draft: Draft) => Promise<boolean>} */
async function save(draft) {
  try {
    if (draft.isDirty) await draft.save();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
    const take = () => draft.reload().then(() => dialog.close());
    const choices = [
      h("p", "", `${error.message}. Save yours under another name, or take the file's text.`),
      h("p", "", button("Take the file's text", take)),
    ];
    const dialog = saveAs(draft, "The file has changed", choices);
    return false;
  }
}

/** @type {(draft: Draft) => void} */
function discard(draft) {
  ask(
    "Discard the unsaved changes?",
    h("p", "", draft.saved === null ? "This game has never been saved." : "The file stays as it is."),
    "Discard",
    () => {
      if (draft.saved !== null) return draft.reload();
      kept.set(`draft:${draft.path}`, null);
      location.hash = "#/games";
      return null;
    },
  );
}

/** Moves can be tried on the rules as they stand. @type {(draft: Draft, life: AbortSignal) => [HTMLElement, () => void]} */
function trialPanel(draft, life) {
  const panel = h("div", "trial");
  let [shown, own] = ["", new AbortController()];
  const sync = () => {
    const { path, judged, game, fault } = draft;
    if (!panel.isConnected || shown === judged) return;
    own.abort();
    [shown, own] = [judged, new AbortController()];
    if (fault || !game) return fill(panel, empty("The rules have a fault", fault?.message ?? ""));
    fill(panel, new Table(game, { draft: { path, text: judged } }, AbortSignal.any([life, own.signal])).element);
  };
  draft.addEventListener("change", sync);
  return [panel, sync];
}

/** @type {View} */
export async function editor(path, life) {
  const draft = new Draft(path);
  const [sections] = await Promise.all([request("forms.json").then((it) => it.json()), draft.open()]);
  const [[trial, syncTrial], stage, state] = [trialPanel(draft, life), h("div"), h("span", { role: "status" })];
  const panels = [arrayPanel(draft), piecesPanel(draft), rulesPanel(draft, sections), trial];
  const choose = (/** @type {number} */ index) => {
    fill(stage, panels[index]);
    syncTrial();
  };
  const [undo, redo] = [
    signButton("↶", "Undo", () => draft.travel(true)),
    signButton("↷", "Redo", () => draft.travel(false)),
  ];
  const [saving, discarding] = [button("Save", () => save(draft)), button("Discard", () => discard(draft))];
  const measure = button("Measure…", async () => (await save(draft)) && launch("run", `./${draft.path}`), "primary");
  const copy = button("Download", () => download(draft.path.replace(/^.*\//, ""), draft.text));
  const top = heading(
    "Editor",
    state,
    undo,
    redo,
    discarding,
    copy,
    button("Save as…", () => saveAs(draft, "Save as")),
    saving,
    measure,
  );

  const sync = () => {
    fill(/** @type {Element} */ (top.querySelector("h1")), String(draft.keys.name ?? draft.path));
    state.textContent = `${draft.path} · ${draft.isDirty ? "not saved" : "saved"}`;
    [undo.disabled, redo.disabled, measure.disabled] = [!draft.past.length, !draft.future.length, Boolean(draft.fault)];
    saving.disabled = discarding.disabled = !draft.isDirty;
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const actions = { s: () => save(draft), z: () => draft.travel(!event.shiftKey), y: () => draft.travel(false) };
    const action = actions[/** @type {"s"} */ (event.key.toLowerCase())];
    if (!(event.ctrlKey || event.metaKey) || !action || document.querySelector("dialog")) return;
    event.preventDefault();
    attempt(action);
  };
  const follow = async () => {
    const { text, isDirty } = draft;
    if (!isDirty) await draft.reload().catch(() => null);
    if (draft.text !== text) toast(`${draft.path} was changed outside, and has been read again.`);
  };
  draft.addEventListener("change", sync);
  addEventListener("keydown", onKey, { signal: life });
  addEventListener("focus", follow, { signal: life });
  sync();
  choose(0);
  const tabs = h("div", "tabs", segments("Part of the game", ["Board", "Pieces", "Rules", "Try"], choose));
  return [top, h("div", "editor", h("div", "", tabs, stage), sourcePanel(draft))];
}
