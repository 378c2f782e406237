// Carries what was typed across a drawing that makes its field anew.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** @type {WeakSet<EventTarget>} The controls that a person has changed since their form was cleared. */
const edited = new WeakSet();

addEventListener("input", ({ target }) => target && edited.add(target), true);
addEventListener(
  "reset",
  ({ target }) => {
    for (const control of /** @type {HTMLFormElement} */ (target).elements) edited.delete(control);
  },
  true,
);

/** @param {Element} root */
const controlsIn = (root) =>
  /** @type {Control[]} */ ([...root.querySelectorAll(":is(input:not([type=file]), textarea, select)[name]")]);

/**
 * Notes the drafts in `root`, and returns the function that puts them back after a drawing.
 * @param {Element} root
 * @param {(element: Element) => import("../dom.js").Props} propsOf
 */
export function saveDrafts(root, propsOf) {
  /** A field is the same one if it has the same name under the same keys, so a new key begins afresh. */
  function placeOf(/** @type {Control} */ control) {
    const keys = [control.name, control.type, control.type === "radio" && control.value];
    for (let at = control.parentElement; at; at = at.parentElement)
      if (at !== control.form && propsOf(at).key !== undefined) keys.push(propsOf(at).key);
    return JSON.stringify(keys);
  }
  const isScreens = (/** @type {Control} */ control) => "current" in propsOf(control) || "checked" in propsOf(control);
  const before = new Set(controlsIn(root));
  const drafts = [...before]
    .filter((control) => edited.has(control) && !isScreens(control))
    .map((control) => ({
      control,
      place: placeOf(control),
      value: control.value,
      hasFocus: control === document.activeElement,
    }));

  return () => {
    for (const { control, place, value, hasFocus } of drafts) {
      const heir = control.isConnected
        ? control
        : controlsIn(root).find((each) => !before.has(each) && placeOf(each) === place);
      if (!heir) continue;
      const isOffered = !(heir instanceof HTMLSelectElement) || [...heir.options].some((each) => each.value === value);
      if (isOffered && heir.value !== value) heir.value = value;
      if (heir === control) continue;
      if (heir instanceof HTMLInputElement) heir.checked = /** @type {HTMLInputElement} */ (control).checked;
      edited.add(heir);
      if (hasFocus) heir.focus({ preventScroll: true });
    }
  };
}
