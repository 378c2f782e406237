// The part of RFC 6902 that Skald sends: add, remove and replace.

/** @typedef {{ op: string, path: string, value?: unknown }} Operation */

/**
 * Gives the patched document, which shares what is unchanged with the old one. Throws if the patch does not fit.
 * @template T
 * @param {T} document
 * @param {Operation[]} patch
 * @returns {T}
 */
export function applyPatch(document, patch) {
  // Each container is copied once, however many operations reach into it.
  const copies = new Set();

  /** @type {(node: any, steps: string[], operation: Operation) => any} */
  function apply(node, [step, ...rest], operation) {
    const { op, path, value } = operation;
    if (step === undefined) return value;
    const isList = Array.isArray(node);
    const isNew = op === "add" && rest.length === 0;
    const index = isList && step === "-" ? node.length : /^\d+$/.test(step) ? Number(step) : NaN;
    const fits = isList ? index < node.length + Number(isNew) : isObject(node) && (isNew || Object.hasOwn(node, step));
    if (!fits) throw new RangeError(`The view has no ${path}.`);

    const copy = copies.has(node) ? node : isList ? [...node] : { ...node };
    copies.add(copy);
    if (op === "remove" && rest.length === 0) {
      if (isList) copy.splice(index, 1);
      else delete copy[step];
    } else if (isList && isNew) copy.splice(index, 0, value);
    else {
      // An assignment would take a key named `__proto__` for the prototype.
      const child = apply(node[step], rest, operation);
      Object.defineProperty(copy, step, { value: child, enumerable: true, writable: true, configurable: true });
    }
    return copy;
  }

  return patch.reduce((node, operation) => {
    if (!["add", "remove", "replace"].includes(operation.op)) throw new RangeError(`Cannot ${operation.op}.`);
    const steps = operation.path.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    return apply(node, steps.slice(1), operation);
  }, document);
}

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null;
