// No seats and no legal moves: every sort of field, and every way to fail. Its kind is a member of every object.

const integer = { type: "integer", minimum: 1, maximum: 9 };

export default {
  kind: "constructor",
  start: () => ({
    difficulty: "hard",
    order: null,
    isCursed: false,
    fuse: null,
    isShut: false,
    board: Array(9).fill(null),
  }),
  commands: {
    place_order: {
      fields: {
        amount: integer,
        note: { type: "string", default: "no rush" },
        wrapped: { type: "boolean", default: true },
        metal: { enum: ["tin", "gold", 7] },
        sizes: { type: "array", items: integer, minItems: 1 },
        address: {
          type: "object",
          properties: { street: { type: "string", minLength: 2 }, floor: integer },
          required: ["street"],
        },
        extra: { default: null },
      },
      decide: (move, order) => move.emit("Changed", { order }),
    },
    stock: {
      decide: (move) =>
        move.emit("Changed", { shelf: Array.from({ length: 250 }, (_, n) => `part number ${n} of 250`) }),
    },
    jam: {
      decide() {
        throw new Error("a secret spanner");
      },
    },
    shut: { decide: (move) => move.emit("Changed", { isShut: true }) },
    curse: { decide: (move) => move.emit("Changed", { isCursed: true }) },
    light_fuse: { decide: (move) => move.emit("Changed", { fuse: move.now + 200 }) },
  },
  events: { Changed: { evolve: (state, data) => void Object.assign(state, data), line: () => "Something changes." } },
  view(state, viewer, now) {
    if (state.isCursed) throw new Error("a cursed view");
    return { ...state, age: now < 5000 ? "young" : "old" };
  },
  outcome: ({ isShut }) => (isShut ? { winners: [] } : null),
  deadline: ({ fuse }) => fuse,
  tick() {
    throw new Error("a damp fuse");
  },
};
