// The public routes. A view's client shows progress and keeps its last request as curl.

import { button, fill, h, row } from "./dom.js";
import { askForKey, storedKey } from "./key.js";
import { lang, t } from "./words.js";

export class Refusal extends Error {
  constructor(problem) {
    super(problem.text);
    Object.assign(this, problem);
  }
}

const POLL_MS = 400;

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export class Client {
  #running = 0;
  #commands = new Map();
  #progress = h("div", { class: "progress", role: "status" });
  #shown = h("pre", { tabindex: 0 });
  #copied = h("span", { role: "status", class: "quiet" });

  /** The progress bar, and the last request as curl. */
  get footer() {
    const copy = button(t("curl.copy"), async () => {
      this.#shown.hidden = false;
      getSelection().selectAllChildren(this.#shown);
      await navigator.clipboard?.writeText(this.#shown.textContent).then(
        () => fill(this.#copied, t("curl.copied")),
        () => {},
      );
    });
    this.#shown.hidden = true;
    const share = button(t("address.copy"), () =>
      navigator.clipboard
        ? navigator.clipboard.writeText(location.href).then(() => fill(this.#copied, t("curl.copied")))
        : fill(this.#copied, location.href),
    );
    return h("div", { class: "curl" }, this.#progress, row(share, copy, this.#copied), this.#shown);
  }

  async #fetch(path, { body, headers = {}, signal } = {}) {
    this.#busy(+1);
    try {
      for (;;) {
        const key = storedKey();
        const all = { ...headers, "Accept-Language": lang, ...(key && { Authorization: `Bearer ${key}` }) };
        const request = { method: body ? "POST" : "GET", body, headers: all, signal };
        const response = await fetch(path.slice(1), request).catch(() => null);
        if (response?.ok) return response;
        if (response?.status === 401 && (key !== storedKey() || (await askForKey(Boolean(key))))) continue;
        const problem = await response?.json().catch(() => null);
        throw new Refusal(problem?.error ?? { text: t(signal?.aborted ? "chat.stopped" : "offline") });
      }
    } finally {
      this.#busy(-1);
    }
  }

  #busy(change) {
    this.#running += change;
    this.#progress.classList.toggle("on", this.#running > 0);
    fill(this.#progress, this.#running > 0 && h("span", {}, t("working")));
  }

  #curl(path, data, headers = {}) {
    const key = storedKey() ? ['-H "Authorization: Bearer $CALCGATE_KEY"'] : [];
    const named = Object.entries(headers).map(([name, value]) => `-H ${quoted(`${name}: ${value}`)}`);
    return ["curl -sS", quoted(new URL(path.slice(1), location).href), ...key, ...named, data].join(" ");
  }

  async get(path) {
    return (await this.#fetch(path)).json();
  }

  async blob(path) {
    return (await this.#fetch(path)).blob();
  }

  async post(path, fields, { headers = {}, signal } = {}) {
    const body = JSON.stringify(fields);
    const uploads = [fields.file, ...(fields.files ?? [])].map((id) => this.#commands.get(id)).filter(Boolean);
    fill(this.#shown, [...uploads, this.#curl(path, `--data-raw ${quoted(body)}`, headers)].join("\n"));
    fill(this.#copied);
    return (await this.#fetch(path, { body, headers, signal })).json();
  }

  call(tool, fields, spec) {
    return this.post(`/v1/tools/${tool}`, { ...fields, lang }, { headers: spec ? { "X-Calcgate-Spec": spec } : {} });
  }

  /** A call that the page makes on the side, and that "Copy as curl" leaves out. */
  async lookUp(tool, fields) {
    return (await this.#fetch(`/v1/tools/${tool}`, { body: JSON.stringify({ ...fields, lang }) })).json();
  }

  /** A call that may outlast a request. `onProgress` is given the job each time that it is looked at. */
  async job(tool, fields, onProgress) {
    let job = await this.post("/v1/jobs", { tool, arguments: { ...fields, lang } });
    for (let waitMs = 50; job.status === "running"; waitMs = POLL_MS) {
      onProgress(job);
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      job = await this.get(`/v1/jobs/${job.id}`);
    }
    if (!job.result) throw new Refusal(job.error ?? { text: t("offline") });
    return this.get(`/v1/results/${job.result}`);
  }

  async upload(file) {
    const path = `/v1/files?name=${encodeURIComponent(file.name)}`;
    const { id } = await (await this.#fetch(path, { body: file })).json();
    this.#commands.set(id, this.#curl(path, `--data-binary ${quoted(`@${file.name}`)}`));
    return id;
  }
}
