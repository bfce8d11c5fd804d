// Talking to the server, and what the browser keeps.

/** The server said no, or with a status of 0, nothing. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {(path: string, options?: RequestInit) => Promise<Response>} */
export async function request(path, options) {
  const response = await fetch(new URL(path, import.meta.url), options).catch(() => null);
  if (!response) throw new Refusal(0, "The studio's server can't be reached.");
  if (response.status === 413) throw new Refusal(413, "This is larger than the studio's limit.");
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response;
}

/** @type {<Name extends keyof Answers>(name: Name, body?: object) => Promise<Answers[Name]>} */
export async function call(name, body = {}) {
  const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  return (await request(`api/${name}`, options)).json();
}

/** @type {(path: string) => string} */
export const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");

/** @type {(path: string) => string} */
export const pageUrl = (path) => document.querySelector("meta[name=pages]")?.getAttribute("content") + encodePath(path);

/** @type {(view: string, name?: string) => string} */
export const route = (view, name = "") => `#/${view}/${encodePath(name)}`;

/** What the server last said of its jobs. It fires `change` whenever it has said so again. */
export const server = Object.assign(new EventTarget(), { status: /** @type {Status} */ ({ folder: "", active: {} }) });

export async function refreshStatus() {
  server.status = await call("status");
  server.dispatchEvent(new Event("change"));
}

const prefix = () => `${server.status.folder}\n`;

/** The browser's memory for this folder. */
export const kept = {
  /** @type {(key: string) => Keys | null} */
  get: (key) => JSON.parse(localStorage.getItem(prefix() + key) ?? "null"),
  /** @type {(key: string, value: object | null) => void} */
  set(key, value) {
    if (value) localStorage.setItem(prefix() + key, JSON.stringify(value));
    else localStorage.removeItem(prefix() + key);
  },
  /** What follows `start` in the keys that have it. @type {(start: string) => string[]} */
  list(start) {
    const whole = prefix() + start;
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(whole) ? [key.slice(whole.length)] : []));
  },
};
