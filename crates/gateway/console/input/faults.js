// Shows why a form was refused, beside the field at fault.

import { reword, stepsOf } from "./wording.js";

/** @import { Control } from "./drafts.js" */

/** @type {HTMLFormElement | null} */
let submitting = null;
/** @type {WeakMap<HTMLFormElement, () => void>} What takes each form's fault away. */
const erasers = new WeakMap();
let faultsShown = 0;

/** The form whose handler is running. A command that is sent now is that form's. */
export const submittingForm = () => submitting;

/**
 * @template T
 * @param {HTMLFormElement} form
 * @param {() => T} handler
 */
export function submitAs(form, handler) {
  erasers.get(form)?.();
  submitting = form;
  try {
    return handler();
  } finally {
    submitting = null;
  }
}

/** @param {Control} control */
function labelOf(control) {
  const own = [...(control.labels?.[0]?.childNodes ?? [])].find((node) => node instanceof Text);
  return control.getAttribute("aria-label") ?? own?.data;
}

/**
 * The control named as the whole path is or, failing that, as the outermost of its steps.
 * @param {Control[]} controls
 * @param {string} path
 */
const controlAt = (controls, path) =>
  [path, stepsOf(path).join("."), ...stepsOf(path)]
    .map((name) => controls.find((control) => control.name === name))
    .find(Boolean);

/**
 * A problem in the screen's words. If it is about a field of `form`, it is shown there too.
 * @param {{ code: string, detail: string }} problem
 * @param {HTMLFormElement | null} form
 * @param {Map<string, string>} names By id.
 */
export function explain({ code, detail }, form, names = new Map()) {
  // A script's fault is for its author, and quotes code.
  if (code === "rules_failed") return { text: detail, isShown: false };
  const found = form?.isConnected ? form.querySelectorAll("input:not([type=hidden]), textarea, select") : [];
  const controls = /** @type {Control[]} */ ([...found]);
  const typedIn = (/** @type {Control} */ each) => each.value && detail.includes(JSON.stringify(each.value.trim()));
  const [, path] = detail.match(/^`([^`]+)`/) ?? [];
  const control = code === "invalid" && ((path && controlAt(controls, path)) || controls.find(typedIn));
  const label = (/** @type {string} */ each) => {
    const named = (each === path && control) || controlAt(controls, each);
    return named && labelOf(named);
  };
  // What was typed is quoted as it was typed, though it be someone's id.
  const others = [...names].filter(([id]) => !controls.some((each) => each.type === "text" && each.value === id));
  const text = reword(detail, label, new Map(others));
  if (control) showFault(control, text);
  return { text, isShown: Boolean(control) };
}

/**
 * It stays until the field is changed, or its form is sent again.
 * @param {Control} control
 * @param {string} text
 */
export function showFault(control, text) {
  const { form } = control;
  if (form) erasers.get(form)?.();
  const note = Object.assign(document.createElement("span"), {
    id: `fault-${++faultsShown}`,
    className: "fault",
    textContent: text,
  });
  note.setAttribute("role", "alert");
  // The note lies within the label, and must not become part of the field's name.
  const marks = { "aria-label": labelOf(control) ?? "", "aria-invalid": "true", "aria-describedby": note.id };
  const before = Object.keys(marks).map((name) => /** @type {const} */ ([name, control.getAttribute(name)]));
  for (const [name, value] of Object.entries(marks)) control.setAttribute(name, value);
  const label = control.closest("label");
  if (label) label.append(note);
  else control.after(note);

  function erase() {
    if (!note.parentNode) return;
    note.remove();
    for (const [name, value] of before)
      if (value === null) control.removeAttribute(name);
      else control.setAttribute(name, value);
  }
  if (form) erasers.set(form, erase);
  control.addEventListener("input", erase, { once: true });
  control.closest("details")?.setAttribute("open", "");
  control.focus({ preventScroll: true });
  (label ?? note).scrollIntoView({ block: "nearest" });
}
