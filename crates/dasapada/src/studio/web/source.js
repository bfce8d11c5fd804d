// The TOML, with its fault shown at its line.
import { attempt, fill, h } from "./dom.js";

/** @type {(line: string) => Content} */
function coloured(line) {
  const parts = line.split(/("(?:[^"\\]|\\.)*"|'[^']*'|#.*|^\s*\[.*?\])/);
  const kind = (/** @type {string} */ part) =>
    part[0] === "#" ? "comment" : part.trim()[0] === "[" ? "table" : "string";
  return parts.map((part, index) => (index % 2 ? h("span", kind(part), part) : part));
}

/** @type {(draft: import("./draft.js").Draft) => HTMLElement} */
export function sourcePanel(draft) {
  // The text is typed into a clear box, which lies over a coloured copy.
  const [copy, note] = [h("div", { className: "copy", ariaHidden: "true" }), h("p", { role: "status" })];
  const box = h("textarea", { spellcheck: false, autocapitalize: "off", ariaLabel: "The definition, in TOML" });
  box.oninput = () => attempt(() => draft.write(box.value, box));
  const sync = () => {
    const { text, fault } = draft;
    if (box.value !== text) box.value = text;
    fill(
      copy,
      text.split("\n").map((line, index) => h("div", index + 1 === fault?.line ? "wrong" : "", coloured(line))),
    );
    note.className = fault ? "fault" : "sound";
    note.textContent = fault ? (fault.line ? `Line ${fault.line}: ` : "") + fault.message : "The rules are sound.";
  };
  draft.addEventListener("change", sync);
  sync();
  return h("section", "source", h("div", "scroll", h("div", "code", copy, box)), note);
}
