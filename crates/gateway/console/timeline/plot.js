// A step plot of some readings over a game's versions, with a legend that gives their values at the cursor.

import { h } from "../dom.js";

/** @import { Reading, Sample } from "./samples.js" */

const MOST_LINES = 10;
const [WIDTH, HEIGHT] = [1000, 100];

/** @param {string} time */
export const clockTime = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/**
 * @param {string} title
 * @param {Sample[]} samples
 * @param {(sample: Sample) => Reading[]} read
 * @param {number} cursor A version.
 */
export function plot(title, samples, read, cursor) {
  const names = new Map(
    samples
      .toReversed()
      .flatMap(read)
      .map(({ id, name }) => [id, name]),
  );
  const [first, last] = [samples[0], samples.at(-1)];
  if (!first || !last || names.size === 0) return null;
  const lines = [...names].slice(0, MOST_LINES).map(([id, name], place) => ({
    name,
    look: { key: id, "data-dashed": id.startsWith("budget "), vars: { colour: `var(--line-${place})` } },
    values: samples.map((sample) => read(sample).find((reading) => reading.id === id)?.value),
  }));
  const top = Math.max(1, ...lines.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const x = (/** @type {number} */ version) => (WIDTH * (version - 1)) / Math.max(1, last.version - 1);
  const path = (/** @type {(number | undefined)[]} */ values) =>
    samples
      .map(({ version }, n) => {
        const [before, value] = [values[n - 1], values[n]];
        const across = before === undefined ? "" : `H${x(version)}`;
        if (value === undefined) return across;
        const y = HEIGHT * (1 - value / top);
        return across ? `${across}V${y}` : `M${x(version)} ${y}h0`;
      })
      .join("");
  const at = samples.findLastIndex(({ version }) => version <= cursor);

  return h(
    "figure.plot",
    { key: title },
    h(
      "figcaption",
      {},
      title,
      names.size > lines.length && h("small", {}, ` The first ${lines.length} of ${names.size}`),
    ),
    h("div.axis", {}, h("span", {}, top), h("span", {}, 0)),
    h(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `${title}, from version 1 to ${last.version}`,
      },
      h("path.grid", { d: `M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}` }),
      lines.map(({ look, values }) => h("path.line", { ...look, d: path(values) })),
      h("path.cursor", { d: `M${x(cursor)} 0V${HEIGHT}` }),
    ),
    h("div.span", {}, h("span", {}, clockTime(first.now)), h("span", {}, clockTime(last.now))),
    h(
      "ul.legend",
      {},
      lines.map(({ name, look, values }) => h("li", look, `${name} `, h("strong", {}, values[at] ?? "–"))),
    ),
  );
}
