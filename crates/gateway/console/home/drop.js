// Takes a file that is dropped or chosen.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";

// A browser would leave the page to show a file that misses the target.
for (const type of ["dragover", "drop"]) {
  addEventListener(
    type,
    (event) => event instanceof DragEvent && event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}

/** @param {(file: File) => unknown} take */
export function dropZone(take) {
  /** @param {FileList | null | undefined} files */
  const first = (files) => files?.[0] && take(files[0]);
  /** @param {Event} event */
  const onchange = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    first(input.files);
    input.value = "";
  };
  const ondrop = (/** @type {DragEvent} */ event) => void first(event.dataTransfer?.files);
  return h(
    "label.drop",
    { ondrop },
    icon("scroll"),
    "Drop a log file here, or choose one",
    h("input.unseen", { type: "file", onchange }),
  );
}
