// A duel of five tricks, with hidden hands, a shuffle and a turn timer.
//
// Each player gets five of the cards 1 to 13. The leader lays one face down, and the other answers blind. The higher
// card takes the trick, except that the 1 beats 11, 12 and 13. The taker leads next, and three tricks win the duel.
// Whoever runs out of time plays their lowest card.

const SEATS = ["north", "south"];
const DECK = Array.from({ length: 13 }, (_, index) => index + 1);
const HAND_SIZE = 5;
const TRICKS_TO_WIN = 3;

/**
 * @typedef {object} State
 * @property {Record<string, number[]>} hands Each from its lowest card up.
 * @property {Record<string, number>} table The cards of this trick, face down.
 * @property {Record<string, number>} tricks
 * @property {{ seat: string, due_ms: number } | null} turn Null before the deal, and at the end.
 * @property {number} turn_ms
 *
 * @typedef {object} Events
 * @property {{ seat: string, cards: number[] }} Dealt
 * @property {{ seat: string }} TurnBegan
 * @property {{ seat: string }} TimedOut
 * @property {{ seat: string, card: number }} Played
 * @property {{ seat: string, card: number, beaten: number }} TrickTaken
 */

const other = (/** @type {string} */ seat) => (seat === "north" ? "south" : "north");
const winnersOf = (/** @type {State} */ { tricks }) => SEATS.filter((seat) => tricks[seat] === TRICKS_TO_WIN);

/**
 * @param {number} card
 * @param {number} rival
 */
function beats(card, rival) {
  const isUpset = Math.min(card, rival) === 1 && Math.max(card, rival) >= 11;
  return isUpset ? card < rival : card > rival;
}

/**
 * Plays a card for a player or for the clock. `state` shows each event as soon as it is emitted.
 * @param {Pick<import("../crates/skald/template/skald.js").Move<State, Events>, "state" | "emit">} move
 * @param {string} seat
 * @param {number} card
 */
function play({ state, emit }, seat, card) {
  emit("Played", { seat, card });
  const led = state.table[other(seat)];
  if (led === undefined) return emit("TurnBegan", { seat: other(seat) });
  const taker = beats(card, led) ? seat : other(seat);
  emit("TrickTaken", { seat: taker, card: state.table[taker], beaten: state.table[other(taker)] });
  if (winnersOf(state).length === 0) emit("TurnBegan", { seat: taker });
}

/** @type {import("../crates/skald/template/skald.js").Game<State, Events>} */
export default {
  kind: "card-duel",
  seats: SEATS,
  openLog: true,
  setup: { turn_seconds: { type: "integer", minimum: 1, maximum: 86400, default: 30 } },

  start: ({ turn_seconds }) => ({
    hands: { north: [], south: [] },
    table: {},
    tricks: { north: 0, south: 0 },
    turn: null,
    turn_ms: turn_seconds * 1000,
  }),

  commands: {
    deal: {
      decide({ state, emit, refuse, roll, shuffle }) {
        if (state.turn) refuse("already_dealt", "The cards are dealt.");
        const deck = shuffle(DECK);
        for (const seat of SEATS) emit("Dealt", { seat, cards: deck.splice(0, HAND_SIZE).sort((a, b) => a - b) });
        emit("TurnBegan", { seat: SEATS[roll(2) - 1] });
      },
    },
    play: {
      fields: { card: { type: "integer", minimum: 1, maximum: DECK.length } },
      decide({ state, actor, emit, refuse }, { card }) {
        if (!state.turn) return refuse("not_dealt", "Deal first.");
        if (actor !== state.turn.seat) refuse("not_your_turn", `It is ${state.turn.seat}'s turn.`);
        if (!state.hands[actor].includes(card)) refuse("not_in_hand", `You do not hold the ${card}.`);
        play({ state, emit }, actor, card);
      },
    },
  },

  events: {
    Dealt: {
      evolve(state, { seat, cards }) {
        state.hands[seat] = cards;
      },
      reveal: (data, viewer) => (viewer.actor === data.seat ? data : { seat: data.seat }),
      line: ({ seat, cards }) => `${seat} is dealt ${cards ? cards.join(", ") : `${HAND_SIZE} cards`}.`,
    },
    TurnBegan: {
      evolve(state, { seat }, now) {
        state.turn = { seat, due_ms: now + state.turn_ms };
      },
      line: ({ seat }, viewer) => (viewer.actor === seat ? "It is your turn." : `It is ${seat}'s turn.`),
    },
    TimedOut: {
      evolve() {},
      line: ({ seat }) => `${seat} runs out of time.`,
    },
    Played: {
      evolve(state, { seat, card }) {
        state.hands[seat] = state.hands[seat].filter((held) => held !== card);
        state.table[seat] = card;
      },
      reveal: (data, viewer) => (viewer.actor === data.seat ? data : { seat: data.seat }),
      line: ({ seat, card }) => `${seat} lays ${card ? `the ${card}` : "a card"} face down.`,
    },
    TrickTaken: {
      evolve(state, { seat }) {
        state.tricks[seat] += 1;
        state.table = {};
        state.turn = null;
      },
      line: ({ seat, card, beaten }) => `${seat} takes the trick: the ${card} beats the ${beaten}.`,
    },
  },

  view({ hands, table, tricks, turn }, viewer) {
    const seen = (/** @type {string} */ seat) =>
      viewer.role === "gm" || viewer.actor === seat
        ? { tricks: tricks[seat], hand: hands[seat], laid: table[seat] ?? null }
        : { tricks: tricks[seat], cards: hands[seat].length, has_laid: seat in table };
    return { turn, north: seen("north"), south: seen("south") };
  },

  deadline: ({ turn }) => turn?.due_ms ?? null,

  tick(move) {
    const { seat } = /** @type {{ seat: string }} */ (move.state.turn);
    move.emit("TimedOut", { seat });
    play(move, seat, move.state.hands[seat][0]);
  },

  legal({ hands, turn }, actor) {
    if (!turn) return [{ type: "deal" }];
    return actor === turn.seat ? hands[actor].map((card) => ({ type: "play", card })) : [];
  },

  outcome(state) {
    const winners = winnersOf(state);
    return winners.length > 0 ? { winners } : null;
  },
};
