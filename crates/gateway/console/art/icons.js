// Line drawings on a grid of 24, under the names that the server's views use and some more.

import { h } from "../dom.js";

const FIST =
  "M7 12V7a1.5 1.5 0 0 1 3 0v3V6a1.5 1.5 0 0 1 3 0v4V6a1.5 1.5 0 0 1 3 0v4V8a1.5 1.5 0 0 1 3 0v6l-3 4v3H9v-3l-4-4v-2h7v2";
const PALM = "M2 16l4-2 5 1h3a1.5 1.5 0 0 1 0 3h-4 5l5-3 2 2-7 4H8l-6-1";
const FLASK = "M9 3h6M10 3v6l-5 9a2 2 0 0 0 2 3h10a2 2 0 0 0 2-3l-5-9V3M7 15h10";

/** @type {Record<string, string>} */
const PATHS = {
  armor: "M8 3l4 3 4-3 5 4-3 4v10H6V11L3 7zM12 6v15M6 15h12",
  axe: "M4 21L16 5M12 6l3-3c1 3 3 4 6 4 0 4-2 7-6 8 0-3-1-5-3-6",
  "axe-battle": "M12 2v20M12 7C9 7 7 6 6 4c-3 3-3 7 0 10 1-2 3-3 6-3s5 1 6 3c3-3 3-7 0-10-1 2-3 3-6 3",
  back: "M14 5l-7 7 7 7",
  backpack: "M5 11a5 5 0 0 1 5-5h4a5 5 0 0 1 5 5v10H5zM9 6V3h6v3M8 21v-6h8v6M5 11h14",
  "book-spells": "M5 19V5a2 2 0 0 1 2-2h12v14H7a2 2 0 0 0 0 4h12M12 6l1 3 3 1-3 1-1 3-1-3-3-1 3-1z",
  "bow-arrow": "M5 4c10 0 15 5 15 15zM4 20L19 5M15 4h5v5M3 17h4v4",
  box: "M3 8l9-5 9 5v9l-9 5-9-5zM3 8l9 5 9-5M12 13v9",
  check: "M4 13l5 5L20 6",
  clock: "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9M10 18h4",
  cross: "M6 6l12 12M18 6L6 18",
  dagger: "M19 5l-1 5-6 5-3-3 5-6zM7 10l7 7M10 14l-5 5",
  dice: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M21 17l-4-1M3 17l4-1",
  door: "M5 21V10a7 7 0 0 1 14 0v11zM12 3v18M15 13v1",
  drop: "M12 3v12M7 10l5 5 5-5M4 20h16",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 .01 0",
  fire: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 3-5 0 2 1 3 2 3 0-4 0-8 2-11z",
  "fist-raised": FIST,
  flask: FLASK,
  "flask-potion": "M9 3h6M10 3v5a7 7 0 1 0 4 0V3M12 12v6M9 15h6",
  "hammer-war": "M4 4h16v8H4zM8 4v8M16 4v8M12 12v9M10 21h4",
  "hand-holding-magic": `${PALM}M13 3l1 3 3 1-3 1-1 3-1-3-3-1 3-1z`,
  "hand-rock": FIST,
  "hand-sparkles": `${PALM}M9 6v4M7 8h4M17 3v6M14 6h6`,
  help: "M8 8a4 4 0 1 1 6 3.5c-2 1-2 2-2 4M12 20v.1",
  icicles: "M3 4h18M4 4l2 10 3-10 3 17 3-17 3 12 2-12",
  link: "M10 14l4-4M9 9l-4 4a4 4 0 0 0 6 6l4-4M9 9l4-4a4 4 0 0 1 6 6l-4 4",
  mace: "M4 20l8-8M15 5a4 4 0 1 0 .01 0M15 2v3M22 9h-3M20 4l-2 2M10 4l2 2M20 14l-2-2",
  monster: "M5 3l3 5h8l3-5 1 10a8 8 0 0 1-16 0zM8 12l2 1M16 12l-2 1M9 17l1.5-1 1.5 1 1.5-1 1.5 1",
  mute: "M3 9h4l5-5v16l-5-5H3zM16 9l6 6M22 9l-6 6",
  next: "M10 5l7 7-7 7",
  person: "M12 3a4 4 0 1 0 .01 0M4 21a8 7 0 0 1 16 0z",
  quill: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  redo: "M15 4l5 5-5 5M20 9H9a5 5 0 0 0 0 11h4",
  running: "M15 2a2 2 0 1 0 .01 0M6 11l3-3h4l3 4h4M13 8l-3 7 5 2v5M10 15l-2 3H3",
  scroll: "M7 3h12a2 2 0 0 1 0 5h-2v11a2 2 0 0 1-2 2H5a2 2 0 0 1 0-5h8v3M7 16V3M17 8V5M10 8h4M10 12h4",
  shield: "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5zM12 2v20M4 11h16",
  sickle: "M4 21l6-7c7 3 13-3 9-9-1-2-4-3-7-2 5 2 5 9-2 9z",
  skull: "M8 21v-4c-7-4-4-14 4-14s11 10 4 14v4zM9 11v1M15 11v1M12 18v3",
  sound: "M3 9h4l5-5v16l-5-5H3zM16 9c2 2 2 4 0 6M19 6c3 4 3 8 0 12",
  speech: "M3 4h18v12H11l-5 5v-5H3zM8 10h8",
  staff: "M6 22l8-13M16 2a3.5 3.5 0 1 0 .01 0",
  sun: "M12 8a4 4 0 1 0 .01 0M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M19 5l-2 2M7 17l-2 2",
  sword: "M21 3l-1 5-9 8-3-3 8-9zM6 11l7 7M9 15l-5 5",
  swords: "M3 3l15 15M21 3L6 18M14 19l5-5M5 14l5 5M18 18l3 3M6 18l-3 3",
  undo: "M9 4L4 9l5 5M4 9h11a5 5 0 0 1 0 11h-4",
  vial: "M8 3h8M9 3v15a3 3 0 0 0 6 0V3M9 11h6",
  "wand-magic": "M3 21L14 10M17 3l1 3 3 1-3 1-1 3-1-3-3-1 3-1z",
  "wine-bottle": "M10 2h4v5l3 4v11H7V11l3-4zM7 14h10M7 18h10",
};

/** @param {string} name One that has no drawing gets the box. */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] ?? PATHS.box }));
