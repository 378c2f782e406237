// Draws a QR code.

import { h } from "../dom.js";
import { encode } from "../uqr/index.js";

/**
 * Black on white in either theme, within the margin of four modules that a scanner needs.
 * @param {string} text
 */
export function qrCode(text) {
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return h(
    "svg.qr",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code", "shape-rendering": "crispEdges" },
    h("rect", { width: size, height: size, fill: "#fff" }),
    h("path", { d: squares.join(""), fill: "#000" }),
  );
}
