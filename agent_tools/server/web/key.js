// The access key. It is kept until the tab is closed, and never stands in an address.

import { button, fill, h, row } from "./dom.js";
import { t } from "./words.js";

const SENDABLE = /^[!-~]+$/;
let asking;

export const storedKey = () => sessionStorage.getItem("key");

/** Whether the key was changed or forgotten. */
export function askForKey(wasWrong = false) {
  asking ??= new Promise((resolve) => {
    const input = h("input", { type: "password", autocomplete: "off", required: true });
    const problem = h("div", { role: "alert" }, wasWrong && h("p", { class: "error" }, t("key.wrong")));
    const use = (event) => {
      event.preventDefault();
      if (!SENDABLE.test(input.value.trim())) return fill(problem, h("p", { class: "error" }, t("key.letters")));
      sessionStorage.setItem("key", input.value.trim());
      dialog.close("changed");
    };
    const forget = () => {
      sessionStorage.removeItem("key");
      dialog.close("changed");
    };
    const actions = row(
      h("button", { class: "primary" }, t("key.use")),
      storedKey() && button(t("key.forget"), forget),
      button(t("cancel"), () => dialog.close()),
    );
    const form = h("form", { onsubmit: use }, h("label", {}, t("key.ask"), input), problem, actions);
    const dialog = h("dialog", { "aria-label": t("key.ask") }, form);
    dialog.addEventListener("close", () => {
      dialog.remove();
      asking = null;
      resolve(dialog.returnValue === "changed");
    });
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
