// Turns presses of buttons into a sentence. It draws nothing, and the server judges what it makes.

/**
 * @typedef {object} Thing Something that can be clicked.
 * @property {"creature" | "corpse" | "door" | "object" | "held"} sort
 * @property {string} name
 * @property {string} phrase `#` and its id, which no namesake shares.
 * @property {string} [kind] An object's.
 */

/** The verbs that need nothing to be clicked. */
const ALONE = ["look", "defend", "inventory", "help"];

export class Composer {
  /** @type {string | null} The verb that waits for a click. */
  verb = null;
  /** @type {Thing | null} The wand or the weapon that waits for a target. */
  tool = null;
  /** @type {{ to: Thing | null, words: string[] } | null} What is being said, once the words are shown. */
  speech = null;

  /** @param {(sentence: string) => void} act */
  constructor(act) {
    this.act = act;
  }

  reset() {
    this.verb = this.tool = this.speech = null;
  }

  /** @param {string} sentence */
  finish(sentence) {
    this.reset();
    this.act(sentence);
  }

  /** @param {string} verb */
  press(verb) {
    const wasPressed = this.verb === verb;
    if (verb === "say" && wasPressed && !this.speech) {
      this.speech = { to: null, words: [] };
      return;
    }
    this.reset();
    if (ALONE.includes(verb)) this.act(verb);
    else if (!wasPressed) this.verb = verb;
  }

  /** @param {string} direction */
  go(direction) {
    this.finish(`${this.verb === "peer" ? "look" : "move"} ${direction}`);
  }

  /** @param {Thing} thing */
  click(thing) {
    const { verb, tool } = this;
    if (verb === "say") {
      if (thing.sort === "creature") this.speech = { to: thing, words: this.speech?.words ?? [] };
    } else if (tool && thing.sort === "creature") {
      this.finish(
        verb === "use" ? `use ${tool.phrase} on ${thing.phrase}` : `attack ${thing.phrase} with ${tool.phrase}`,
      );
    } else if ((verb === "use" && thing.kind === "wand") || (verb === "attack" && thing.sort === "held")) {
      this.tool = thing;
    } else {
      this.finish(`${verb === null || verb === "peer" ? "look" : verb} ${thing.phrase}`);
    }
  }

  /** In quotes, words that begin with a name are not taken for a whisper. */
  speak() {
    if (!this.speech) return;
    const { to, words } = this.speech;
    this.finish(to ? `whisper ${to.phrase} ${words.join(" ")}` : `say "${words.join(" ")}"`);
  }

  /** What to click next. */
  get prompt() {
    if (this.speech) return this.speech.to ? `Whisper to ${this.speech.to.name}:` : "Say to the room:";
    if (this.tool) return `${this.tool.name}: at whom?`;
    if (this.verb === "say") return "Click whom to speak to, or press Say again for the whole room.";
    if (this.verb === "peer") return "Click a direction to look in.";
    if (this.verb === "attack") return "Click a target, or first a weapon that you hold.";
    return this.verb ? `Click what to ${this.verb}.` : "Press an action, or click anything to look at it.";
  }
}
