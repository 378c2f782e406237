// Keeps a story's newest line and a new error in sight.

/** How near its end a story must be to count as there. */
const END_PX = 40;

/** @type {WeakMap<Element, number>} Where each story was left by the last drawing. */
const tops = new WeakMap();
/** @type {WeakSet<Element>} The stories whose reader has gone back. */
let reread = new WeakSet();

/** Whoever makes a move wants to see what came of it. */
export const followStories = () => void (reread = new WeakSet());

/** @param {Element} log */
const shapeOf = (log) => [log.scrollTop, log.scrollHeight, log.clientHeight, log.lastChild?.textContent].join();

/**
 * Notes where the reader is, and returns the function that scrolls after a drawing.
 * @param {Element} root
 */
export function saveScroll(root) {
  const stories = () => [...root.querySelectorAll("[role=log]")];
  const alerts = () => [...root.querySelectorAll(".alert")];
  const said = new Map(alerts().map((alert) => [alert, alert.textContent]));
  /** @type {Map<Element, string>} The stories at or near their end, where a swipe may be beginning. */
  const settled = new Map();
  for (const log of stories()) {
    if (log.scrollHeight - log.scrollTop - log.clientHeight <= END_PX) {
      reread.delete(log);
      settled.set(log, shapeOf(log));
    }
    // A story also leaves its end when it shrinks, as when a phone's keyboard opens. That is no swipe.
    else if (log.scrollTop < (tops.get(log) ?? 0)) reread.add(log);
  }

  return () => {
    for (const log of stories()) {
      if (!reread.has(log) && settled.get(log) !== shapeOf(log)) log.scrollTop = log.scrollHeight;
      tops.set(log, log.scrollTop);
    }
    const fresh = alerts().findLast((alert) => said.get(alert) !== alert.textContent);
    fresh?.scrollIntoView({ block: "nearest" });
  };
}

/**
 * Whether `text` can be read now, without scrolling or closing a sheet.
 * @param {string} text
 */
export function isInSight(text) {
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  return [...front.querySelectorAll("p")].some((line) => {
    const { top, bottom, height } = line.getBoundingClientRect();
    // A schema's form has its own words for what is wrong with a field.
    const says = line.textContent === text || line.matches(".error");
    return says && height > 0 && top >= -1 && bottom <= innerHeight + 1;
  });
}
