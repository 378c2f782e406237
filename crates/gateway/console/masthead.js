// The top of every page.

import { h } from "./dom.js";
import { adminKey } from "./place.js";

/**
 * The logo leads home, which is of use only to the admin.
 * @param {import("./dom.js").Child[]} children
 */
export function masthead(...children) {
  const logo = [h("img", { src: "/console/art/logo.svg", alt: "", width: 34, height: 34 }), "Skald"];
  return h(
    "header.masthead",
    {},
    adminKey() ? h("a.brand", { href: "/#" }, logo) : h("span.brand", {}, logo),
    children,
  );
}
