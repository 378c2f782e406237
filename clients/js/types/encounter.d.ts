// Generated from schemas/encounter by `npm run types`. Do not edit.

export type Command = commands.Command;

export namespace commands {
  export type Command =
    | AddCombatant
    | UpdateCombatant
    | RemoveCombatant
    | ToggleSide
    | SetSide
    | SetEdition
    | RollInitiative
    | NextTurn
    | MoveCombatant
    | Attack1
    | Damage
    | Heal
    | GrantTempHp
    | ClearTempHp
    | AddCondition
    | RemoveCondition
    | EndConcentration
    | DeathSave
    | Stabilize
    | Revive
    | Undo
    | Redo
    | EndEncounter
    | NextEncounter
    | SaveMonster
    | AdvanceClock;
  /**
   * A type of damage.
   */
  export type DamageType =
    | "acid"
    | "bludgeoning"
    | "cold"
    | "fire"
    | "force"
    | "lightning"
    | "necrotic"
    | "piercing"
    | "poison"
    | "psychic"
    | "radiant"
    | "slashing"
    | "thunder";
  /**
   * A whole number, or dice such as `2d6+1d4+3`, up to 1000d1000.
   */
  export type Roll = number | string;
  /**
   * A challenge rating: 0, 1/8, 1/4, 1/2 or 1 to 30. Send it as people type it. It always comes back as a string such as "1/2" or "5".
   */
  export type ChallengeRating = string | number;
  /**
   * A side of the fight. It affects difficulty only.
   */
  export type Side = "party" | "enemy";

