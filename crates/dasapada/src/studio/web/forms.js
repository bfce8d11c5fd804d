// Controls for a definition's keys. `forms.json` lists those of the rules.
import { attempt, h, select } from "./dom.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** The new value of a key. Null leaves it out. @type {(field: Field, control: HTMLInputElement | HTMLSelectElement) => unknown} */
function read({ type, initial }, control) {
  const [text, isOn] = [control.value.trim(), control instanceof HTMLInputElement && control.checked];
  if (type === "switch") return isOn;
  if (type === "table") return isOn ? (initial ?? true) : null;
  if (text === "") return null;
  if (type === "list") return text === "none" ? [] : text.split(/\s*,\s*/).filter(Boolean);
  return type === "number" && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** A control that follows its key, and shows that key's fault. @type {(draft: Draft, field: Field, life?: AbortSignal) => HTMLElement} */
export function control(draft, field, life) {
  const [key, isSwitch] = [field.key.split("."), field.type === "switch" || field.type === "table"];
  const input = field.choices
    ? select(field.choices.map((it) => [it, it.replaceAll("-", " ") || "not set"]))
    : h("input", {
        type: isSwitch ? "checkbox" : "text",
        spellcheck: false,
        autocapitalize: "off",
        inputMode: field.type === "number" ? "decimal" : "",
      });
  const [name, fault] = [h("span", "", field.label), h("small", "fault")];
  const label = h(
    "label",
    isSwitch ? `switch ${field.type}` : "field",
    isSwitch ? [input, name] : [name, input],
    field.hint && h("small", "", field.hint),
  );
  const element = h("div", "control", label, fault);
  let pending = 0;
  /** A table that is switched off and on again is as it was. */
  let { initial } = field;

  const sync = () => {
    const at = (/** @type {string[]} */ parts) => parts.reduce((keys, part) => keys?.[part], draft.keys);
    const value = at(key);
    if (field.type === "table" && value) initial = value;
    const needsTable = field.inside && !at(key.slice(0, -1));
    element.hidden = needsTable || field.families?.includes(draft.family) === false;
    fault.textContent = draft.fault?.key === field.key ? draft.fault.message.replace(/^`.*?`: /, "") : "";
    input.ariaInvalid = String(Boolean(fault.textContent));
    if (pending) return;
    if (isSwitch) Object.assign(input, { checked: Boolean(value) });
    else if (field.choices) input.value = String(value ?? field.choices[0]).toLowerCase();
    else if (JSON.stringify(read(field, input)) !== JSON.stringify(value ?? null)) {
      input.value = Array.isArray(value)
        ? value.join(", ") || "none"
        : typeof value === "object"
          ? JSON.stringify(value)
          : String(value ?? "");
    }
  };
  input.oninput = async () => {
    pending++;
    await attempt(() => draft.change([{ key, value: read({ ...field, initial }, input) }], !isSwitch && input));
    pending--;
    sync();
  };
  draft.addEventListener("change", sync, { signal: life });
  sync();
  return element;
}

/** @type {(draft: Draft, sections: Section[]) => HTMLElement} */
export function rulesPanel(draft, sections) {
  const part = (/** @type {Section} */ { title, families, fields }, /** @type {number} */ index) => {
    const element = h(
      "details",
      { open: index < 3 },
      h("summary", "", title),
      h(
        "div",
        "controls",
        fields.map((it) => control(draft, it)),
      ),
    );
    const sync = () => Object.assign(element, { hidden: families?.includes(draft.family) === false });
    draft.addEventListener("change", sync);
    return sync();
  };
  return h("div", "rules", sections.map(part), h("p", "soft", "Rarer keys have no form. Type them into the TOML."));
}
