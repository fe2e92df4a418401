// Lists of earlier work, a page at a time.

import { badge, button, fill, folded, h } from "./dom.js";
import { moment, t } from "./words.js";

/** `path` is a list route, and `key` the name of its items. The list is fetched each time that it is opened. */
export function earlier(client, path, key, onOpen) {
  const list = h("ul", { class: "earlier" });
  const item = (own) => {
    const isChecked = /^(PASS|FAIL|INFO)\b/.test(own.summary) && own.status;
    const summary =
      own.summary
        .split("\n")
        .slice(isChecked ? 1 : 0)
        .join(" ") || "…";
    const open = button([isChecked && badge(own.status), " ", summary], () => onOpen(own.id));
    return h("li", {}, open, h("span", { class: "quiet" }, moment(own.at)));
  };
  const load = async (before, last) => {
    try {
      const page = await client.get(
        `${path()}${path().includes("?") ? "&" : "?"}limit=10${before ? `&before=${before}` : ""}`,
      );
      const more =
        page.next &&
        h(
          "li",
          {},
          button(t("earlier.more"), () => load(page.next, more), { class: "small" }),
        );
      if (last) last.replaceWith(...page[key].map(item), more || "");
      else fill(list, page[key].map(item), more, !page[key].length && h("li", { class: "quiet" }, t("earlier.none")));
    } catch (error) {
      fill(list, h("li", { class: "error" }, error.text));
    }
  };
  return folded(t("earlier.title"), () => list, { ontoggle: ({ target }) => target.open && load() });
}

export const earlierResults = (client, tool, onOpen) =>
  earlier(client, () => `/v1/results?tool=${tool}`, "results", onOpen);
