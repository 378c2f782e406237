// A step plot of some readings over a game's versions, with a legend that gives their values at the cursor.

import { h } from "../dom.js";

/** @import { Reading, Sample } from "./samples.js" */

const MOST_OTHERS = 8;
const COLOURS = 10;
const [WIDTH, HEIGHT] = [1000, 100];

/** @param {string} time */
export const clockTime = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/**
 * Which readings get a line: every player's, and of the rest first those that are there at the cursor.
 * @param {string[]} ids
 * @param {Set<string>} players
 * @param {Set<string>} present
 */
function chooseLines(ids, players, present) {
  const others = ids.filter((id) => !players.has(id));
  const shown = new Set(
    others.toSorted((one, other) => Number(present.has(other)) - Number(present.has(one))).slice(0, MOST_OTHERS),
  );
  return [...ids.filter((id) => players.has(id)), ...others.filter((id) => shown.has(id))];
}

/**
 * @param {string} title
 * @param {Sample[]} spaced
 * @param {(sample: Sample) => Reading[]} read
 * @param {Sample} cursor The version on show, which may lie between two of the others.
 */
export function plot(title, spaced, read, cursor) {
  const samples = [...spaced.filter(({ version }) => version !== cursor.version), cursor].sort(
    (one, other) => one.version - other.version,
  );
  const names = new Map(
    samples
      .toReversed()
      .flatMap(read)
      .map(({ id, name }) => [id, name]),
  );
  const [first, last] = [samples[0], samples.at(-1)];
  if (!first || !last || spaced.length === 0 || names.size === 0) return null;
  const players = new Set(samples.flatMap((sample) => sample.players.map(({ id }) => id)));
  const lines = chooseLines([...names.keys()], players, new Set(read(cursor).map(({ id }) => id))).map((id, place) => ({
    name: names.get(id),
    look: {
      key: id,
      "data-dashed": id.startsWith("budget ") || place >= COLOURS,
      vars: { colour: `var(--line-${place % COLOURS})` },
    },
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
  const at = samples.indexOf(cursor);

  return h(
    "figure.plot",
    { key: title },
    h(
      "figcaption",
      {},
      title,
      names.size > lines.length &&
        h("small", {}, ` The party and ${MOST_OTHERS} others: ${lines.length} of ${names.size}`),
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
      h("path.cursor", { d: `M${x(cursor.version)} 0V${HEIGHT}` }),
    ),
    h("div.span", {}, h("span", {}, clockTime(first.now)), h("span", {}, clockTime(last.now))),
    h(
      "ul.legend",
      {},
      lines.map(({ name, look, values }) => h("li", look, `${name} `, h("strong", {}, values[at] ?? "–"))),
    ),
  );
}
