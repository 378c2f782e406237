// The fields that hold one value. Each keeps what was typed, so a redraw or a refusal loses nothing.

import { h } from "../dom.js";
import { select, valueOf } from "../widgets.js";
import { hintFor, inWords } from "./schema.js";

/** @import { Child, Props } from "../dom.js" */
/** @import { Schema } from "./schema.js" */

/**
 * @typedef {{ document: Schema, redraw: () => void }} Context What the fields of one form share.
 * @typedef {{ schema: Schema, isRequired: boolean, first: any, context: Context }} Plan `first` is the first value.
 */

/** A string that may be longer gets several lines. */
const LINE_CHARS = 200;

let fieldsMade = 0;

export class Field {
  id = `field-${++fieldsMade}`;
  error = "";

  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
  }

  /** @returns {Map<string, Field>} The fields within, by name or index. */
  get parts() {
    return new Map();
  }

  /** @returns {Field[]} This and all that are within it. */
  get all() {
    return [this, ...[...this.parts.values()].flatMap((part) => part.all)];
  }

  /** @returns {unknown} Undefined leaves it out. What cannot be read sets `error`. */
  read() {
    return this.blank();
  }

  /** @returns {unknown} What it means to leave it empty. */
  blank() {
    const { schema, isRequired } = this.plan;
    if (!isRequired) return schema.default ?? undefined;
    if (schema.nullable) return null;
    this.error = "This is needed.";
  }

  /**
   * @param {string} label
   * @param {Child} [control]
   * @returns {Child}
   */
  draw(label, control) {
    return h("div.question", {}, h("label", { for: this.id }, label), control, this.notes());
  }

  /** What ties a control to its label and its notes. */
  get props() {
    return { id: this.id, "aria-describedby": `${this.id}-notes`, "aria-invalid": this.error ? true : null };
  }

  notes() {
    const hint = hintFor(this.plan.schema, this.plan.isRequired);
    return h(
      "div.notes",
      { id: `${this.id}-notes` },
      this.error && h("p.error", { role: "alert" }, this.error),
      hint && h("p.hint", {}, hint),
    );
  }
}

export class Text extends Field {
  text = `${this.plan.first ?? ""}`;

  /** @returns {unknown} */
  read() {
    return this.text || (this.plan.isRequired || this.plan.first ? "" : undefined);
  }

  /**
   * @param {string} tag
   * @param {Props} props
   */
  box(tag, props = {}) {
    const oninput = (/** @type {Event} */ event) => void (this.text = valueOf(event));
    return h(tag, { ...this.props, ...props, autocomplete: "off", autocapitalize: "off", current: this.text, oninput });
  }

  control() {
    return this.box(this.plan.schema.maxLength > LINE_CHARS ? "textarea" : "input");
  }

  /** @param {string} label */
  draw(label) {
    return super.draw(label, this.control());
  }
}

export class Numeral extends Text {
  read() {
    if (!this.text.trim()) return this.blank();
    const [value, isWhole] = [Number(this.text), this.plan.schema.type === "integer"];
    if (isWhole ? Number.isSafeInteger(value) : Number.isFinite(value)) return value;
    this.error = isWhole ? "Write a whole number." : "Write a number.";
  }

  // `type=number` would drop what it cannot read, and a phone's number pad has no minus.
  control() {
    const { type, minimum } = this.plan.schema;
    return this.box("input", { inputmode: type === "integer" && minimum >= 0 ? "numeric" : null });
  }
}

/** For a schema that no other field can show. */
export class Json extends Text {
  text = JSON.stringify(this.plan.first) ?? "";

  read() {
    if (!this.text.trim()) return this.blank();
    try {
      return JSON.parse(this.text);
    } catch {
      this.error = 'Write JSON, such as 3, "text", [1, 2] or {"a": 1}.';
    }
  }

  control() {
    return this.box("textarea", { placeholder: "JSON", spellcheck: "false" });
  }
}

export class Tick extends Field {
  isOn = this.plan.first === true;

  read() {
    return this.isOn;
  }

  /** @param {string} label */
  draw(label) {
    const onchange = () => void (this.isOn = !this.isOn);
    const box = h("input", { ...this.props, type: "checkbox", checked: this.isOn, onchange });
    return h("div.question", {}, h("label.tick", {}, box, label), this.notes());
  }
}

export class Choice extends Field {
  /**
   * @param {Plan} plan
   * @param {unknown[]} values
   */
  constructor(plan, values) {
    super(plan);
    this.options = values.map((value) => [JSON.stringify(value), inWords(value)]);
    this.chosen = JSON.stringify(plan.first ?? (plan.isRequired && values.length === 1 ? values[0] : undefined)) ?? "";
    if (!this.chosen) this.options.unshift(["", plan.isRequired ? "Choose…" : "None"]);
  }

  read() {
    return this.chosen ? JSON.parse(this.chosen) : this.blank();
  }

  /** @param {string} label */
  draw(label) {
    const pick = (/** @type {string} */ chosen) => void (this.chosen = chosen);
    return super.draw(label, select(this.options, { ...this.props, current: this.chosen, pick }));
  }
}

/**
 * Moves the keyboard to a field, after the redraw that has been asked for.
 * @param {Field} field
 */
export const focus = ({ id }) => queueMicrotask(() => document.getElementById(id)?.focus());
