// Generated from schemas/dungeon by `npm run types`. Do not edit.

export type Command = commands.Command;

export namespace commands {
  export type Command = Join | Leave | Act | AdvanceClock;

  /**
   * Makes the actor's character in the start room, or brings back one who left to where it was.
   * Refusals: `name_taken`, `already_joined`, `already_exists`, `game_full`.
   */
  export interface Join {
    /**
     * The character's id. A player's own is implied.
     */
    actor?: string | null;
    /**
     * What others call the character. It must be visible, and no word of the game.
     */
    name: string;
    type: "join";
  }
  /**
   * Takes the character out, with what it carries. Beside hostile monsters this is timed, and
   * each of them attacks first. Refusals: `not_joined`, `dead`, `too_early`.
   */
  export interface Leave {
    /**
     * The character's id. A player's own is implied.
     */
    actor?: string | null;
    type: "leave";
  }
  /**
   * Does what a sentence says. Refusals: `not_joined`, `dead`, `not_understood`, `not_here`,
   * `ambiguous` (with `choices`), `too_early` (with `retry_ms`), and those of its verb.
   */
  export interface Act {
    /**
     * A character's id or, from a GM, a monster's. A player's own is implied.
     */
    actor?: string | null;
    /**
     * Such as `attack goblin with dagger`.
     */
    sentence: string;
    type: "act";
  }
  /**
   * Moves a manual clock on, stopping at each deadline on the way. For a GM.
   */
  export interface AdvanceClock {
    /**
     * How far.
     */
    ms: number;
    type: "advance_clock";
  }
}

export type State = view.State;

export namespace view {
  /**
   * A dungeon. A player has one room of it; a GM and a spectator have them all.
   */
  export interface State {
    /**
     * The characters who have left, with what they carry. For a GM.
     */
    away?: CreatureView[] | null;
    /**
     * How many objects a backpack holds.
     */
    backpack_size: number;
    /**
     * Where that character is, or where it died.
     */
    room: RoomView | null;
    /**
     * Every room, in order of id. For a GM and a spectator.
     */
    rooms?: RoomView[] | null;
    /**
     * The number of this turn. The first is 1.
     */
    turn: number;
    /**
     * How long a turn lasts.
     */
    turn_ms: number;
    /**
     * The vocabulary for the Say button: small talk, verbs, directions and the names in sight.
     */
    words: string[];
    /**
     * A player's character; null before joining and after leaving.
     */
    you: CreatureView | null;
  }
  /**
   * A character or a monster.
   */
  export interface CreatureView {
    /**
     * Whether it has any health.
     */
    alive: boolean;
    /**
     * What an attack must reach now, with its gear and its guard.
     */
    armor: number;
    /**
     * What it has stashed. Under `you`, and for a GM.
     */
    backpack?: ObjectView[] | null;
    /**
     * What is in its hands and on its body, the longest held first.
     */
    equipped: ObjectView[];
    /**
     * Whether a monster attacks characters.
     */
    hostile?: boolean | null;
    /**
     * Its health.
     */
    hp: number;
    /**
     * Its id. A character's is its actor's.
     */
    id: string;
    /**
     * Its full health.
     */
    max_hp: number;
    /**
     * Its name.
     */
    name: string;
  }
  /**
   * An object.
   */
  export interface ObjectView {
    /**
     * Whether it cannot be taken.
     */
    fixed: boolean;
    /**
     * How many hands it takes; 0 for armor.
     */
    hands: number;
    /**
     * Its id.
     */
    id: string;
    /**
     * What it does.
     */
    kind: "melee" | "ranged" | "shield" | "armor" | "potion" | "wand" | "thing";
    /**
     * Its name.
     */
    name: string;
    /**
     * In how many turns a wand is ready, while it recharges. For its bearer and a GM.
     */
    ready_in?: number | null;
    /**
     * The uses left, unless it works for ever. For its bearer and a GM.
     */
    uses?: number | null;
  }
  /**
   * A room and what is in it, in order of arrival.
   */
  export interface RoomView {
    /**
     * How many objects the floor holds.
     */
    capacity: number;
    /**
     * The living characters, the viewer's own among them.
     */
    characters: CreatureView[];
    /**
     * The dead who still have something on them.
     */
    corpses: CorpseView[];
    /**
     * How it looks from within.
     */
    description: string;
    /**
     * The ways out.
     */
    exits: {
      down?: ExitView;
      east?: ExitView;
      north?: ExitView;
      northeast?: ExitView;
      northwest?: ExitView;
      south?: ExitView;
      southeast?: ExitView;
      southwest?: ExitView;
      up?: ExitView;
      west?: ExitView;
    };
    /**
     * Its id.
     */
    id: string;
    /**
     * The living monsters.
     */
    monsters: CreatureView[];
    /**
     * Its name.
     */
    name: string;
    /**
     * What is on the floor.
     */
    objects: ObjectView[];
  }
  /**
   * What is left of a character or a monster.
   */
  export interface CorpseView {
    /**
     * Its id.
     */
    id: string;
    /**
     * The name that it had in life.
     */
    name: string;
    /**
     * What there is to loot.
     */
    objects: ObjectView[];
  }
  /**
   * A way out of a room.
   */
  export interface ExitView {
    /**
     * The door across it, if any.
     */
    door: DoorView | null;
    /**
     * The name of the next room; null to a player while a door is closed.
     */
    name: string | null;
    /**
     * The id of the next room. For a GM and a spectator.
     */
    to?: string | null;
  }
  /**
   * A door.
   */
  export interface DoorView {
    /**
     * Its id.
     */
    id: string;
    /**
     * Its name.
     */
    name: string;
    /**
     * Whether it is open.
     */
    open: boolean;
  }
}
