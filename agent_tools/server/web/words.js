// The page's words, in the language that the user chose or the browser prefers.

export const LANGS = await (await fetch("web/languages")).json();

const wanted = [localStorage.getItem("lang"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
export const lang = wanted.find((each) => Object.hasOwn(LANGS, each)) ?? "en";

const words = await (await fetch(`web/words/${lang}`)).json();

export const t = (key, slots = {}) =>
  (words[key] ?? key.split(".").at(-1)).replace(/\{(\w+)\}/g, (_, name) => slots[name]);

export const number = (value) => value.toLocaleString(lang, { maximumFractionDigits: 3 });

export function chooseLang(choice) {
  localStorage.setItem("lang", choice);
  location.reload();
}

export const moment = (iso) => new Date(iso).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });

let forms;

/** The description of a tool's request, in this language. */
export async function formOf(tool) {
  forms ??= await (await fetch(`web/forms/${lang}`)).json();
  return forms[tool];
}
