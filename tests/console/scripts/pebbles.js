// Two seats take pebbles in turn, and whoever takes the last wins. Each has a charm that the other cannot see.

const other = (seat) => (seat === "north" ? "south" : "north");

export default {
  kind: "pebbles",
  seats: ["north", "south"],
  openLog: true,
  setup: {
    pile: { type: "integer", minimum: 1, maximum: 50, default: 5, description: "How many pebbles." },
  },
  start: ({ pile }) => ({ pile, turn: "north", taken: [], charms: { north: "acorn", south: "feather" }, winner: null }),
  commands: {
    take: {
      fields: { count: { type: "integer", minimum: 1, maximum: 2 } },
      decide(move, { count }) {
        if (move.actor !== move.state.turn) move.refuse("not_your_turn", "Wait for your turn.");
        move.emit("Took", { seat: move.actor, count: Math.min(count, move.state.pile) });
      },
    },
    top_up: { gm: true, decide: (move) => move.emit("ToppedUp", {}) },
  },
  events: {
    Took: {
      evolve(state, { seat, count }) {
        state.pile -= count;
        state.taken.push(count);
        state.turn = other(seat);
        if (state.pile === 0) state.winner = seat;
      },
      line: ({ seat, count }) => `${seat} takes ${count}.`,
    },
    ToppedUp: { evolve: (state) => void (state.pile += 10), reveal: () => null },
  },
  view: ({ charms, ...state }, { role, actor }) => ({
    ...state,
    charms: Object.fromEntries(Object.entries(charms).filter(([seat]) => role === "gm" || seat === actor)),
  }),
  legal: ({ turn, pile }, actor) =>
    actor === turn ? [1, 2].filter((count) => count <= pile).map((count) => ({ type: "take", count })) : [],
  outcome: ({ winner }) => winner && { winners: [winner] },
};
