// A form's request over HTTP: safe to send again, with what went wrong beside its field.

import { h } from "../dom.js";
import { showFault, submittingForm } from "../input/faults.js";
import { Problem, newKey } from "../skald-client/index.js";
import { alert } from "../widgets.js";

export const BAD_NAME = "A name has 1 to 100 characters, on one line.";

/** Call `run` or `refuse` from a form's handler, before it awaits anything. */
export class Submission {
  /** A fault that is no field's. */
  #fault = "";
  /** @type {{ request: string, key: string } | null} The last one, if it got no answer. */
  #unanswered = null;
  #words;
  #blame;
  #redraw;

  /**
   * @param {Record<string, string>} words What to say, by the name of the field that is refused or the problem's code.
   * @param {() => void} redraw
   * @param {Record<string, string>} blame The field that a problem's code is about.
   */
  constructor(words, redraw, blame = {}) {
    this.#words = words;
    this.#redraw = redraw;
    this.#blame = blame;
  }

  /**
   * Resolves to whether it worked.
   * @param {unknown} request The same one after an outage gets the same idempotency key, so it makes one thing.
   * @param {(key: string) => Promise<unknown>} send
   */
  async run(request, send) {
    const [form, text] = [submittingForm(), JSON.stringify(request)];
    if (this.#unanswered?.request !== text) this.#unanswered = { request: text, key: newKey() };
    try {
      await send(this.#unanswered.key);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!error.transient) this.#unanswered = null;
      const topic = error.code === "invalid" ? (error.message.match(/^`(\w+)/)?.[1] ?? "") : error.code;
      return this.refuse(this.#words[topic] ?? error.message, this.#blame[topic] ?? topic, form);
    }
    [this.#fault, this.#unanswered] = ["", null];
    this.#redraw();
    return true;
  }

  /**
   * @param {string} text
   * @param {string} name The field at fault, if one is.
   */
  refuse(text, name = "", form = submittingForm()) {
    const control = form?.elements.namedItem(name);
    if (control instanceof HTMLInputElement) showFault(control, text);
    this.#fault = control instanceof HTMLInputElement ? "" : text;
    this.#redraw();
    return false;
  }

  fault() {
    return this.#fault !== "" && h("div.whole", {}, alert(this.#fault));
  }
}
