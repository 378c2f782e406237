// The sheets that give a hero things and take them back. What the rules know is picked, never typed.

import { h } from "../dom.js";
import { choice, field, form, number, sheet } from "../widgets.js";
import { amount } from "./fields.js";
import { current } from "./view.js";

/** @import { Unlocks } from "./unlocks.js" */
/** @import { Hero, Table } from "./view.js" */

const POTIONS = ["Health Potion", "Mana Potion", "Ether", "Elixir"];
/** No name begins with a control character. */
const OTHER = "\u0001";
const KEEPSAKE = "A keepsake: it is shown, and does nothing in a fight.";

const WORDS = {
  grant: { title: "Grant to", submit: "Give", empty: "Choose something to give." },
  take_back: { title: "Take back from", submit: "Take back", empty: "Choose something to take back." },
};

/**
 * Each menu's options, as a value and its label.
 * @param {keyof WORDS} type
 * @param {Table} table
 * @param {Hero} hero
 * @param {ReturnType<Unlocks["of"]>} has
 */
function offers(type, table, hero, has) {
  const named = (/** @type {string[]} */ names) => [...new Set(names)].map((name) => [name, name]);
  const carried = hero.pack.map(({ name }) => name);
  const granted = has?.powers ?? [];
  if (type === "take_back")
    return { pack: named(carried), items: named(has?.unlocked ?? []), powers: granted.map((p) => [p.id, p.name]) };
  const other = [OTHER, "Something else…"];
  return {
    pack: [...named([...POTIONS, ...carried]), other],
    items: [...named(has?.locked ?? []), other],
    powers: table.view.state.compendium.filter((power) => !granted.includes(power)).map((p) => [p.id, p.name]),
  };
}

/** @param {Record<string, string>} fields */
function readGift(fields) {
  const [goods, item] = ["pack", "items"].map((list) =>
    fields[list] === OTHER ? fields[`${list}.0.name`] : fields[list],
  );
  return {
    pack: goods && [{ name: goods, qty: number(fields["pack.0.qty"]) }],
    items: item && [item],
    powers: fields.powers && [fields.powers],
    xp: number(fields.xp),
    gp: number(fields.gp),
    ap: number(fields.ap),
  };
}

/**
 * @param {keyof WORDS} type
 * @param {{ table: Table, unlocks: Unlocks }} page
 * @param {Hero} owner
 * @param {() => void} close
 */
export function transfer(type, { table, unlocks }, owner, close) {
  /** @type {Record<string, string[] | undefined>} The option picked in each menu. */
  const picked = {};
  let isEmpty = false;

  /** @param {Record<string, string>} fields */
  async function submit(fields) {
    const gift = readGift(fields);
    isEmpty = !Object.values(gift).some(Boolean);
    if (isEmpty) table.redraw();
    else if (await table.send({ type, actor: owner.id, ...gift })) close();
  }

  /**
   * @param {string} label
   * @param {string} name
   * @param {string[][]} offered
   */
  function menu(label, name, offered) {
    const chosen = picked[name];
    // What was picked stays on the menu, though the hero has just used it up.
    const gone = chosen && !offered.some(([value]) => value === chosen[0]) ? [chosen] : [];
    const pick = (/** @type {string} */ value) => {
      picked[name] = [...offered, ...gone].find(([each]) => each === value);
      isEmpty = false;
      table.redraw();
    };
    return h(
      "div.row.whole",
      { key: name },
      choice(label, [["", "None"], ...offered, ...gone], { name, pick }),
      name === "pack" && chosen && amount("How many", "pack.0.qty", { required: true, min: 1, value: 1 }),
      chosen?.[0] === OTHER && [
        field(name === "pack" ? "Name of the goods" : "Name of the item", `${name}.0.name`, { required: true }),
        h("p.hint.whole", {}, KEEPSAKE),
      ],
    );
  }

  return () => {
    const hero = current(table, owner);
    const { pack, items, powers } = offers(type, table, hero, unlocks.of(hero));
    const words = WORDS[type];
    const problem = isEmpty ? words.empty : table.problem?.message;
    return sheet(
      { title: `${words.title} ${hero.name}`, cy: type, back: close, problem },
      form(
        submit,
        menu("Potion or other goods", "pack", pack),
        menu("Equipment", "items", items),
        menu("Power", "powers", powers),
        ["XP", "GP", "AP"].map((unit) => amount(unit, unit.toLowerCase())),
        h("button.primary.large", {}, words.submit),
      ),
    );
  };
}
