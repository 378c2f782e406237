// One press does one thing, to what was under the finger when it came down.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
/** How long a finger that stays down keeps the page still. */
const HOLD_MS = 1500;
/** A touch screen's click comes a little after the finger is lifted. */
const CLICK_LAG_MS = 100;

/** @type {MouseEvent | null} The last click that counted, if it pressed something. */
let last = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let holdTimer;
let isHeld = false;

/** Whether a press is under way, so that drawing now could move its target. */
export const isPressing = () => isHeld;

/**
 * @param {Event} event
 * @param {string} selector
 */
const hits = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/**
 * The second half would repeat the first, or land on whatever that has opened or moved there.
 * A button with `data-repeats`, such as a stepper, takes every click.
 * @param {MouseEvent} click
 */
function dropSecondClick(click) {
  // The keyboard's clicks have no count.
  if (click.detail === 0) return;
  // A mouse counts its own clicks. Not every touch screen does.
  const isSecondTap =
    last &&
    Reflect.get(click, "pointerType") === "touch" &&
    click.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(click.x - last.x, click.y - last.y) < DOUBLE_TAP_PX;
  if (last && (click.detail > 1 || isSecondTap)) {
    click.stopImmediatePropagation();
    click.preventDefault();
  } else last = hits(click, ":is(button, a[href], [type=checkbox]):not([data-repeats])") ? click : null;
}

/** @param {KeyboardEvent} key */
function dropHeldEnter(key) {
  if (key.key !== "Enter" || !key.repeat || hits(key, "textarea, [data-repeats]")) return;
  key.stopImmediatePropagation();
  key.preventDefault();
}

/** @param {() => void} released Called when the page may be drawn again. */
export function guardPresses(released) {
  const releaseIn = (/** @type {number} */ ms) => {
    clearTimeout(holdTimer);
    holdTimer = setTimeout(() => {
      isHeld = false;
      released();
    }, ms);
  };
  const hold = (/** @type {Event} */ event) => {
    if (!hits(event, "button, a[href], summary, label.tick, [type=checkbox], [type=radio]")) return;
    isHeld = true;
    releaseIn(HOLD_MS);
  };
  // What the click asks for is drawn at once; what was put off, only after its handlers have run.
  const finish = () => {
    if (isHeld) releaseIn(0);
    isHeld = false;
  };
  addEventListener("pointerdown", hold, true);
  addEventListener("pointerup", () => isHeld && releaseIn(CLICK_LAG_MS), true);
  addEventListener("pointercancel", finish, true);
  addEventListener("click", finish, true);
  addEventListener("click", dropSecondClick, true);
  addEventListener("keydown", dropHeldEnter, true);
}
