// The top of every page.

import { h } from "./dom.js";

/** @param {import("./dom.js").Child[]} children */
export const masthead = (...children) =>
  h(
    "header.masthead",
    {},
    h("a.brand", { href: "/#" }, h("img", { src: "/console/art/logo.svg", alt: "", width: 34, height: 34 }), "Skald"),
    children,
  );
