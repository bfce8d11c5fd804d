// Elements, and the parts that every screen uses. Text is only ever added as text.

/** @type {(parent: Element, ...content: Content[]) => void} */
export function fill(parent, ...content) {
  /** @type {(item: Content) => (Node | string)[]} */
  const flat = (item) => (Array.isArray(item) ? item.flatMap(flat) : item ? [item] : []);
  parent.replaceChildren(...flat(content));
}

/**
 * An element with classes or properties, and content.
 * @type {<Tag extends keyof HTMLElementTagNameMap>(
 *   tag: Tag, properties?: string | Partial<HTMLElementTagNameMap[Tag]>, ...content: Content[]
 * ) => HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...content) {
  const element = document.createElement(tag);
  fill(element, content);
  return Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(text: string) => void} */
export function toast(text) {
  const note = h("p", "", text);
  document.querySelector("#toast")?.replaceChildren(note);
  setTimeout(() => note.remove(), 6000);
}

/** Does something that may fail, and says so if it does. @type {(action: () => unknown) => Promise<void>} */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(messageOf(error));
  }
}

/** @type {(label: Content, action: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (label, action, className = "") =>
  h("button", { type: "button", className, onclick: () => attempt(action) }, label);

/** One that shows a sign, and has its name in a tip. @type {(sign: Content, name: string, action: () => unknown) => HTMLButtonElement} */
export const signButton = (sign, name, action) =>
  Object.assign(button(sign, action, "sign"), { title: name, ariaLabel: name });

/** @type {(label: Content, href: string, className?: string) => HTMLAnchorElement} */
export const link = (label, href, className = "button") => h("a", { href, className }, label);

/** @type {(label: string, control: HTMLElement, hint?: string) => HTMLLabelElement} */
export const labelled = (label, control, hint) =>
  h("label", "field", h("span", "", label), control, hint && h("small", "", hint));

/** Each option is a value and a label. @type {(options: string[][], value?: string) => HTMLSelectElement} */
export const select = (options, value) =>
  h(
    "select",
    {},
    options.map(([own, label]) => h("option", { value: own, selected: own === value }, label ?? own)),
  );

/** Buttons of which one is pressed. @type {(name: string, labels: string[], choose: (index: number) => unknown, first?: number) => HTMLElement} */
export function segments(name, labels, choose, first = 0) {
  const buttons = labels.map((label, index) => button(label, () => choose(press(index))));
  const press = (/** @type {number} */ index) => {
    for (const [own, each] of buttons.entries()) each.ariaPressed = String(own === index);
    return index;
  };
  press(first);
  return h("div", { className: "segments", role: "group", ariaLabel: name }, buttons);
}

/** @type {(title: string, note: Content, ...actions: Content[]) => HTMLElement} */
export function heading(title, note, ...actions) {
  document.title = `${title} · Dasapada`;
  return h(
    "div",
    "heading",
    h("div", "", h("h1", "", title), note && h("p", "soft", note)),
    h("div", "actions", actions),
  );
}

export const loading = () => h("div", { className: "state loading", role: "status" }, h("i", "spinner"), "Loading…");

/** @type {(title: string, text: string, ...actions: Content[]) => HTMLElement} */
export const empty = (title, text, ...actions) =>
  h("div", "state", h("h2", "", title), h("p", "", text), h("div", "actions", actions));

/** @type {(error: unknown, ...actions: Content[]) => HTMLElement} */
export const failed = (error, ...actions) =>
  Object.assign(empty("That didn't work", messageOf(error), actions), { className: "state failed", role: "alert" });

/**
 * A modal form. It closes when `submit` succeeds, and else shows why that failed.
 * @type {(title: string, content: Content, label: string, submit: () => unknown) => HTMLDialogElement}
 */
export function ask(title, content, label, submit) {
  const [fault, go] = [h("p", { className: "fault", role: "alert" }), h("button", "primary", label)];
  const dialog = h("dialog", { ariaLabel: title });
  const actions = h(
    "div",
    "actions",
    button("Cancel", () => dialog.close()),
    go,
  );
  const form = h("form", "", h("h2", "", title), content, fault, actions);
  dialog.append(form);
  dialog.onclose = () => dialog.remove();
  form.onsubmit = async (event) => {
    event.preventDefault();
    go.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      fault.textContent = messageOf(error);
    }
    go.disabled = false;
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A box to paste into, or to load a file into. @type {(label: string, example: string) => [Content, HTMLTextAreaElement]} */
export function pasteBox(label, example) {
  const box = h("textarea", { rows: 8, required: true, spellcheck: false, placeholder: example });
  const file = h("input", { type: "file" });
  file.onchange = async () => {
    const bytes = new Uint8Array((await file.files?.[0]?.arrayBuffer()) ?? new ArrayBuffer());
    const marks = { 255: "utf-16le", 254: "utf-16be" };
    box.value = new TextDecoder(marks[/** @type {255} */ (bytes[0])]).decode(bytes);
  };
  return [[labelled(label, box), labelled("Or choose a file", file)], box];
}

/** @type {(seconds: number) => string} */
export function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)}s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)}m` : `${(seconds / 3600).toFixed(1)}h`;
}
