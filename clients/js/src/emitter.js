// Listeners, by name.

/** @template {object} Values */
export class Emitter {
  /** @type {Map<keyof Values, Set<(value: any) => void>>} */
  #listeners;

  /** @param {(keyof Values)[]} names */
  constructor(names) {
    this.#listeners = new Map(names.map((name) => [name, new Set()]));
  }

  /**
   * @template {keyof Values} Name
   * @param {Name} name
   * @param {(value: Values[Name]) => void} listener
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name);
    if (!listeners) throw new TypeError(`Listen for one of: ${[...this.#listeners.keys()].join(", ")}.`);
    const entry = (/** @type {Values[Name]} */ value) => listener(value);
    listeners.add(entry);
    return () => void listeners.delete(entry);
  }

  /**
   * What a listener throws is reported as uncaught, and disturbs neither the others nor the connection.
   * @template {keyof Values} Name
   * @param {Name} name
   * @param {Values[Name]} value
   */
  emit(name, value) {
    const listeners = this.#listeners.get(name) ?? new Set();
    for (const listener of [...listeners]) {
      try {
        if (listeners.has(listener)) listener(value);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
