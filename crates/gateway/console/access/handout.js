// Shows a link or a code to the person whom it is for.

import { h } from "../dom.js";
import { copyable } from "./copyable.js";
import { qrCode } from "./qr.js";

const THIS_DEVICE = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/**
 * @param {import("../invites.js").Handout} handout
 * @param {() => void} redraw
 */
export function drawHandout({ id, label, url, code }, redraw) {
  return h(
    "section.handout",
    { key: id, tabindex: -1, "aria-label": "Ready to hand out" },
    qrCode(url),
    h(
      "div.stack",
      {},
      code
        ? h("p", {}, `Scan this, or open ${location.host}/#join and type`, h("strong.code", {}, code))
        : h("p", {}, "Scan this, or send the link. Whoever has it is let in."),
      copyable(label, url, redraw, h("a.button", { href: url, target: "_blank", rel: "noopener" }, "Open")),
    ),
    THIS_DEVICE.test(location.hostname) &&
      h(
        "p.hint.whole",
        {},
        `${location.hostname} works only on this device. For a phone, start Skald with --listen 0.0.0.0:${location.port || 80} and open this page by the server's address on your network.`,
      ),
  );
}
