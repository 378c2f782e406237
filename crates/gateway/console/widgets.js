// The parts that every screen is made of.

import { icon } from "./art/icons.js";
import { h } from "./dom.js";
import { submitAs } from "./input/faults.js";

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

/** @type {WeakMap<HTMLFormElement, Set<string>>} What each form has on its way. */
const underWay = new WeakMap();

/**
 * A form. `submit` gets its fields less the blank ones, and if that resolves to anything, the form is cleared
 * unless it has been typed into since. If it sends a command before it awaits anything, a complaint about one of the
 * command's fields is shown beside the field of that name.
 * @param {(fields: Record<string, string>) => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    const entries = [...new FormData(element, event.submitter)].map(([name, value]) => [name, `${value}`.trim()]);
    const contents = () => JSON.stringify([...new FormData(element)]);
    const [sent, request, requests] = [contents(), JSON.stringify(entries), underWay.get(element) ?? new Set()];
    // Sending the same again while the first is on its way must not be a second command.
    if (requests.has(request)) return;
    underWay.set(element, requests.add(request));
    element.ariaBusy = "true";
    try {
      const fields = Object.fromEntries(entries.filter(([, value]) => value));
      if ((await submitAs(element, () => submit(fields))) && contents() === sent) element.reset();
    } finally {
      requests.delete(request);
      if (requests.size === 0) element.ariaBusy = null;
    }
  };
  // It is known by its first field, so a form that appears before it does not take its place.
  const part = h("form", { onsubmit }, children);
  const first = part.children.find((child) => typeof child !== "string" && child.selector.startsWith("label.field"));
  part.props.key = typeof first === "object" ? first.props.key : undefined;
  return part;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Props} props
 */
export const field = (label, name, props = {}) =>
  h(
    props.type === "number" ? "label.field.short" : "label.field",
    { key: name },
    label,
    h("input", { name, autocomplete: "off", ...props }),
  );

/**
 * @param {string} label
 * @param {Props} props
 */
export const tick = (label, props) =>
  h("label.tick", { key: props.name }, h("input", { type: "checkbox", ...props }), label);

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
export const choice = (label, ...rest) => h("label.field", { key: rest[1].name }, label, select(...rest));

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

/**
 * What is no number stays as it was typed, for the server to read or refuse. `NaN` would be sent as null, a blank.
 * @param {string | undefined} text A field that may be blank.
 * @returns {any}
 */
export const number = (text) => (text && Number.isFinite(Number(text)) ? Number(text) : text || undefined);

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
