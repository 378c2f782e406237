// Draws plain objects as elements. A string only ever becomes a text node or an attribute's value.

import { saveDrafts } from "./input/drafts.js";
import { saveScroll } from "./scrolling.js";

/**
 * @typedef {{ selector: string, props: Props, children: (Part | string)[] }} Part
 * @typedef {Part | string | number | boolean | null | undefined} Leaf
 * @typedef {Leaf | Children} Child
 * @typedef {Child[]} Children
 * @typedef {{ [name: string]: any }} Props Attributes, and: `key`, to know a list's row by; `onclick` and the like;
 *   `vars`, CSS custom properties; `current`, a field's value as the game has it; `checked` and `defaultChecked`.
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, { id: string, props: Props }>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes: `button.primary`.
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Part}
 */
export function h(selector, props = {}, ...children) {
  return { selector, props, children: flatten(children) };
}

/**
 * @param {Child} child
 * @returns {(Part | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === null || child === undefined || typeof child === "boolean") return [];
  return [typeof child === "number" ? `${child}` : child];
}

/**
 * Makes `root` hold `content`. Elements that stay keep their focus, their scroll and what was typed into them.
 * @param {Element} root
 * @param {Child} content
 */
export function draw(root, content) {
  const focused = [];
  for (let at = document.activeElement; at && root.contains(at); at = at.parentElement) focused.push(at);
  const restoreDrafts = saveDrafts(root, (element) => drawn.get(element)?.props ?? {});
  const restoreScroll = saveScroll(root);
  patch(root, flatten(content));
  for (const dialog of root.querySelectorAll("dialog")) if (!dialog.open) dialog.showModal();
  restoreDrafts();
  if (document.activeElement === document.body) refocus(focused.find((element) => element.isConnected));
  restoreScroll();
}

/**
 * Keeps the keyboard's place when what had the focus was moved or removed.
 * @param {Element | undefined} nearest
 */
function refocus(nearest) {
  if (!(nearest instanceof HTMLElement)) return;
  if (nearest.tabIndex < 0) nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}

/**
 * @param {Element} parent
 * @param {(Part | string)[]} parts
 */
function patch(parent, parts) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const wanted = new Map(
    parts.map((part) => {
      const name = typeof part === "string" ? "" : `${part.selector} ${part.props.key}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [`${name} ${counts.get(name)}`, part];
    }),
  );
  // A node that was not drawn here, such as a field's fault, is left to whoever put it there.
  const own = [...parent.childNodes].filter((node) => drawn.has(node));
  const kept = new Map(own.map((node) => [drawn.get(node)?.id ?? "", node]));
  for (const [id, node] of kept) if (!wanted.has(id)) remove(node);

  let next = parent.firstChild;
  for (const [id, part] of wanted) {
    const node = kept.get(id) ?? create(part, parent);
    while (next && !drawn.has(next) && next !== parent.lastChild) next = next.nextSibling;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof part !== "string") update(/** @type {HTMLElement} */ (node), part);
    else if (node.nodeValue !== part) node.nodeValue = part;
    drawn.set(node, { id, props: typeof part === "string" ? {} : part.props });
  }
}

/** @param {ChildNode} node */
function remove(node) {
  // Closing is what gives the focus back to the button that opened it.
  if (node instanceof HTMLDialogElement) {
    node.onclose = null;
    node.close();
  }
  node.remove();
}

/**
 * @param {Part | string} part
 * @param {Element} parent
 */
function create(part, parent) {
  if (typeof part === "string") return document.createTextNode("");
  const [tag = "", ...classes] = part.selector.split(".");
  const element =
    tag === "svg" || parent.namespaceURI === SVG ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Part} part
 */
function update(element, { props, children }) {
  const before = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name.startsWith("on") || name === "checked" || name === "defaultChecked")
      Reflect.set(element, name, value ?? null);
    else if (name === "vars") for (const each in value) element.style.setProperty(`--${each}`, value[each]);
    else if (name === "key" || name === "current" || value === before[name]) continue;
    else if (value === null || value === undefined || (value === false && !name.startsWith("aria-")))
      element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
  }
  patch(element, children);
  if ("current" in props && (props.current !== before.current || element !== document.activeElement)) {
    Reflect.set(element, "value", props.current ?? "");
  }
}
