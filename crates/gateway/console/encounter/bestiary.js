// Adding monsters: the game's saved ones, and those that a search of the bestiary finds.

import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { button, field, panel, tick, valueOf } from "../widgets.js";
import { readWhole } from "./notation.js";
import { figure } from "./stat-fields.js";
import { strictForm } from "./typo.js";

/** @import { Fields, StatBlock, Table } from "./view.js" */

const MOST_COPIES = 1000;

/**
 * What two spellings of one name share.
 * @param {string} name
 */
const nameKey = (name) =>
  name
    .normalize("NFD")
    .replace(/[\p{M}\p{P}\s]/gu, "")
    .toLowerCase();

export class Bestiary {
  #query = "";
  /** @type {StatBlock[] | null} Null until a search is answered. */
  #found = null;
  #failure = "";
  #table;
  #edit;

  /**
   * @param {Table} table
   * @param {(block: Partial<StatBlock>) => void} edit Opens the sheet that saves a monster.
   */
  constructor(table, edit) {
    this.#table = table;
    this.#edit = edit;
  }

  /** @param {string} query */
  async #search(query) {
    this.#query = query;
    const path = `/v1/bestiary?${new URLSearchParams({ q: query })}`;
    const answer = query ? await this.#table.api.get(path).catch((error) => ({ error })) : {};
    if (query !== this.#query) return;
    this.#found = answer.monsters ?? null;
    this.#failure = answer.error?.message ?? "";
    this.#table.redraw();
  }

  /**
   * It resolves to nothing, so the choices stay for the next monster.
   * @param {Fields} fields
   */
  async #add(fields) {
    await this.#table.send({
      type: "add_combatant",
      monster: fields.monster,
      count: readWhole(fields, "count", 1, MOST_COPIES),
      hidden: Boolean(fields.hidden),
      hp_roll: Boolean(fields.hp_roll),
    });
  }

  /**
   * @param {StatBlock} block
   * @param {boolean} isSaved
   */
  #entry(block, isSaved) {
    const { name, cr, max_hp, ac, hit_dice } = block;
    const health = [max_hp && `${max_hp} HP`, hit_dice ? `(${hit_dice})` : max_hp && "(no hit dice)"];
    const facts = [isSaved && "Saved", cr && `CR ${cr}`, health.filter(Boolean).join(" "), ac && `AC ${ac}`];
    const verb = isSaved ? "Change" : "Copy";
    // A bestiary entry's XP is its CR's, and a copy must follow its CR.
    const edit = () => this.#edit(isSaved ? block : { ...block, xp: null });
    return h(
      "li",
      { key: name },
      h(
        "button.entry",
        { name: "monster", value: name },
        icon("monster"),
        h("span", {}, h("strong", {}, `Add ${name}`), h("small", {}, facts.filter(Boolean).join(" · "))),
      ),
      button(verb, edit, { look: "quiet", "aria-label": `${verb} ${name}` }),
    );
  }

  draw() {
    const { monsters = [] } = this.#table.view.state;
    const words = this.#query.split(/\s+/).map(nameKey);
    const saved = monsters.filter(({ name }) => words.every((word) => nameKey(name).includes(word)));
    const replaced = new Set(monsters.map(({ name }) => nameKey(name)));
    const found = (this.#found ?? []).filter(({ name }) => !replaced.has(nameKey(name)));
    const entries = [...saved.map((each) => this.#entry(each, true)), ...found.map((each) => this.#entry(each, false))];
    const oninput = (/** @type {Event} */ event) => this.#search(valueOf(event).trim());
    // Enter would add whichever monster is listed first.
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key !== "Enter";
    return panel(
      "Bestiary",
      field("Search", "q", { type: "search", oninput, placeholder: "goblin, dragon…" }),
      strictForm(
        (fields) => this.#add(fields),
        h(
          "div.row.whole",
          { onkeydown },
          figure("How many", "count", { value: 1 }),
          tick("Add hidden", { name: "hidden" }),
          tick("Roll HP", { name: "hp_roll" }),
        ),
        h("p.hint.whole", { role: "status" }, this.#failure || (this.#found && `${entries.length} found`)),
        entries.length > 0 && h("ul.monsters.whole", { key: this.#query, "aria-label": "Monsters" }, entries),
      ),
      button("New monster", () => this.#edit({})),
    );
  }
}
