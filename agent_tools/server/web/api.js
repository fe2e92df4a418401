// The public routes. A view's client shows progress, keeps its last request as curl, and asks for the key.

import { button, fill, h, row } from "./dom.js";
import { lang, t } from "./words.js";

export class Refusal extends Error {
  constructor(problem) {
    super(problem.message);
    Object.assign(this, problem);
  }
}

let asking;

function askForKey(wasWrong) {
  asking ??= new Promise((resolve) => {
    const input = h("input", { type: "password", autocomplete: "off", required: true, pattern: "\\s*[!-~]+\\s*" });
    const form = h(
      "form",
      { method: "dialog" },
      h("label", {}, t("key.ask"), input),
      wasWrong && h("p", { class: "error", role: "alert" }, t("key.wrong")),
      h("button", { class: "primary" }, t("key.use")),
    );
    const dialog = h("dialog", { "aria-label": t("key.ask") }, form);
    dialog.addEventListener("close", () => {
      if (input.value) sessionStorage.setItem("key", input.value.trim());
      dialog.remove();
      asking = null;
      resolve(Boolean(input.value));
    });
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}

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
    return h("div", { class: "curl" }, this.#progress, row(copy, this.#copied), this.#shown);
  }

  async #fetch(path, { body, headers = {} } = {}) {
    this.#busy(+1);
    try {
      for (;;) {
        const key = sessionStorage.getItem("key");
        const all = { ...headers, "Accept-Language": lang, ...(key && { Authorization: `Bearer ${key}` }) };
        const response = await fetch(path.slice(1), { method: body ? "POST" : "GET", body, headers: all }).catch(
          () => null,
        );
        if (response?.ok) return response;
        if (response?.status === 401 && (key !== sessionStorage.getItem("key") || (await askForKey(Boolean(key)))))
          continue;
        const problem = await response?.json().catch(() => null);
        throw new Refusal(problem?.error ?? { message: t("offline") });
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
    const key = sessionStorage.getItem("key") ? ['-H "Authorization: Bearer $CALCGATE_KEY"'] : [];
    const named = Object.entries(headers).map(([name, value]) => `-H ${quoted(`${name}: ${value}`)}`);
    return ["curl -sS", quoted(new URL(path.slice(1), location).href), ...key, ...named, data].join(" ");
  }

  async get(path) {
    return (await this.#fetch(path)).json();
  }

  async blob(path) {
    return (await this.#fetch(path)).blob();
  }

  async post(path, fields, headers = {}) {
    const body = JSON.stringify(fields);
    const uploads = [fields.file, ...(fields.files ?? [])].map((id) => this.#commands.get(id)).filter(Boolean);
    fill(this.#shown, [...uploads, this.#curl(path, `--data-raw ${quoted(body)}`, headers)].join("\n"));
    fill(this.#copied);
    return (await this.#fetch(path, { body, headers })).json();
  }

  call(tool, fields, spec) {
    return this.post(`/v1/tools/${tool}`, { ...fields, lang }, spec ? { "X-Calcgate-Spec": spec } : {});
  }

  async upload(file) {
    const path = `/v1/files?name=${encodeURIComponent(file.name)}`;
    const { id } = await (await this.#fetch(path, { body: file })).json();
    this.#commands.set(id, this.#curl(path, `--data-binary ${quoted(`@${file.name}`)}`));
    return id;
  }
}