  /**
   * Adds a combatant, or `count` of them. For a GM. Refusals: `already_exists`, `game_full`,
   * `no_such_monster`.
   */
  export interface AddCombatant {
    /**
     * Its armor class.
     */
    ac?: number | null;
    /**
     * Its attacks.
     *
     * @maxItems 20
     */
    attacks?: Attack[] | null;
    /**
     * Written by the server into the log, and never sent: what the bestiary had for `monster`.
     */
    bestiary?: BestiaryReading | null;
    /**
     * How many to add.
     */
    count?: number;
    /**
     * Its challenge rating, which gives its XP.
     */
    cr?: ChallengeRating | null;
    /**
     * Whether only the GM knows of it.
     */
    hidden?: boolean;
    /**
     * Each copy of `monster` rolls its hit dice, for at least 1, unless `max_hp` is given.
     */
    hp_roll?: boolean;
    /**
     * What commands will call it; made up unless given. Give a PC its player's actor. With
     * `count`, each id is this one with a suffix.
     */
    id?: string | null;
    /**
     * The types that it takes none of.
     */
    immunities?: DamageType[] | null;
    /**
     * Its place in the order, highest first, with up to two decimals.
     */
    initiative?: number | string | null;
    /**
     * Breaks ties of initiative.
     */
    initiative_bonus?: number | null;
    /**
     * Its character level. On the party side it adds to the budget.
     */
    level?: number | null;
    /**
     * Its hit point maximum, at which it starts.
     */
    max_hp?: number | null;
    /**
     * A saved monster or a bestiary entry, whose stat block fills in what is not given.
     */
    monster?: string | null;
    /**
     * What people call it. `add_combatant` needs this or `monster`. A name that is in use gets a number.
     */
    name?: string | null;
    /**
     * Whether it is a player character.
     */
    pc?: boolean;
    /**
     * The types of damage that it takes half of.
     */
    resistances?: DamageType[] | null;
    /**
     * What it adds to each saving throw.
     */
    saves?: {
      cha?: number;
      con?: number;
      dex?: number;
      int?: number;
      str?: number;
      wis?: number;
    } | null;
    /**
     * Its side. Unless given, a PC counts as `party` and anyone else as `enemy`.
     */
    side?: Side | null;
    type: "add_combatant";
    /**
     * The types that it takes twice.
     */
    vulnerabilities?: DamageType[] | null;
    /**
     * Overrides the XP of its CR. It counts for nothing without a CR.
     */
    xp?: number | null;
  }
  /**
   * One of a creature's attacks.
   */
  export interface Attack {
    /**
     * What it adds to the d20.
     */
    bonus: number;
    /**
     * What a hit deals. It may be empty.
     *
     * @maxItems 5
     */
    damage?: DamagePart[];
    /**
     * What `attack` takes.
     */
    name: string;
  }
  /**
   * The part of an attack's damage that is of one type.
   */
  export interface DamagePart {
    /**
     * How much.
     */
    dice: number | string;
    /**
     * Its type. Without one, no defence applies.
     */
    type?: DamageType | null;
  }
  /**
   * What the bestiary had under a name.
   */
  export interface BestiaryReading {
    /**
     * The creature, if there was one.
     */
    entry?: BestiaryEntry | null;
    /**
     * Otherwise, the names nearest to the one given.
     */
    nearest: string[];
  }
  /**
   * A creature of the bestiary.
   */
  export interface BestiaryEntry {
    /**
     * Its armor class.
     */
    ac: number;
    /**
     * Its attacks.
     */
    attacks?: Attack[];
    /**
     * The conditions that it is immune to.
     */
    condition_immunities?: string[];
    /**
     * Its challenge rating.
     */
    cr: string | number;
    /**
     * The 2014 names that it replaces, which `monster` also takes.
     */
    formerly?: string[];
    /**
     * What `hp_roll` rolls.
     */
    hit_dice?: Roll | null;
    /**
     * The types that it takes none of.
     */
    immunities?: DamageType[];
    /**
     * What it adds to a roll for initiative.
     */
    initiative_bonus: number;
    /**
     * Its average hit points.
     */
    max_hp: number;
    /**
     * What `monster` takes.
     */
    name: string;
    /**
     * The types of damage that it takes half of.
     */
    resistances?: DamageType[];
    /**
     * What it adds to each saving throw.
     */
    saves?: {
      cha?: number;
      con?: number;
      dex?: number;
      int?: number;
      str?: number;
      wis?: number;
    };
    /**
     * From `tiny` to `gargantuan`.
     */
    size: string;
    /**
     * Its speeds, in feet.
     */
    speed?: {
      burrow?: number;
      climb?: number;
      fly?: number;
      swim?: number;
      walk?: number;
    };
    /**
     * Such as `dragon`.
     */
    type: string;
    /**
     * The types that it takes twice.
     */
    vulnerabilities?: DamageType[];
    /**
     * The XP that the SRD prints for it.
     */
    xp: number;
  }
  /**
   * Changes, hides or reveals a combatant. For a GM, or a player who changes their own
   * `initiative`. Refusals: `no_such_combatant`, `game_full`.
   */
  export interface UpdateCombatant {
    /**
     * Its armor class.
     */
    ac?: number | null;
    /**
     * Its attacks, in place of those it had.
     *
     * @maxItems 20
     */
    attacks?: Attack[] | null;
    /**
     * Written by the server into the log, and never sent: what the bestiary had for `monster`.
     */
    bestiary?: BestiaryReading | null;
    /**
     * The id of the combatant to change.
     */
    combatant: string;
    /**
     * Its challenge rating.
     */
    cr?: ChallengeRating | null;
    /**
     * Whether only the GM knows of it. `null` is false.
     */
    hidden?: boolean | null;
    /**
     * The types that it takes none of, in place of those it had.
     */
    immunities?: DamageType[] | null;
    /**
     * Its place in the order, with up to two decimals. A player may change their own.
     */
    initiative?: number | string | null;
    /**
     * Breaks ties of initiative.
     */
    initiative_bonus?: number | null;
    /**
     * Its character level.
     */
    level?: number | null;
    /**
     * Its hit point maximum. Lowering it caps `hp`. Raising it heals only a combatant that was
     * never hurt or lowered.
     */
    max_hp?: number | null;
    /**
     * A saved monster or a bestiary entry, whose stat block fills in what is not given.
     */
    monster?: string | null;
    /**
     * Its new name, taken as it is. A name cannot be cleared.
     */
    name?: string;
    /**
     * Whether it is a player character. `null` is false.
     */
    pc?: boolean | null;
    /**
     * The types of damage that it takes half of, in place of those it had.
     */
    resistances?: DamageType[] | null;
    /**
     * What it adds to each saving throw, in place of those it had.
     */
    saves?: {
      cha?: number;
      con?: number;
      dex?: number;
      int?: number;
      str?: number;
      wis?: number;
    } | null;
    /**
     * Its side. `null` goes back to the default.
     */
    side?: Side | null;
    type: "update_combatant";
    /**
     * The types that it takes twice, in place of those it had.
     */
    vulnerabilities?: DamageType[] | null;
    /**
     * Overrides the XP of its CR.
     */
    xp?: number | null;
  }
  /**
   * Takes a combatant out. For a GM. Refusals: `no_such_combatant`, `game_full`.
   */
  export interface RemoveCombatant {
    /**
     * Its id.
     */
    combatant: string;
    type: "remove_combatant";
  }
  /**
   * Moves a combatant to the other side. For a GM. Refusal: `no_such_combatant`.
   */
  export interface ToggleSide {
    /**
     * Its id.
     */
    combatant: string;
    type: "toggle_side";
  }
  /**
   * Puts a combatant on a side. For a GM. Refusal: `no_such_combatant`.
   */
  export interface SetSide {
    /**
     * Its id.
     */
    combatant: string;
    /**
     * A side of the fight. It affects difficulty only.
     */
    side: "party" | "enemy";
    type: "set_side";
  }
  /**
   * Chooses the rules that rate the difficulty. For a GM.
   */
  export interface SetEdition {
    /**
     * The rules to use.
     */
    edition: "2024" | "2014";
    type: "set_edition";
  }
  /**
   * Rolls a d20 and adds the bonus for everyone who has no initiative. For a GM.
   */
  export interface RollInitiative {
    type: "roll_initiative";
  }
  /**
   * Starts the next turn. For a GM, or the player who is up. Refusals: `nobody_to_act`,
   * `not_your_turn`.
   */
  export interface NextTurn {
    type: "next_turn";
  }
  /**
   * Puts a combatant just ahead of another of the same initiative. For a GM. Refusals:
   * `no_such_combatant`, `not_tied`.
   */
  export interface MoveCombatant {
    /**
     * The id of the one that it is to go before.
     */
    before: string;
    /**
     * Its id.
     */
    combatant: string;
    type: "move_combatant";
  }
  /**
   * Makes one of a combatant's attacks, and deals the damage of a hit. For a GM. Refusals:
   * `no_such_combatant`, `no_such_attack`, `no_ac`.
   */
  export interface Attack1 {
    /**
     * Rolls two d20s and takes the higher. It cancels `disadvantage`.
     */
    advantage?: boolean;
    /**
     * The name of one of the attacker's `attacks`, in any case.
     */
    attack: string;
    /**
     * The id of the attacker.
     */
    combatant: string;
    /**
     * Rolls two d20s and takes the lower. It cancels `advantage`.
     */
    disadvantage?: boolean;
    /**
     * The d20 that counts, if it was rolled at the table.
     */
    roll?: number | null;
    /**
     * The id of its target.
     */
    target: string;
    type: "attack";
  }
  /**
   * Deals damage. For a GM, or a player to their own combatant. Refusal: `no_such_combatant`.
   */
  export interface Damage {
    /**
     * A whole number, or dice such as `2d6+1d4+3`, up to 1000d1000.
     */
    amount: number | string;
    /**
     * The ids of the targets.
     *
     * @minItems 1
     * @maxItems 1000
     */
    combatants: string[];
    /**
     * Whether a PC at 0 hit points fails two death saves, not one.
     */
    critical?: boolean;
    /**
     * Applies each target's own defences, once even if a list names it too.
     */
    damage_type?: DamageType | null;
    /**
     * The targets that take half, as after a save.
     */
    half?: string[];
    /**
     * The targets that then take half of that.
     */
    resistant?: string[];
    /**
     * A saving throw for each target to roll.
     */
    save?: SavingThrow | null;
    type: "damage";
    /**
     * The targets that then take twice that.
     */
    vulnerable?: string[];
  }
  /**
   * A saving throw against damage.
   */
  export interface SavingThrow {
    /**
     * Which of the target's `saves` is added to the d20. One that it lacks adds nothing.
     */
    ability: "str" | "dex" | "con" | "int" | "wis" | "cha";
    /**
     * What the total must reach.
     */
    dc: number;
    /**
     * Whether one who reaches it takes half, the default, or none.
     */
    half?: boolean | null;
  }
  /**
   * Heals up to the maximum. For a GM, or a player's own. Refusal: `no_such_combatant`.
   */
  export interface Heal {
    /**
     * A whole number, or dice such as `2d6+1d4+3`, up to 1000d1000.
     */
    amount: number | string;
    /**
     * The ids of the targets.
     *
     * @minItems 1
     * @maxItems 1000
     */
    combatants: string[];
    type: "heal";
  }
  /**
   * Gives temporary hit points, of which the higher value is kept. For a GM, or a player's own.
   * Refusal: `no_such_combatant`.
   */
  export interface GrantTempHp {
    /**
     * A whole number, or dice such as `2d6+1d4+3`, up to 1000d1000.
     */
    amount: number | string;
    /**
     * Its id.
     */
    combatant: string;
    type: "grant_temp_hp";
  }
  /**
   * Takes away temporary hit points. For a GM, or a player's own. Refusal: `no_such_combatant`.
   */
  export interface ClearTempHp {
    /**
     * Its id.
     */
    combatant: string;
    type: "clear_temp_hp";
  }
  /**
   * Puts a condition on a combatant. For a GM, or a player's own. Refusals:
   * `no_such_combatant`, `cannot_concentrate`, `game_full`.
   */
  export interface AddCondition {
    /**
     * The id of whoever gets it.
     */
    combatant: string;
    /**
     * The id of the caster with whose concentration it ends.
     */
    concentration_of?: string | null;
    /**
     * Its name: any text. Case, accents, apostrophes and hyphens do not tell two conditions
     * apart. `exhaustion` adds a level each time.
     */
    condition: string;
    type: "add_condition";
    /**
     * When it ends by itself.
     */
    until?: Until | null;
  }
  /**
   * An edge of a turn to come.
   */
  export interface Until {
    /**
     * Which end of the turn.
     */
    edge: "start" | "end";
    /**
     * Which of its turns to start from now: 1 is the next.
     */
    rounds?: number;
    /**
     * The id of the combatant whose turns count.
     */
    turn_of: string;
  }
  /**
   * Ends a combatant's conditions of one name, or one level of its exhaustion. For a GM, or a
   * player's own. Refusal: `no_such_combatant`.
   */
  export interface RemoveCondition {
    /**
     * Its id.
     */
    combatant: string;
    /**
     * The name, in any case.
     */
    condition: string;
    type: "remove_condition";
  }
  /**
   * Ends every condition that a caster's concentration holds. For a GM, or a player's own.
   * Refusal: `no_such_combatant`.
   */
  export interface EndConcentration {
    /**
     * Its id.
     */
    combatant: string;
    type: "end_concentration";
  }
  /**
   * Makes a death save. For a GM, or a player's own. Refusals: `no_such_combatant`, `not_dying`.
   */
  export interface DeathSave {
    /**
     * Its id.
     */
    combatant: string;
    /**
     * The d20, if it was rolled at the table.
     */
    roll?: number | null;
    type: "death_save";
  }
  /**
   * Makes a dying PC stable. For a GM, or a player's own. Refusals: `no_such_combatant`,
   * `not_dying`.
   */
  export interface Stabilize {
    /**
     * Its id.
     */
    combatant: string;
    type: "stabilize";
  }
  /**
   * Brings a dead combatant back, with one level of exhaustion less. For a GM. Refusals:
   * `no_such_combatant`, `not_dead`.
   */
  export interface Revive {
    /**
     * Its id.
     */
    combatant: string;
    /**
     * The hit points that it comes back with, up to its maximum.
     */
    hp?: number;
    type: "revive";
  }
  /**
   * Takes back the last command, up to 100 deep. For a GM. Refusal: `nothing_to_undo`.
   */
  export interface Undo {
    type: "undo";
  }
  /**
   * Takes back the last undo. For a GM. Refusal: `nothing_to_redo`.
   */
  export interface Redo {
    type: "redo";
  }
  /**
   * Ends the encounter, and counts its XP. For a GM.
   */
  export interface EndEncounter {
    type: "end_encounter";
  }
  /**
   * Starts another encounter, with the PCs and the party side. For a GM. Refusal: `running`.
   */
  export interface NextEncounter {
    type: "next_encounter";
  }
  /**
   * Keeps a stat block in the game for `monster` to find, in place of any of the same name. For
   * a GM. Refusal: `game_full`.
   */
  export interface SaveMonster {
    /**
     * Its armor class.
     */
    ac?: number | null;
    /**
     * Its attacks.
     *
     * @maxItems 20
     */
    attacks?: Attack[];
    /**
     * The conditions that it is immune to. They are kept, and no rule reads them.
     *
     * @maxItems 20
     */
    condition_immunities?: string[];
    /**
     * Its challenge rating.
     */
    cr?: ChallengeRating | null;
    /**
     * Other names that `monster` takes, where no monster has them as its own.
     *
     * @maxItems 20
     */
    formerly?: string[];
    /**
     * What `hp_roll` rolls.
     */
    hit_dice?: Roll | null;
    /**
     * The types that it takes none of.
     */
    immunities?: DamageType[];
    /**
     * What it adds to a roll for initiative.
     */
    initiative_bonus?: number | null;
    /**
     * Its hit points; the average of `hit_dice` unless given.
     */
    max_hp?: number | null;
    /**
     * What `monster` takes.
     */
    name: string;
    /**
     * The types of damage that it takes half of.
     */
    resistances?: DamageType[];
    /**
     * What it adds to each saving throw.
     */
    saves?: {
      cha?: number;
      con?: number;
      dex?: number;
      int?: number;
      str?: number;
      wis?: number;
    };
    /**
     * Such as `large`. It is kept, and no rule reads it.
     */
    size?: string | null;
    /**
     * Its speeds in feet. They are kept, and no rule reads them.
     */
    speed?: {
      burrow?: number;
      climb?: number;
      fly?: number;
      swim?: number;
      walk?: number;
    };
    type: "save_monster";
    /**
     * The types that it takes twice.
     */
    vulnerabilities?: DamageType[];
    /**
     * Overrides the XP of its CR.
     */
    xp?: number | null;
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
   * A type of damage.
   */
  export type DamageType =
    | "acid"
    | "bludgeoning"
    | "cold"
    | "fire"
    | "force"
    | "lightning"
    | "necrotic"
    | "piercing"
    | "poison"
    | "psychic"
    | "radiant"
    | "slashing"
    | "thunder";
  /**
   * A challenge rating: 0, 1/8, 1/4, 1/2 or 1 to 30. Send it as people type it. It always comes back as a string such as "1/2" or "5".
   */
  export type ChallengeRating = string | number;
  /**
   * A side of the fight. It affects difficulty only.
   */
  export type Side = "party" | "enemy";
  /**
   * A degree of difficulty. 2024 has `low`, `moderate` and `high`; 2014 has `easy`, `medium`,
   * `hard` and `deadly`. Below them all is `trivial`.
   */
  export type Tier = "trivial" | "low" | "moderate" | "high" | "easy" | "medium" | "hard" | "deadly";
  /**
   * A whole number, or dice such as `2d6+1d4+3`, up to 1000d1000.
   */
  export type Roll = number | string;

