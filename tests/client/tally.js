// A game in which a command that counted twice, or out of turn, would show.

export default {
  kind: "tally",
  seats: ["a", "b"],
  start: () => ({ numbers: [] }),
  commands: {
    add: {
      fields: { number: { type: "integer" } },
      decide({ emit, refuse }, { number }) {
        if (number < 0) refuse("negative", "It is below zero.");
        emit("Added", { number });
      },
    },
  },
  events: {
    Added: {
      evolve: (state, { number }) => void state.numbers.push(number),
      line: ({ number }) => `Added ${number}.`,
    },
  },
};
