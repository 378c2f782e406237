// Children tap twice, and the second tap would land on whatever the first has opened.

const WITHIN_MS = 400;
const WITHIN_PX = 24;

/** @type {MouseEvent | undefined} */
let last;

/** @param {MouseEvent} click */
function dropSecond(click) {
  if (!(click.target instanceof Element) || !click.target.closest("main.chores button")) return;
  // A mouse counts its own clicks in `detail`. Not every touch screen does.
  const isTouch = click instanceof PointerEvent && click.pointerType === "touch";
  const isNear =
    last && click.timeStamp - last.timeStamp < WITHIN_MS && Math.hypot(click.x - last.x, click.y - last.y) < WITHIN_PX;
  if (click.detail > 1 || (isTouch && isNear)) {
    click.stopPropagation();
    click.preventDefault();
  } else {
    last = click;
  }
}

export const ignoreSecondTaps = () => addEventListener("click", dropSecond, { capture: true });
