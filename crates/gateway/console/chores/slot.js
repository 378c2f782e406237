// The one sheet that a page has open.

/** @import { Child } from "../dom.js" */

/** @param {import("./view.js").Table} table */
export function sheetSlot(table) {
  /** @type {(() => Child) | null} */
  let shown = null;
  return {
    /**
     * A sheet's `close` closes only itself, so a late answer cannot take away the next one's draft.
     * @param {(close: () => void) => () => Child} make Gives the function that draws the sheet.
     */
    open(make) {
      const opened = make(() => {
        if (shown !== opened) return;
        shown = null;
        table.redraw();
      });
      shown = opened;
      table.redraw();
    },
    draw: () => shown?.(),
  };
}
