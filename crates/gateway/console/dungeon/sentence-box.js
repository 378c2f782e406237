// The box that sentences are typed into. It is free for the next at once, and the arrow keys recall the earlier ones.

import { h } from "../dom.js";
import { field, form } from "../widgets.js";

/** @import { Child } from "../dom.js" */

const REMEMBERED = 100;

export class SentenceBox {
  /** @type {string[]} The newest first. */
  #history = [];
  /** Which of them is in the box. At -1 it holds the draft. */
  #recalled = -1;
  #draft = "";
  /** @type {HTMLInputElement | null} */
  #input = null;
  #play;

  /** @param {(sentence: string) => Promise<unknown>} play Resolves to null if it was refused. */
  constructor(play) {
    this.#play = play;
  }

  /** @param {Record<string, string>} fields */
  #submit({ sentence }) {
    if (!sentence) return;
    if (sentence !== this.#history[0]) this.#history = [sentence, ...this.#history].slice(0, REMEMBERED);
    this.#recalled = -1;
    if (this.#input) this.#input.value = "";
    void this.#play(sentence).then((result) => result === null && this.#giveBack(sentence));
  }

  /**
   * It comes back selected, so that the next sentence can be typed over it.
   * @param {string} sentence
   */
  #giveBack(sentence) {
    if (!this.#input || this.#input.value !== "") return;
    this.#input.value = sentence;
    this.#input.setSelectionRange(0, sentence.length);
  }

  /** @param {KeyboardEvent} event */
  #recall(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || event.isComposing || event.shiftKey) return;
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    // What was typed or changed waits below the newest sentence.
    if (input.value !== this.#history[this.#recalled]) this.#draft = input.value;
    const isGivenBack = step > 0 && this.#recalled < 0 && input.value === this.#history[0];
    this.#recalled = Math.max(-1, Math.min(this.#recalled + step + Number(isGivenBack), this.#history.length - 1));
    input.value = this.#history[this.#recalled] ?? this.#draft;
  }

  /**
   * @param {string} label
   * @param {Child} [before]
   */
  draw(label, before) {
    const input = field(label, "sentence", {
      autocapitalize: "off",
      enterkeyhint: "send",
      placeholder: "look, go north, take all",
      oninput: (/** @type {Event} */ event) => (this.#input = /** @type {HTMLInputElement} */ (event.currentTarget)),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        this.#input = /** @type {HTMLInputElement} */ (event.currentTarget);
        this.#recall(event);
      },
    });
    return h(
      "div.sentence",
      {},
      form((fields) => this.#submit(fields), before, input, h("button", {}, "Do it")),
    );
  }
}
