// Sends a page's commands, and sees that a refusal is read: beside its field, where the screen puts it, or in a notice.

import { explain, submittingForm } from "../input/faults.js";
import { namesIn } from "../input/wording.js";
import { followStories, isInSight } from "../scrolling.js";
import { Problem, newKey } from "../skald-client/index.js";

/** @import { Answer, Command } from "../api.js" */
/** @import { Session } from "../session.js" */
/** @import { Told } from "../table.js" */

const REMARK_MS = 8000;

export class Sender {
  /** @type {Problem | null} Why the last command failed, unless that stands beside a field. */
  problem = null;
  /** What the screen itself has not said. */
  remark = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {WeakSet<Problem>} A move that was repeated while it waited fails once. */
  #told = new WeakSet();
  #page;

  /** @param {{ session: () => Session, tell: (told: Told) => void, paint: () => void }} page */
  constructor(page) {
    this.#page = page;
  }

  forget() {
    [this.problem, this.remark] = [null, ""];
  }

  /** @param {Command} command */
  send(command) {
    const session = this.#page.session();
    const twin = session.waiting.twinOf(command);
    this.forget();
    followStories();
    this.#say(twin ? "That move is already waiting. It will be made once." : "");
    return this.settle(command, twin ?? session.waiting.send(command), submittingForm());
  }

  /**
   * Resolves once the view shows the result, or to null if there is none.
   * @param {Command} command
   * @param {Promise<Answer>} coming
   * @param {HTMLFormElement | null} form
   */
  async settle(command, coming, form = null) {
    try {
      const answer = await coming;
      await this.#page.session().catchUp();
      return answer;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.code === "cancelled") this.#say("");
      else if (error.code !== "closed") this.#refuse(command, error, form);
      return null;
    }
  }

  /**
   * @param {Command} command
   * @param {Problem} problem
   * @param {HTMLFormElement | null} form
   */
  #refuse(command, problem, form) {
    const { text, isShown } = explain(problem, form, namesIn(this.#page.session().viewpoint.view?.state));
    problem.message = text;
    this.problem = isShown ? null : problem;
    this.#page.paint();
    if (isShown || this.#told.has(problem)) return;
    this.#told.add(problem);
    this.#page.tell({ key: newKey(), type: "Refused", line: text, data: command });
    requestAnimationFrame(() => isInSight(text) || this.#say(text));
  }

  /** @param {string} remark */
  #say(remark) {
    this.remark = remark;
    clearTimeout(this.#timer);
    if (remark) this.#timer = setTimeout(() => this.#say(""), REMARK_MS);
    this.#page.paint();
  }
}
