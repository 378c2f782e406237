// Three in a row. The cells are 0 to 8, row by row.

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/**
 * @typedef {{ board: (string | null)[], turn: string }} State
 * @typedef {{ Marked: { seat: string, cell: number } }} Events
 */

/** @type {import("../crates/skald/template/skald.js").Game<State, Events>} */
export default {
  kind: "tic-tac-toe",
  seats: ["x", "o"],
  openLog: true,
  start: () => ({ board: Array(9).fill(null), turn: "x" }),

  commands: {
    mark: {
      fields: { cell: { type: "integer", minimum: 0, maximum: 8 } },
      decide({ state, actor, emit, refuse }, { cell }) {
        if (actor !== state.turn) refuse("not_your_turn", `It is ${state.turn}'s turn.`);
        if (state.board[cell]) refuse("cell_taken", `Cell ${cell} is taken.`);
        emit("Marked", { seat: actor, cell });
      },
    },
  },

  events: {
    Marked: {
      evolve(state, { seat, cell }) {
        state.board[cell] = seat;
        state.turn = seat === "x" ? "o" : "x";
      },
      line: ({ seat, cell }) => `${seat} marks cell ${cell}.`,
    },
  },

  legal: ({ board, turn }, actor) =>
    actor === turn ? board.flatMap((mark, cell) => (mark ? [] : [{ type: "mark", cell }])) : [],

  outcome({ board }) {
    const winners = ["x", "o"].filter((seat) => LINES.some((line) => line.every((cell) => board[cell] === seat)));
    return winners.length > 0 || board.every(Boolean) ? { winners } : null;
  },
};
