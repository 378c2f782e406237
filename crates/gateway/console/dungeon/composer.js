// Turns presses of buttons into a sentence. It draws nothing, and the server judges what it makes.

import { targetsBeyond } from "./aiming.js";

/** @import { Sort, Thing } from "./things.js" */
/** @import { Room } from "./view.js" */

/** The verbs that need nothing to be clicked. */
const ALONE = ["look", "defend", "inventory", "help"];

/** @type {Thing} */
const EVERYTHING = { sort: "all", name: "Everything", phrase: "all", icon: "box" };

/** @param {Sort[]} sorts */
const among =
  (...sorts) =>
  (/** @type {Thing} */ thing) =>
    sorts.includes(thing.sort);
const isOther = among("character", "monster");
const isCarried = among("held", "stashed");

/**
 * What each verb asks for first: its prompt, what is worth offering, and what to say if there is none.
 * @type {Record<string, [string, (thing: Thing) => boolean, string]>}
 */
const ASKS = {
  attack: ["Click a target, or first a weapon that you hold.", isOther, "Nobody is here to attack."],
  use: [
    "Click what to use.",
    (it) => isCarried(it) && (it.kind === "potion" || it.kind === "wand"),
    "You carry no potion or wand.",
  ],
  open: ["Click a door to open.", (it) => it.open === false, "No door here is closed."],
  close: ["Click a door to close.", (it) => it.open === true, "No door here is open."],
  equip: ["Click what to equip.", (it) => among("floor", "stashed")(it) && !it.fixed, "There is nothing to equip."],
  stash: ["Click what to stash.", (it) => among("floor", "held")(it) && !it.fixed, "There is nothing to stash."],
  drop: ["Click what to drop.", isCarried, "You carry nothing."],
  give: ["Click what to give.", isCarried, "You carry nothing."],
  loot: ["Click what to loot.", among("corpse"), "No corpse is here."],
  talk: ["Click whom to talk to.", among("monster"), "Nobody is here to answer."],
  say: [
    "Click whom to speak to, or press Say again for the whole room.",
    isOther,
    "Press Say again for the whole room.",
  ],
};

export class Composer {
  /** @type {string | null} The verb that waits for a click. */
  verb = null;
  /** @type {Thing | null} The object that waits for a creature. */
  tool = null;
  /** @type {{ to: Thing | null, words: string[] } | null} What is being said, once the words are shown. */
  speech = null;
  /** @type {{ direction: string, targets: Thing[] | null } | null} The exit being aimed through. */
  aim = null;
  /** @type {Thing[]} */
  #things = [];
  /** @type {Room | null} */
  #room = null;
  #play;

  /** @param {(sentence: string) => Promise<string | null>} play Resolves to its first line, or to null if refused. */
  constructor(play) {
    this.#play = play;
  }

  /**
   * @param {Room} room
   * @param {Thing[]} things
   */
  see(room, things) {
    // The numbers in an aim's phrases count the monsters here.
    const cast = (/** @type {Room | null} */ it) => `${it?.id} ${it?.monsters.map(({ id }) => id)}`;
    if (cast(room) !== cast(this.#room)) this.aim = null;
    this.#room = room;
    this.#things = things;
  }

  reset() {
    this.verb = this.tool = this.speech = this.aim = null;
  }

  /** @param {string} sentence */
  finish(sentence) {
    this.reset();
    return this.#play(sentence);
  }

  /** @param {string} verb */
  press(verb) {
    const wasPressed = this.verb === verb;
    if (verb === "say" && wasPressed && !this.speech) {
      this.speech = { to: null, words: [] };
      return;
    }
    this.reset();
    if (ALONE.includes(verb)) void this.#play(verb);
    else if (!wasPressed) this.verb = verb;
  }

  /** @param {string} direction */
  async go(direction) {
    const [room, door] = [this.#room, this.#room?.exits[direction]?.door];
    if (this.verb === "peer") await this.finish(`look ${direction}`);
    else if (door && (this.verb === "open" || this.verb === "close")) await this.finish(`${this.verb} #${door.id}`);
    else if (door?.open === false) await this.finish(`open #${door.id}`);
    else if (this.verb !== "attack" || !room) await this.finish(`move ${direction}`);
    else {
      /** @type {NonNullable<Composer["aim"]>} */
      const aim = (this.aim = { direction, targets: null });
      aim.targets = await targetsBeyond(room, direction, this.#play);
    }
  }

  /** @param {Thing} thing */
  click(thing) {
    const { verb, tool } = this;
    if (verb === "say") {
      if (isOther(thing)) this.speech = { to: thing, words: this.speech?.words ?? [] };
    } else if (this.#needsTarget(thing)) {
      this.tool = thing;
    } else if (!tool) {
      void this.finish(`${verb === null || verb === "peer" ? "look" : verb} ${thing.phrase}`);
    } else if (verb === "attack") {
      void this.finish(`attack ${thing.phrase} with ${tool.phrase}`);
    } else {
      void this.finish(`${verb} ${tool.phrase} ${verb === "give" ? "to" : "on"} ${thing.phrase}`);
    }
  }

  /** In quotes, words that begin with a name are not taken for a whisper. Refused words come back. */
  async speak() {
    const { speech } = this;
    if (!speech) return;
    const words = speech.words.join(" ");
    const line = await this.finish(speech.to ? `whisper ${speech.to.phrase} ${words}` : `say "${words}"`);
    if (line === null && this.verb === null) [this.verb, this.speech] = ["say", speech];
  }

  /**
   * A potion is drunk at once if no friend is here to have it instead.
   * @param {Thing} thing
   */
  #needsTarget(thing) {
    if (this.verb === "attack") return thing.sort === "held";
    if (!isCarried(thing)) return false;
    const isShared = thing.kind === "potion" && this.#things.some(among("character"));
    return this.verb === "give" || (this.verb === "use" && (thing.kind === "wand" || isShared));
  }

  /** @returns {{ prompt: string, choices: Thing[] }} What to click next. */
  get next() {
    const { verb, tool, speech, aim } = this;
    /** @type {(prompt: string, choices: Thing[], none?: string) => Composer["next"]} */
    const ask = (prompt, choices, none = prompt) => ({ prompt: choices.length > 0 ? prompt : none, choices });
    const all = (/** @type {(thing: Thing) => boolean} */ wanted) => this.#things.filter(wanted);
    const canShoot = (tool ? [tool] : all(among("held"))).some(({ kind }) => kind === "ranged");

    if (speech) return ask(speech.to ? `Whisper to ${speech.to.name}:` : "Say to the room:", []);
    if (aim?.targets) return ask("Click whom to shoot.", aim.targets, `You see nobody there (${aim.direction}).`);
    if (aim) return ask("Taking aim.", []);
    if (verb === "attack" && canShoot) return ask("Click a target, or a direction to shoot in.", all(isOther));
    if (tool && verb === "give")
      return ask(`${tool.name}: to whom?`, all(among("character")), "No other character is here.");
    if (tool?.kind === "potion") return ask(`${tool.name}: for whom?`, all(among("me", "character")));
    if (tool) return ask(`${tool.name}: at whom?`, all(isOther), "Nobody is here to aim at.");
    if (verb === "peer") return ask("Click a direction to look in.", []);
    const asked = ASKS[verb ?? ""];
    if (!asked) return ask("Press an action, or click anything to look at it.", []);
    const [prompt, wanted, none] = asked;
    const choices = all(wanted);
    const many = verb === "drop" ? choices : verb === "stash" ? choices.filter(among("floor")) : [];
    return ask(prompt, many.length > 1 ? [...choices, EVERYTHING] : choices, none);
  }
}
