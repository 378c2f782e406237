// @ts-check
// A race for two. On your turn, choose a die and climb what it shows. The first to land exactly on the summit wins.

const SUMMIT = 15;
const DICE = [4, 8, 12];

/**
 * These types are only for your editor.
 * @typedef {{ turn: string, heights: Record<string, number> }} State
 * @typedef {{ seat: string, rolled: number }} Roll
 * @typedef {{ Climbed: Roll, Overshot: Roll }} Events
 */

const other = (/** @type {string} */ seat) => (seat === "red" ? "blue" : "red");

/** @type {import("./skald.js").Game<State, Events>} */
export default {
  kind: "game",
  seats: ["red", "blue"],
  // Once the game is over, the players may export its log and check it.
  openLog: true,

  // The state is JSON with whole numbers. Everyone sees all of it, unless you add a `view`.
  start: () => ({ turn: "red", heights: { red: 0, blue: 0 } }),

  // What a player may ask for. `decide` reads the state, and either refuses or emits events.
  commands: {
    climb: {
      // Each field is a JSON Schema, which is checked before `decide` runs.
      fields: { die: { type: "integer", enum: DICE } },
      decide({ state, actor, emit, refuse, roll }, { die }) {
        if (actor !== state.turn) refuse("not_your_turn", `It is ${state.turn}'s turn.`);
        const rolled = roll(die);
        emit(state.heights[actor] + rolled > SUMMIT ? "Overshot" : "Climbed", { seat: actor, rolled });
      },
    },
  },

  // What can happen. Events go into the log, and only their `evolve` changes the state.
  events: {
    Climbed: {
      evolve(state, { seat, rolled }) {
        state.heights[seat] += rolled;
        state.turn = other(seat);
      },
      line: ({ seat, rolled }) => `${seat} climbs ${rolled}.`,
    },
    Overshot: {
      evolve(state, { seat }) {
        state.turn = other(seat);
      },
      line: ({ seat, rolled }) => `${seat} rolls ${rolled}, which is too far.`,
    },
  },

  // The console makes a button of each legal command, and the bots of `skald check` choose among them.
  legal: (state, actor) => (actor === state.turn ? DICE.map((die) => ({ type: "climb", die })) : []),

  outcome(state) {
    const winners = Object.keys(state.heights).filter((seat) => state.heights[seat] === SUMMIT);
    return winners.length > 0 ? { winners } : null;
  },
};
