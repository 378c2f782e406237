// What a kind's screen is given, and what it gives back.

/** @import { Answer, Api, Command, Problem, View } from "./client.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Told A line of the story: an event, or a refusal of this page's own command.
 * @property {string} key
 * @property {string} type The event's type, or `Refused`.
 * @property {string} line
 * @property {any} data
 *
 * @typedef {{ role: "admin" | "gm" | "player" | "spectator", actor: string | null }} Seat
 */

/**
 * @template [State=any]
 * @typedef {object} Table A game as one viewer has it, live or at a past version.
 * @property {Api} api
 * @property {View<State>} view
 * @property {boolean} isGm
 * @property {string | null} actor A player's own.
 * @property {boolean} canAct False for a spectator and in the past.
 * @property {string} tab
 * @property {Told[]} story
 * @property {number} elapsedMs The game's time since `view.now`.
 * @property {Problem | null} problem Why the last command failed.
 * @property {(command: Command) => Promise<Answer | null>} send Null if it failed.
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
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} pitch
 * @property {() => Child} picture
 * @property {Record<string, string>} [gmTabs] Labels, by `tab`.
 * @property {boolean} [countsDown] Whether it must be drawn as time passes.
 * @property {(table: Table<State>) => Screen} open
 * @property {(state: State) => Named[]} players From a GM's view.
 * @property {(state: State) => (Named & { hp: number })[]} health From a GM's view.
 * @property {{ name: string, commands: Command[], player?: string }} demo It opens as `player`, or else as the GM.
 */

export {};
