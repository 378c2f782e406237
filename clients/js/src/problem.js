// The error that everything is rejected with.

/** @import * as api from "skald-client" */

/** @implements {api.Problem} */
export class Problem extends Error {
  name = "Problem";

  /**
   * @param {api.ProblemFields} fields
   * @param {{ cause?: unknown }} [options]
   */
  constructor(fields, options) {
    super(fields.detail, options);
    this.code = fields.code;
    this.detail = fields.detail;
    this.status = fields.status;
    this.fields = fields;
    this.transient = fields.status === 0 ? fields.code === "offline" : [408, 429, 503].includes(fields.status);
  }
}

/**
 * @param {"closed" | "cancelled" | "backlog"} code
 * @param {string} detail
 */
export const ownProblem = (code, detail) => new Problem({ code, status: 0, detail });

/**
 * No answer, or one that is not Skald's.
 * @param {unknown} [cause]
 */
export const offline = (cause) =>
  new Problem({ code: "offline", status: 0, detail: "The server cannot be reached." }, { cause });
