// Served in place of the console's kinds.js: a screen for encounters that leaves everything to the shared widgets.
// Its rows move, its form changes parent when the fight begins, and it shows no error of its own.

const { h } = await import(`${location.origin}/console/dom.js`);
const { button, choice, field, form, number, story } = await import(`${location.origin}/console/widgets.js`);

function open(table) {
  const heard = new Set();
  let wake = () => {};
  window.heard = async (type) => {
    while (!heard.has(type)) await new Promise((resolve) => (wake = resolve));
  };
  function hear({ type }) {
    heard.add(type);
    wake();
  }

  const row = ({ id, name, hp }) =>
    h(
      "div.row",
      { key: id },
      button("Remove", () => table.send({ type: "remove_combatant", combatant: id }), {
        "aria-label": `Remove ${name}`,
      }),
      button("Hit", () => table.send({ type: "damage", combatants: [id], amount: 1 }), { "aria-label": `Hit ${name}` }),
      `${name} ${hp}`,
    );

  const adding = () =>
    form(
      ({ name, max_hp }) => table.send({ type: "add_combatant", name, max_hp: number(max_hp) }),
      field("Called", "name"),
      field("Most hit points", "max_hp"),
      choice("Side", [["enemy"], ["party"]], { name: "side" }),
      h("button", {}, "Add"),
    );

  function draw() {
    const { combatants, round } = table.view.state;
    return [
      button("Redo", () => table.send({ type: "redo" })),
      combatants.map(row),
      round > 0 ? [form(() => {}, field("Note", "note")), h("div", {}, adding())] : adding(),
      h(
        "div.stack",
        {},
        h("h2", {}, "Story"),
        story(
          "Story",
          table.story.filter(({ type }) => type !== "Refused"),
        ),
      ),
    ];
  }
  return { draw, hear };
}

export const KINDS = {};
export const knownKind = () => ({ title: "Bench", look: "bench", open, players: () => [] });