  /**
   * The `state` of an encounter.
   */
  export interface State {
    /**
     * The id of whoever is up; null before the first turn. For players and spectators, it and
     * `round` wait on the last one in sight while a hidden combatant is up.
     */
    active: string | null;
    /**
     * By initiative, highest first, then bonus, then order of adding, unless the GM has ordered a
     * tie. Those with no initiative come last. Only a GM gets the hidden ones.
     */
    combatants: Combatant[];
    /**
     * How hard the encounter is. Only a GM gets it.
     */
    difficulty?: Breakdown | null;
    /**
     * The rules that rate the difficulty.
     */
    edition: "2024" | "2014";
    /**
     * Which of the game's encounters this is, from 1.
     */
    encounter: number;
    /**
     * The stat blocks that `save_monster` has kept, if any. Only a GM gets them.
     */
    monsters?: StatBlock[];
    /**
     * The round being fought; 0 before the first turn.
     */
    round: number;
    /**
     * How the encounter stands.
     */
    status: "running" | "ended";
  }
  /**
   * A combatant. Of a non-PC, players and spectators get no number but `initiative`: the other
   * fields are left out.
   */
  export interface Combatant {
    /**
     * Its armor class.
     */
    ac?: number | null;
    /**
     * Its attacks; left out if it has none.
     */
    attacks?: Attack[];
    /**
     * The conditions that it is under.
     */
    conditions: Condition[];
    /**
     * Its challenge rating.
     */
    cr?: ChallengeRating | null;
    death_saves?: DeathSaves;
    /**
     * The side that it counts on: `side`, else `party` for a PC and `enemy` for anyone else.
     */
    effective_side: "party" | "enemy";
    /**
     * How it is doing.
     */
    health: "healthy" | "bloodied" | "down" | "stable" | "dead";
    /**
     * Whether only the GM knows of it.
     */
    hidden: boolean;
    /**
     * Its hit points; null without `max_hp`.
     */
    hp?: number | null;
    /**
     * What commands call it. A player whose actor this is plays it.
     */
    id: string;
    /**
     * The types that it takes none of; left out if there are none.
     */
    immunities?: DamageType[];
    /**
     * Its place in the order, highest first. A view has its decimals; an event rounds it down.
     */
    initiative: number | null;
    /**
     * Breaks ties of initiative; null counts as 0.
     */
    initiative_bonus?: number | null;
    /**
     * Only in an event, and only if there are any: the hundredths that `initiative` leaves out.
     */
    initiative_hundredths?: number | null;
    /**
     * Its character level. On the party side it adds to the budget.
     */
    level?: number | null;
    /**
     * Its hit point maximum.
     */
    max_hp?: number | null;
    /**
     * What people call it.
     */
    name: string;
    /**
     * Whether it is a player character.
     */
    pc: boolean;
    /**
     * The types of damage that it takes half of; left out if there are none.
     */
    resistances?: DamageType[];
    /**
     * What it adds to each saving throw; left out if it has none.
     */
    saves?: {
      cha?: number;
      con?: number;
      dex?: number;
      int?: number;
      str?: number;
      wis?: number;
    };
    /**
     * The side that someone set; null until then.
     */
    side: Side | null;
    /**
     * Its temporary hit points.
     */
    temp_hp?: number;
    /**
     * Only on a combatant that was added hidden and has not been revealed or renamed.
     */
    unnumbered?: Unnumbered | null;
    /**
     * The types that it takes twice; left out if there are none.
     */
    vulnerabilities?: DamageType[];
    /**
     * The XP that overrides its CR's; null unless one was given.
     */
    xp?: number | null;
  }
  /**
   * One of a creature's attacks.
   */
  export interface Attack {
    /**
     * What it adds to the d20.
     */
    bonus: number;
    /**
     * What a hit deals. It may be empty.
     *
     * @maxItems 5
     */
    damage: DamagePart[];
    /**
     * What `attack` takes.
     */
    name: string;
  }
  /**
   * The part of an attack's damage that is of one type.
   */
  export interface DamagePart {
    /**
     * How much.
     */
    dice: number | string;
    /**
     * Its type. Without one, no defence applies.
     */
    type?: DamageType | null;
  }
  /**
   * A condition that a combatant is under.
   */
  export interface Condition {
    /**
     * The id of the caster whose concentration holds it.
     */
    concentration_of: string | null;
    /**
     * Only on exhaustion: its levels from this source. Those of all sources add up.
     */
    level?: number | null;
    /**
     * What it is called, such as `blinded`.
     */
    name: string;
    /**
     * For a GM: it names a hidden or removed combatant, so players get it with neither `until`
     * nor `concentration_of` set.
     */
    secret?: boolean;
    /**
     * When it ends by itself.
     */
    until: Timer | null;
  }
  /**
   * The turn at which a condition ends.
   */
  export interface Timer {
    /**
     * Which end of the turn.
     */
    edge: "start" | "end";
    /**
     * How many of those turns have yet to start. 0: it ends with the turn that is under way.
     */
    rounds: number;
    /**
     * The id of the combatant whose turns count.
     */
    turn_of: string;
    /**
     * For a GM, once that combatant has been removed: the place whose turns count instead.
     */
    vacancy?: Vacancy | null;
  }
  /**
   * Where a removed combatant stood.
   */
  export interface Vacancy {
    /**
     * What it was called.
     */
    name: string;
    place: PlaceInOrder;
    /**
     * The round in which the order next gets there.
     */
    round: number;
  }
  /**
   * Its place.
   */
  export interface PlaceInOrder {
    /**
     * Which to be added its combatant was, from 1. No two places share it.
     */
    arrival: number;
    /**
     * The highest goes first, and null last.
     */
    initiative: number | string | null;
    tie_break: TieBreak;
  }
  /**
   * What orders those of one initiative.
   */
  export interface TieBreak {
    /**
     * Then the lowest.
     */
    arrival: number;
    /**
     * The highest goes first.
     */
    bonus: number;
    /**
     * Then the highest: how many it was put ahead of, among those who share the other two.
     */
    lead: number;
  }
  /**
   * Its death saves, which count while a PC is at 0 hit points.
   */
  export interface DeathSaves {
    /**
     * The third kills it.
     */
    failures: number;
    /**
     * The third makes it stable, and clears both counts.
     */
    successes: number;
  }
  /**
   * How a hidden combatant was named. It gets a number, if it needs one, when it is revealed.
   */
  export interface Unnumbered {
    /**
     * The name that it was added under.
     */
    name: string;
    /**
     * Its place among the hidden of that name: 1 is the letter A.
     */
    place: number;
  }
  /**
   * How hard an encounter is, and why. Hidden and downed combatants count.
   */
  export interface Breakdown {
    /**
     * `net_xp` times `multiplier`, rounded down.
     */
    adjusted_xp: number;
    /**
     * The XP of the party-side combatants that have a CR.
     */
    allied_xp: number;
    /**
     * The party's XP budget for each of the edition's tiers.
     */
    budget: {
      deadly?: number;
      easy?: number;
      hard?: number;
      high?: number;
      low?: number;
      medium?: number;
      moderate?: number;
      trivial?: number;
    };
    /**
     * The rules that rated it.
     */
    edition: "2024" | "2014";
    /**
     * Everyone on the enemy side, in the encounter's order.
     */
    enemy: DifficultyRow[];
    /**
     * The XP of the enemies that have a CR.
     */
    enemy_xp: number;
    /**
     * The sentence to show above the two columns.
     */
    explanation: string;
    /**
     * The lowest budget that `adjusted_xp` does not exceed. Null above them all, or with no `tier`.
     */
    fits: Tier | null;
    /**
     * From 0.5 to 5 in 2014, by the numbers of enemies and of party members. Always 1 in 2024.
     */
    multiplier: number;
    /**
     * `enemy_xp` less `allied_xp`, never below 0.
     */
    net_xp: number;
    /**
     * Everyone on the party side, in the encounter's order.
     */
    party: DifficultyRow[];
    /**
     * The highest budget that `adjusted_xp` reaches, else `trivial`. Null, shown as a dash, when
     * nobody on the party side has a level.
     */
    tier: Tier | null;
    /**
     * Whether to show the indicator: some PC has a level and some combatant has a CR.
     */
    visible: boolean;
  }
  /**
   * One combatant's part in the difficulty.
   */
  export interface DifficultyRow {
    /**
     * Its challenge rating.
     */
    cr: ChallengeRating | null;
    /**
     * The combatant's id.
     */
    id: string;
    /**
     * Its level, which counts only on the party side.
     */
    level: number | null;
    /**
     * Its name.
     */
    name: string;
    /**
     * What it adds to the total: negative for an ally, 0 without a CR.
     */
    xp: number;
  }
  /**
   * A creature in the shape of a bestiary entry, less its `type`. All but `name` may be left out.
   */
  export interface StatBlock {
    /**
     * Its armor class.
     */
    ac?: number | null;
    /**
     * Its attacks.
     *
     * @maxItems 20
     */
    attacks?: Attack[];
    /**
     * The conditions that it is immune to. They are kept, and no rule reads them.
     *
     * @maxItems 20
     */
    condition_immunities?: string[];
    /**
     * Its challenge rating.
     */
    cr?: ChallengeRating | null;
    /**
     * Other names that `monster` takes, where no monster has them as its own.
     *
     * @maxItems 20
     */
    formerly?: string[];
    /**
     * What `hp_roll` rolls.
     */
    hit_dice?: Roll | null;
    /**
     * The types that it takes none of.
     */
    immunities?: DamageType[];
    /**
     * What it adds to a roll for initiative.
     */
    initiative_bonus?: number | null;
    /**
     * Its hit points; the average of `hit_dice` unless given.
     */
    max_hp?: number | null;
    /**
     * What `monster` takes.
     */
    name: string;
    /**
     * The types of damage that it takes half of.
     */
    resistances?: DamageType[];
    /**
     * What it adds to each saving throw.
     */
    saves?: {
      cha?: number;
      con?: number;
      dex?: number;
      int?: number;
      str?: number;
      wis?: number;
    };
    /**
     * Such as `large`. It is kept, and no rule reads it.
     */
    size?: string | null;
    /**
     * Its speeds in feet. They are kept, and no rule reads them.
     */
    speed?: {
      burrow?: number;
      climb?: number;
      fly?: number;
      swim?: number;
      walk?: number;
    };
    /**
     * The types that it takes twice.
     */
    vulnerabilities?: DamageType[];
    /**
     * Overrides the XP of its CR.
     */
    xp?: number | null;
  }
}
