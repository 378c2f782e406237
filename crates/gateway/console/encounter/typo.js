// Forms that refuse what they cannot read, beside its field, before any command is sent.

import { showFault, submittingForm } from "../input/faults.js";
import { form } from "../widgets.js";

export class Typo extends Error {
  /**
   * @param {string} field Its `name`.
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/**
 * A `form` whose `submit` may throw a `Typo`.
 * @type {typeof form}
 */
export const strictForm = (submit, ...children) =>
  form(async (fields) => {
    const element = submittingForm();
    try {
      return await submit(fields);
    } catch (error) {
      const control = error instanceof Typo && element?.elements.namedItem(error.field);
      if (!control) throw error;
      showFault(/** @type {import("../input/drafts.js").Control} */ (control), error.message);
      return null;
    }
  }, children);
