// A form from an object's JSON Schema.

import { Problem } from "../skald-client/index.js";
import { h } from "../dom.js";
import { reword, stepsOf } from "../input/wording.js";
import { alert } from "../widgets.js";
import { focus } from "./fields.js";
import { Group } from "./groups.js";

/** @import { Context, Field } from "./fields.js" */
/** @import { Schema } from "./schema.js" */

export class SchemaForm {
  #plan;
  #fields;
  #submit;
  #isBusy = false;
  /** What went wrong, if it was no one field. */
  #problem = "";

  /**
   * @param {Schema} schema
   * @param {Context} context
   * @param {(value: Record<string, unknown>) => Promise<unknown>} submit It throws a `Problem` to refuse.
   */
  constructor(schema, context, submit) {
    this.#plan = { schema, context, isRequired: true, first: undefined };
    this.#fields = new Group(this.#plan);
    this.#submit = submit;
  }

  /** @param {string} action The button's label. */
  draw(action) {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (!this.#isBusy) void this.#send();
    };
    return h(
      "form.questions",
      { onsubmit, "aria-label": action, "aria-busy": this.#isBusy || null },
      this.#fields.drawMembers(),
      alert(this.#problem),
      h("button.primary", {}, action),
    );
  }

  async #send() {
    const { redraw } = this.#plan.context;
    const faulty = () => this.#fields.all.find(({ error }) => error);
    this.#problem = "";
    for (const field of this.#fields.all) field.error = "";
    const value = this.#fields.read();
    if (!faulty()) {
      this.#isBusy = true;
      redraw();
      try {
        await this.#submit(value);
        const isUntouched = JSON.stringify(this.#fields.read()) === JSON.stringify(value);
        if (isUntouched) this.#fields = new Group(this.#plan);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        this.#blame(error);
      } finally {
        this.#isBusy = false;
      }
    }
    redraw();
    const first = faulty();
    if (first) focus(first);
  }

  /**
   * An `invalid` begins with the path of its field, as in "`crew.1.name` is missing."
   * @param {Problem} problem
   */
  #blame({ code, detail, message }) {
    const [, path = "", fault = ""] = (code === "invalid" && detail.match(/^`([^`]+)` (.*)/s)) || [];
    const steps = stepsOf(path);
    /** @type {Field} */
    let field = this.#fields;
    while (field.parts.has(steps[0])) field = /** @type {Field} */ (field.parts.get(`${steps.shift()}`));
    if (field === this.#fields) this.#problem = message;
    else field.error = reword(steps.length > 0 ? detail : `This ${fault}`, () => undefined, new Map());
  }
}
