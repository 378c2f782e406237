// The types of a Skald script, for editors and tsc. The server does not read this file.

/** A seat, or in a game without `seats` any id: `[a-z0-9][a-z0-9_-]{0,63}`. */
export type Actor = string;

/** Whose eyes something is for. */
export type Viewer = { role: "player"; actor: Actor } | { role: "gm" | "spectator"; actor: null };

/**
 * A JSON Schema for each field, such as `{ cell: { type: "integer", minimum: 0, maximum: 8 } }`.
 * A field is required unless it has a `default`, which may be null.
 */
export type Fields = Record<string, object>;

/**
 * A script's default export. Every call gets a new instance of the module, so only the state lasts.
 *
 * `State` is JSON whose numbers are whole, and `Events` gives the data of each type of event, which is such JSON too.
 * `now` is always the game's own time: milliseconds since it was made, less what it slept.
 */
export interface Game<State = any, Events = Record<string, any>> {
  /** The name that games are created by: `[a-z][a-z0-9-]{0,31}`. */
  kind: string;
  /** The only actors that may play. */
  seats?: readonly Actor[];
  /** Lets players export the log, secrets and all, once there is an outcome. */
  openLog?: boolean;
  /** What a new game may be given. Only a GM sees it. */
  setup?: Fields;
  /** The first state. It has no dice: deal in a command. */
  start(setup: Record<string, any>): State;
  /** What may be asked for, by type. */
  commands: Record<string, PlayerCommand<State, Events> | GmCommand<State, Events>>;
  /** What may happen, by type. */
  events: { [Type in keyof Events]: EventRules<State, Events[Type]> };
  /** What this viewer is shown. Without it, everyone sees the whole state. */
  view?(state: State, viewer: Viewer, now: number): unknown;
  /** The `now` at which `tick` runs next, or null. */
  deadline?(state: State): number | null;
  /** What happens at the deadline. It must move the deadline on, clear it or end the game. */
  tick?(move: Omit<Move<State, Events, null>, "refuse">): void;
  /** The commands that this actor may send now. They are the console's buttons, and the bots' choices. */
  legal?(state: State, actor: Actor): { type: string; [field: string]: unknown }[];
  /** Null while the game goes on. No winners is a draw. */
  outcome?(state: State): { winners: readonly Actor[] } | null;
  /** An earlier script's state in this one's shape, for `upgrade_rules`. */
  migrate?(state: any): State;
}

/** A command that an actor sends, or a GM for an actor. */
export interface PlayerCommand<State = any, Events = Record<string, any>> {
  gm?: false;
  /** A command that does not fit these never reaches `decide`. */
  fields?: Fields;
  /** Emits events or refuses. `command` has the fields, with their defaults. */
  decide(move: Move<State, Events>, command: Record<string, any>): void;
}

/** A command that only a GM may send. */
export interface GmCommand<State = any, Events = Record<string, any>> {
  gm: true;
  /** A command that does not fit these never reaches `decide`. */
  fields?: Fields;
  /** Emits events or refuses. `command` has the fields, with their defaults. */
  decide(move: Move<State, Events, null>, command: Record<string, any>): void;
}

/** What one type of event does, who learns of it, and how it is told. */
export interface EventRules<State = any, Data = any> {
  /** Changes `state` in place. No change that is made anywhere else lasts. */
  evolve(state: State, data: Data, now: number): void;
  /** What a player or a spectator may know, or null to hide the event. Without it, everyone knows all. */
  reveal?(data: Data, viewer: Viewer): object | null;
  /** The event in words. `data` is what `reveal` gave, so it may lack fields. */
  line?(data: Data, viewer: Viewer): string;
}

/** What a decision has to work with. */
export interface Move<State = any, Events = Record<string, any>, Mover = Actor> {
  /** To be read. It shows each event as soon as that is emitted. */
  readonly state: State;
  /** Whose command it is: null in a GM's command and in a tick. */
  readonly actor: Mover;
  /** The game's own time, in milliseconds. */
  readonly now: number;
  /** Logs an event, and runs its `evolve` at once. */
  emit<Type extends keyof Events>(
    type: Type,
    ...data: {} extends Events[Type] ? [Events[Type]?] : [Events[Type]]
  ): void;
  /** Ends the decision with a 409, and takes back what it emitted. `code` is in snake_case; `detail` is for people. */
  refuse(code: string, detail?: string): never;
  /** A whole number from 1 to `sides`, which an audit can check. */
  roll(sides: number): number;
  /** A copy in an order that `roll` decides. */
  shuffle<Item>(items: readonly Item[]): Item[];
}
