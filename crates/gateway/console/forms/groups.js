// The fields that hold other fields, and which field a schema gets.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { Choice, Field, Json, Numeral, Text, Tick, focus } from "./fields.js";
import { caption, choicesOf, resolve } from "./schema.js";

/** @import { Context } from "./fields.js" */
/** @import { Schema } from "./schema.js" */

/** The most rows that a list begins with to reach its `minItems`. */
const FIRST_ROWS = 20;

/**
 * @param {Schema | undefined} given
 * @param {boolean} isRequired
 * @param {Context} context
 * @param {unknown} [value] In place of the schema's default.
 * @returns {Field}
 */
function fieldFor(given, isRequired, context, value) {
  const schema = resolve(given, context.document);
  const plan = { schema, isRequired, context, first: value ?? schema.default ?? undefined };
  const choices = choicesOf(schema);
  if (choices) return new Choice(plan, choices);
  // A box cannot be left blank.
  if (schema.type === "boolean")
    return isRequired || plan.first !== undefined ? new Tick(plan) : new Choice(plan, [true, false]);
  if (schema.type === "integer" || schema.type === "number") return new Numeral(plan);
  if (schema.type === "string") return new Text(plan);
  if (schema.type === "array" && !schema.prefixItems) return new List(plan);
  if (schema.type === "object" && schema.properties) return new Group(plan);
  return new Json(plan);
}

class List extends Field {
  /** @type {Field[]} */
  rows = (this.plan.first ?? this.#blanks()).map((/** @type {unknown} */ value) => this.#row(value));

  #blanks() {
    const { isRequired, schema } = this.plan;
    return Array.from({ length: isRequired ? Math.min(schema.minItems ?? 0, FIRST_ROWS) : 0 });
  }

  /** @param {unknown} [value] */
  #row(value) {
    return fieldFor(this.plan.schema.items, true, this.plan.context, value);
  }

  get parts() {
    return new Map(this.rows.map((row, index) => [`${index}`, row]));
  }

  read() {
    const isLeftOut = this.rows.length === 0 && !this.plan.isRequired && !this.plan.first;
    return isLeftOut ? undefined : this.rows.map((row) => row.read());
  }

  /**
   * @param {Field[]} rows
   * @param {Field} focused
   */
  #change(rows, focused) {
    this.rows = rows;
    this.plan.context.redraw();
    focus(focused);
  }

  /** @param {string} label */
  draw(label) {
    const add = (row = this.#row()) => this.#change([...this.rows, row], row);
    const line = (/** @type {Field} */ row, /** @type {number} */ index) =>
      h(
        "div.item",
        { key: row.id },
        row.draw(`${label} ${index + 1}`),
        button(null, () => this.#change(this.rows.toSpliced(index, 1), this), {
          icon: "cross",
          "aria-label": `Remove ${label} ${index + 1}`,
        }),
      );
    return h(
      "fieldset",
      { ...this.props, "aria-invalid": null, tabindex: -1 },
      h("legend", {}, label),
      this.notes(),
      this.rows.map(line),
      this.rows.length < (this.plan.schema.maxItems ?? Infinity) &&
        button("Add", () => add(), { "aria-label": `Add to ${label}` }),
    );
  }
}

export class Group extends Field {
  /** Null while an optional one is left out, which also ends a schema that holds itself. */
  #members = this.plan.isRequired || this.plan.first ? this.#make() : null;

  #make() {
    const { schema, context, first } = this.plan;
    const isRequired = (/** @type {string} */ name) => (schema.required ?? []).includes(name);
    const given = new Map(Object.entries(first ?? {}));
    return new Map(
      Object.entries(schema.properties ?? {})
        .filter(([, member]) => !member.readOnly)
        .sort(([one], [other]) => isRequired(other) - isRequired(one))
        .map(([name, member]) => [name, fieldFor(member, isRequired(name), context, given.get(name))]),
    );
  }

  get parts() {
    return this.#members ?? new Map();
  }

  read() {
    if (!this.#members) return undefined;
    const entries = [...this.#members].map(([name, member]) => [name, member.read()]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  drawMembers() {
    return [...this.parts].map(([name, member]) => member.draw(member.plan.schema.title ?? caption(name)));
  }

  /** @param {string} label */
  draw(label) {
    const { isRequired, first, context } = this.plan;
    const onchange = () => {
      this.#members = this.#members ? null : this.#make();
      context.redraw();
    };
    const box = h("input", { type: "checkbox", checked: this.#members !== null, onchange });
    return h(
      "fieldset",
      { ...this.props, "aria-invalid": null, tabindex: -1 },
      h("legend", {}, isRequired || first ? label : h("label.tick", {}, box, label)),
      this.notes(),
      this.drawMembers(),
    );
  }
}
