// A request as data: its values by path, its differences from another, and both in words.

import { number, t } from "./words.js";

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isEmpty = (value) => value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);
const stepsOf = (path) => path.match(/[^.[\]]+/g).map((step) => (/^\d+$/.test(step) ? Number(step) : step));

export const valueAt = (request, path) => stepsOf(path).reduce((value, step) => value?.[step], request);

/** An empty value takes the field out, and with it each record that it leaves empty. A list's rows stay. */
export function setAt(request, path, value) {
  const put = (holder, [step, ...rest]) => {
    const own = rest.length ? put(holder[step] ?? (typeof rest[0] === "number" ? [] : {}), rest) : value;
    if (isEmpty(own) && !Array.isArray(holder)) delete holder[step];
    else holder[step] = own;
    return holder;
  };
  put(request, stepsOf(path));
}

export const fieldOf = (form, name) => form.fields?.find((field) => field.name === name);

/** Less what only repeats a default, so that a form shows what was really stated. */
export function withoutDefaults(form, value) {
  const kept = form.fields.flatMap((field) => {
    let own = value[field.name];
    if (field.kind === "record" && own) own = withoutDefaults(field, own);
    if (field.kind === "list") own = own?.map((item) => withoutDefaults(field, item));
    return isEmpty(own) || own === field.default ? [] : [[field.name, own]];
  });
  return Object.fromEntries(kept);
}

/** Pairs of a path and a plain value. */
export function leavesOf(value, path = "") {
  if (Array.isArray(value) && value.some(isRecord))
    return value.flatMap((item, at) => leavesOf(item, `${path}[${at}]`));
  if (!isRecord(value)) return isEmpty(value) ? [] : [[path, value]];
  return Object.entries(value).flatMap(([name, own]) => leavesOf(own, path ? `${path}.${name}` : name));
}

/** "0,8" as it was typed is the 0.8 that was stored. */
const plain = (value) => String(value ?? "").replaceAll(",", ".");

export function changesBetween(before, after) {
  const [old, now] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((path) => plain(old.get(path)) !== plain(now.get(path)))
    .map((path) => ({ path, from: old.get(path), to: now.get(path) }));
}

function fieldsAlong(form, path) {
  let field = form;
  return stepsOf(path).map((step) =>
    typeof step === "number" ? step : (field = fieldOf(field, step) ?? { label: step }),
  );
}

/** A row is called by its name in the first of `requests` that has one. */
export function labelOf(form, path, ...requests) {
  const parts = [];
  const steps = stepsOf(path);
  fieldsAlong(form, path).forEach((field, at) => {
    if (typeof field !== "number") return parts.push(field.label);
    const row = steps.slice(0, at + 1).join(".");
    parts.push(requests.map((own) => valueAt(own, row)?.name).find(Boolean) ?? `${parts.at(-1)} ${field + 1}`);
    parts.splice(-2, 1);
  });
  return parts.join(" › ");
}

export function inWords(field, value) {
  if (isEmpty(value)) return "—";
  if (Array.isArray(value)) return value.map((item) => inWords(field, item)).join("; ");
  if (isRecord(value)) return told(field, value);
  const choice = field.choices?.find(([own]) => String(own) === String(value));
  return choice?.[1] ?? (typeof value === "number" ? number(value) : String(value));
}

export const valueInWords = (form, path, value) =>
  inWords(
    fieldsAlong(form, path).findLast((field) => typeof field !== "number"),
    value,
  );

const labelled = (label, words) => `${label}${t("colon")} ${words}`;

/** A record's stated fields, or some of them. */
export const told = (form, record, fields = form.fields ?? []) =>
  fields
    .filter((field) => !isEmpty(record[field.name]))
    .map((field) => {
      const value = record[field.name];
      return labelled(field.label, field.kind === "list" ? value.length : inWords(field, value));
    })
    .join(" · ");

export const changeInWords = (form, { path, from, to }, ...requests) =>
  labelled(labelOf(form, path, ...requests), `${valueInWords(form, path, from)} → ${valueInWords(form, path, to)}`);
