// The parts that every screen is made of.

import { icon } from "./art/icons.js";
import { h } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */
/** @import { Told } from "./table.js" */

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Props & { icon?: string, look?: string }} options `look` is a class, such as `primary`.
 */
export function button(label, onclick, { icon: name, look, ...props } = {}) {
  return h(look ? `button.${look}` : "button", { type: "button", onclick, ...props }, name && icon(name), label);
}

/**
 * A form. `submit` gets its fields less the blank ones, and if that resolves to anything, the form is cleared
 * unless it has been typed into since.
 * @param {(fields: Record<string, string>) => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    // A second tap while the first is on its way must not be a second command.
    if (element.ariaBusy) return;
    const entries = [...new FormData(element, event.submitter)].map(([name, value]) => [name, `${value}`.trim()]);
    const contents = () => JSON.stringify([...new FormData(element)]);
    const sent = contents();
    element.ariaBusy = "true";
    try {
      if ((await submit(Object.fromEntries(entries.filter(([, value]) => value)))) && contents() === sent)
        element.reset();
    } finally {
      element.ariaBusy = null;
    }
  };
  return h("form", { onsubmit }, children);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Props} props
 */
export const field = (label, name, props = {}) =>
  h(
    props.type === "number" ? "label.field.short" : "label.field",
    {},
    label,
    h("input", { name, autocomplete: "off", ...props }),
  );

/**
 * @param {string} label
 * @param {Props} props
 */
export const tick = (label, props) => h("label.tick", {}, h("input", { type: "checkbox", ...props }), label);

/**
 * @param {string[][]} options Each is a value and its label.
 * @param {Props & { chosen?: string, pick?: (value: string) => unknown }} props
 */
export function select(options, { chosen, pick, ...props }) {
  const onchange = pick && ((/** @type {Event} */ event) => pick(valueOf(event)));
  const option = (/** @type {string[]} */ [value, text]) =>
    h("option", { key: value, value, selected: value === chosen }, text ?? value);
  return h("select", { onchange, ...props }, options.map(option));
}

/**
 * @param {string} label
 * @param {Parameters<typeof select>} rest
 */
export const choice = (label, ...rest) => h("label.field", {}, label, select(...rest));

/**
 * What a field with this `list` offers. Anything else may be typed too.
 * @param {string} id
 * @param {string[]} names
 */
export const suggestions = (id, names) =>
  h(
    "datalist",
    { id },
    names.map((value) => h("option", { value })),
  );

/** @param {Event} event */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** @param {string | undefined} text A field that may be blank. */
export const number = (text) => (text ? Number(text) : undefined);

/**
 * An id that the server takes, as like `name` as it can be.
 * @param {string} name
 * @param {{ id: string }[]} others
 */
export function idFor(name, others = []) {
  const words = name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const stem = words?.join("-").slice(0, 56) ?? "id";
  let id = stem;
  for (let count = 2; others.some((other) => other.id === id); count++) id = `${stem}-${count}`;
  return id;
}

/**
 * @param {"HP" | "MP"} unit
 * @param {string} owner
 * @param {number} value
 * @param {number} max
 */
export function bar(unit, owner, value, max) {
  const meter = {
    role: "meter",
    "aria-label": `${owner} ${unit}`,
    "aria-valuenow": value,
    "aria-valuemin": 0,
    "aria-valuemax": max,
  };
  return h(
    "div.bar",
    { ...meter, "aria-valuetext": `${value} of ${max}`, "data-unit": unit, vars: { fill: max ? value / max : 0 } },
    h("span.unit", {}, unit),
    h("span.track"),
    h("span.figure", {}, `${value}/${max}`),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const panel = (title, ...children) => h("section.panel", { key: title }, h("h2", {}, title), children);

/** @param {string | null | undefined} text */
export const alert = (text) => text && h("p.alert", { role: "alert" }, text);

/**
 * A modal sheet with a Back button.
 * @param {{ title: string, back: () => void, problem?: string | null, cy?: string }} options
 * @param {Child[]} children
 */
export function sheet({ title, back, problem, cy }, ...children) {
  return h(
    "dialog.sheet",
    { key: cy ?? title, "aria-label": title, "data-cy": cy, onclose: back },
    h("header", {}, h("h2", {}, title), button("Back", back, { icon: "back" })),
    alert(problem),
    children,
  );
}

/**
 * @param {string} label
 * @param {Told[]} lines
 */
export function story(label, lines) {
  return h(
    "div.story",
    { role: "log", "aria-label": label, tabindex: 0 },
    lines.map(({ key, line, type }) => h("p", { key, "data-type": type }, line)),
  );
}
