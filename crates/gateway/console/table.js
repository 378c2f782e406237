// What a kind's screen is given, and what it gives back.

/** @import { Problem } from "skald-client" */
/** @import { Answer, Api, Command, View } from "./api.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Told A line of the story: an event, or a refusal of this page's own command.
 * @property {string} key
 * @property {string} type The event's type, or `Refused`.
 * @property {string} line
 * @property {any} data
 * @property {string} [at] An event's time.
 *
 * @typedef {{ role: "admin" | "gm" | "player" | "spectator", actor: string | null }} Seat
 */

/**
 * @template [State=any]
 * @typedef {object} Table A game as one viewer has it, live or at a past version.
 * @property {Api} api
 * @property {View<State>} view
 * @property {boolean} isGm
 * @property {string | null} actor A player's own, or the seat that a GM has taken.
 * @property {boolean} canAct False for a spectator and in the past.
 * @property {string} tab
 * @property {Told[]} story
 * @property {number} elapsedMs The game's time since `view.now`.
 * @property {Problem | null} problem Why the last command failed, unless that stands beside its field. Its `message` is
 *   in the screen's words, and its `detail` in the API's.
 * @property {(command: Command) => Promise<Answer | null>} send Null if it failed or was cancelled.
 * @property {(actor: string | null) => void} [sit] Has a GM see and act as an actor. The past has none.
 * @property {() => void} redraw Draws again, and forgets `problem`.
 */

/**
 * @typedef {object} Screen It keeps only what is on its way to being a command, such as the open sheet.
 * @property {() => Child} draw
 * @property {(told: Told) => void} [hear] Called for what happens while it is shown.
 *
 * @typedef {{ id: string, name: string }} Named
 */

/**
 * @template [State=any]
 * @typedef {object} Playable What a game's page needs of its kind.
 * @property {string} title
 * @property {string} [look] The class of its screen, if that is not the kind's name.
 * @property {Record<string, string>} [gmTabs] Labels, by `tab`.
 * @property {boolean} [countsDown] Whether it must be drawn as time passes.
 * @property {(table: Table<State>) => boolean} [isTimerRunning] While it is, the view is read every second.
 * @property {(table: Table<State>) => Screen} open
 * @property {(state: State) => Named[]} players From a GM's view.
 * @property {(view: View<State>) => Named[]} [invitees] Whom Invite offers to play as, from a GM's view.
 * @property {boolean} [takesNewcomers] Whether Invite also offers a new player, who gets an id of their own.
 * @property {(state: State) => (Named & { hp: number })[]} [health] From a GM's view. Without it, nothing is plotted.
 */

/**
 * @typedef {object} Showcase What the home page shows of a kind.
 * @property {string} pitch
 * @property {() => Child} picture
 * @property {{ name: string, commands: Command[], player?: string }} demo It opens as `player`, or else as the GM.
 */

/**
 * @template [State=any]
 * @typedef {Playable<State> & Showcase} Kind
 */

export {};
