// Generated from schemas/chores by `npm run types`. Do not edit.

export type Command = commands.Command;

export namespace commands {
  export type Command =
    | AddHero
    | Grant
    | Equip
    | Rest
    | SavePower
    | RemovePower
    | StartFight
    | Tackle
    | Defend
    | RunAway
    | UseItem
    | CastPower
    | DrinkPotion
    | Pause
    | Resume
    | UpdateHero
    | RemoveHero
    | TakeBack
    | Spend
    | RedeemPower
    | SaveRoutine
    | RemoveRoutine
    | Approve
    | Reject
    | ReopenChore
    | CancelFight
    | AdvanceClock;

  /**
   * Adds a hero to the household. For a GM.
   */
  export interface AddHero {
    /**
     * Ability points, which unlock Powers. 0 unless given.
     */
    ap?: number | null;
    /**
     * Decides the weapon icon, the MP discount and how well the hero defends. Any name will do.
     */
    class?: string | null;
    /**
     * Up to two unlocked items.
     *
     * @maxItems 2
     */
    hands?: string[] | null;
    /**
     * At most `max_hp`, and that unless given.
     */
    hp?: number | null;
    /**
     * The `actor` of this hero's commands and tokens.
     */
    id: string;
    /**
     * The unlocked equipment. Left out, everything is unlocked.
     *
     * @maxItems 1000
     */
    items?: string[] | null;
    /**
     * 100 unless given.
     */
    max_hp?: number | null;
    /**
     * 100 unless given.
     */
    max_mp?: number | null;
    /**
     * At most `max_mp`, and that unless given.
     */
    mp?: number | null;
    /**
     * What the hero is called.
     */
    name: string;
    /**
     * Potions and other goods. Rows of one name merge.
     *
     * @maxItems 1000
     */
    pack?: NewGoods[] | null;
    /**
     * The ids or names of Powers that are unlocked whatever the hero's AP.
     *
     * @maxItems 1000
     */
    powers?: string[] | null;
    type: "add_hero";
  }
  /**
   * Something to put in a pack, or to take out.
   */
  export interface NewGoods {
    /**
     * A potion's name, or anything else's.
     */
    name: string;
    /**
     * How many. None or 0 counts as 1.
     */
    qty?: number | null;
    /**
     * Another name for `qty`.
     */
    quantity?: number | null;
  }
  /**
   * Adds to what a hero has. For a GM.
   */
  export interface Grant {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * Ability points.
     */
    ap?: number | null;
    /**
     * Gold.
     */
    gp?: number | null;
    /**
     * Equipment.
     *
     * @maxItems 1000
     */
    items?: string[] | null;
    /**
     * Potions and other goods.
     *
     * @maxItems 1000
     */
    pack?: NewGoods[] | null;
    /**
     * The ids or names of Powers.
     *
     * @maxItems 1000
     */
    powers?: string[] | null;
    type: "grant";
    /**
     * Experience.
     */
    xp?: number | null;
  }
  /**
   * Sets what a hero holds. For a GM.
   */
  export interface Equip {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * Up to two of the hero's unlocked items.
     *
     * @maxItems 2
     */
    hands: string[];
    type: "equip";
  }
  /**
   * Refills a hero's HP and MP, outside a fight. For a GM.
   */
  export interface Rest {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    type: "rest";
  }
  /**
   * Adds a Power to the Compendium, or replaces the one with its id. For a GM.
   */
  export interface SavePower {
    /**
     * The AP at which it unlocks. 0 unless given.
     */
    ap?: number | null;
    /**
     * An effect's id. `none`, a blank or any other word gives no effect. Left out, the Power has
     * the effect of the preset with the same name.
     */
    battle_effect?: string | null;
    /**
     * Its id in the Compendium.
     */
    id: string;
    /**
     * Its price, before the class discount.
     */
    mp: number;
    /**
     * What it is called.
     */
    name: string;
    /**
     * Only an in-game Power can be cast in a fight.
     */
    scope: "in-game" | "real-life";
    type: "save_power";
  }
  /**
   * Takes a Power out of the Compendium, and from those who were granted it. Fights that have
   * begun keep it. For a GM.
   */
  export interface RemovePower {
    /**
     * The Power's id or name.
     */
    id: string;
    type: "remove_power";
  }
  /**
   * Begins a fight. A hero has one at a time.
   */
  export interface StartFight {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * Whether a player's chores wait for a GM's approval. False unless given.
     */
    approval?: boolean | null;
    beast?: NewBeast;
    /**
     * What must be done to win. Each has its own id. It must be given, unless `routine` is.
     *
     * @minItems 1
     * @maxItems 200
     */
    chores?: NewChore[];
    /**
     * The client's id for the quest that this fight belongs to. It changes no rule.
     */
    quest?: string | null;
    /**
     * For a GM only, and then 1 AP unless given. A fight that a player starts pays nothing.
     */
    reward?: NewReward | null;
    /**
     * The id of a routine, in place of `beast`, `chores`, `reward` and `approval`.
     */
    routine?: string | null;
    type: "start_fight";
  }
  /**
   * What the hero fights. It must be given, unless `routine` is.
   */
  export interface NewBeast {
    /**
     * The damage of a full strike. 10 unless given.
     */
    attack?: number | null;
    /**
     * The chance that running away works. 75 unless given.
     */
    escape_percent?: number | null;
    /**
     * 100 unless given, and raised to 1 for each chore if it is less.
     */
    hp?: number | null;
    /**
     * A full fuse: the time between strikes. 10 unless given.
     */
    minutes?: number | null;
    /**
     * What it is called.
     */
    name: string;
  }
  /**
   * A chore to set.
   */
  export interface NewChore {
    /**
     * Its id in this fight.
     */
    id: string;
    /**
     * What finishing it puts on the clock. 5 unless given.
     */
    minutes?: number | null;
    /**
     * What is to be done.
     */
    name: string;
  }
  /**
   * What doing every chore pays.
   */
  export interface NewReward {
    /**
     * Ability points. 0 unless given.
     */
    ap?: number | null;
    /**
     * Gold. 0 unless given.
     */
    gp?: number | null;
    /**
     * Experience. 0 unless given.
     */
    xp?: number | null;
  }
  /**
   * Finishes a chore, which hurts the beast, adds its minutes to the clock and starts the clock.
   * In a fight with `approval`, a player only claims it.
   */
  export interface Tackle {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * The id of an open chore.
     */
    chore: string;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "tackle";
  }
  /**
   * Takes the next strike now, softened, for a full fuse.
   */
  export interface Defend {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "defend";
  }
  /**
   * Tries to leave the fight. A failure costs a full strike.
   */
  export interface RunAway {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "run_away";
  }
  /**
   * Applies the effect of an unlocked item, held or not, for MP.
   */
  export interface UseItem {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * The chore to recall. Other effects ignore it.
     */
    chore?: string | null;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    /**
     * The item's name.
     */
    item: string;
    type: "use_item";
  }
  /**
   * Applies the effect of an unlocked in-game Power, for MP.
   */
  export interface CastPower {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * The chore to recall. Other effects ignore it.
     */
    chore?: string | null;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    /**
     * The Power's id or name.
     */
    power: string;
    type: "cast_power";
  }
  /**
   * Drinks one potion from the pack, in a fight.
   */
  export interface DrinkPotion {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    /**
     * The potion's id or name.
     */
    potion: string;
    type: "drink_potion";
  }
  /**
   * Stops a hero's clock, and holds a Time Stop. For a GM.
   */
  export interface Pause {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "pause";
  }
  /**
   * Starts a stopped clock.
   */
  export interface Resume {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "resume";
  }
  /**
   * Changes a hero's name, class or maximums, outside a fight. For a GM.
   */
  export interface UpdateHero {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * The hero's class. Null leaves the hero with none.
     */
    class?: string | null;
    /**
     * HP above it are lost. Raising it heals nothing.
     */
    max_hp?: number | null;
    /**
     * MP above it are lost. Raising it restores nothing.
     */
    max_mp?: number | null;
    /**
     * What the hero is called.
     */
    name?: string | null;
    type: "update_hero";
  }
  /**
   * Takes a hero out of the household, outside a fight. For a GM.
   */
  export interface RemoveHero {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    type: "remove_hero";
  }
  /**
   * Takes from what a hero has, as far as the hero has it. For a GM.
   */
  export interface TakeBack {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * Ability points.
     */
    ap?: number | null;
    /**
     * Gold.
     */
    gp?: number | null;
    /**
     * Equipment.
     *
     * @maxItems 1000
     */
    items?: string[] | null;
    /**
     * Potions and other goods.
     *
     * @maxItems 1000
     */
    pack?: NewGoods[] | null;
    /**
     * The ids or names of Powers.
     *
     * @maxItems 1000
     */
    powers?: string[] | null;
    type: "take_back";
    /**
     * Experience.
     */
    xp?: number | null;
  }
  /**
   * Takes GP from a hero for something real. For a GM.
   */
  export interface Spend {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * The price.
     */
    gp: number;
    /**
     * What it buys.
     */
    on: string;
    type: "spend";
  }
  /**
   * Spends the MP of an unlocked real-life Power, outside a fight.
   */
  export interface RedeemPower {
    /**
     * The hero. A player's own is implied.
     */
    actor?: string | null;
    /**
     * The Power's id or name.
     */
    power: string;
    type: "redeem_power";
  }
  /**
   * Keeps a fight for reuse, or replaces the routine with its id. For a GM.
   */
  export interface SaveRoutine {
    /**
     * Whether a player's chores wait for a GM's approval. False unless given.
     */
    approval?: boolean | null;
    beast: NewBeast1;
    /**
     * What must be done to win. Each has its own id.
     *
     * @minItems 1
     * @maxItems 200
     */
    chores: NewChore[];
    /**
     * Its id in the household.
     */
    id: string;
    /**
     * What it is called.
     */
    name: string;
    /**
     * What it pays, whoever starts it. 1 AP unless given.
     */
    reward?: NewReward | null;
    type: "save_routine";
  }
  /**
   * What the hero fights.
   */
  export interface NewBeast1 {
    /**
     * The damage of a full strike. 10 unless given.
     */
    attack?: number | null;
    /**
     * The chance that running away works. 75 unless given.
     */
    escape_percent?: number | null;
    /**
     * 100 unless given, and raised to 1 for each chore if it is less.
     */
    hp?: number | null;
    /**
     * A full fuse: the time between strikes. 10 unless given.
     */
    minutes?: number | null;
    /**
     * What it is called.
     */
    name: string;
  }
  /**
   * Forgets a routine. Fights that have begun go on. For a GM.
   */
  export interface RemoveRoutine {
    /**
     * The routine's id.
     */
    id: string;
    type: "remove_routine";
  }
  /**
   * Accepts a claimed chore, which hurts the beast. For a GM.
   */
  export interface Approve {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * The chore's id.
     */
    chore: string;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "approve";
  }
  /**
   * Opens a claimed chore again. For a GM.
   */
  export interface Reject {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * The chore's id.
     */
    chore: string;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "reject";
  }
  /**
   * Opens a done chore again, and gives the beast its damage back. For a GM.
   */
  export interface ReopenChore {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * The chore's id.
     */
    chore: string;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "reopen_chore";
  }
  /**
   * Ends a fight with no reward and no loss. For a GM.
   */
  export interface CancelFight {
    /**
     * The hero. It must be given.
     */
    actor?: string | null;
    /**
     * The fight that this is meant for. Once that one is over, the command is refused.
     */
    fight?: string | null;
    type: "cancel_fight";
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
   * What an item or a Power does in a fight.
   */
  export type Effect = "frost" | "time-stop" | "stun" | "recall" | "weaken" | "kindle" | "heal";

  /**
   * A household. Every viewer sees all of it.
   */
  export interface State {
    /**
     * Every Power as it stands now. A running fight keeps those that it began with.
     */
    compendium: Power[];
    /**
     * The seven effects that an item or a Power can have.
     */
    effects: EffectView[];
    /**
     * In the order in which they joined.
     */
    heroes: HeroView[];
    /**
     * The fights that are kept for reuse, in the order in which they were first saved.
     */
    routines: Routine[];
  }
  /**
   * An entry in the Compendium.
   */
  export interface Power {
    /**
     * The AP at which it unlocks.
     */
    ap: number;
    /**
     * The effect as the GM wrote it.
     */
    battle_effect: string | null;
    /**
     * What it does in a fight, once the scope, the presets and unknown words are allowed for.
     */
    effect: Effect | null;
    /**
     * Its id in the Compendium.
     */
    id: string;
    /**
     * Its price, before the class discount.
     */
    mp: number;
    /**
     * What it is called.
     */
    name: string;
    /**
     * Only an in-game Power can be cast in a fight.
     */
    scope: "in-game" | "real-life";
  }
  /**
   * Something that an item or a Power can do.
   */
  export interface EffectView {
    /**
     * What `battle_effect` takes.
     */
    id: "frost" | "time-stop" | "stun" | "recall" | "weaken" | "kindle" | "heal";
    /**
     * What it does, in words.
     */
    label: string;
    /**
     * Whether a fight allows it only once, whatever casts it.
     */
    once_per_fight: boolean;
  }
  /**
   * A hero, with the cards of every sheet.
   */
  export interface HeroView {
    /**
     * Ability points, which unlock Powers.
     */
    ap: number;
    /**
     * The six fight items, locked or not, then the containers, then other equipment.
     */
    bag: BagCard[];
    /**
     * The hero's class.
     */
    class: string | null;
    /**
     * The current fight, or the last.
     */
    fight: FightView | null;
    /**
     * Gold, which `spend` takes.
     */
    gp: number;
    /**
     * The names of up to two things in `bag`.
     */
    hands: string[];
    /**
     * Hit points.
     */
    hp: number;
    /**
     * The `actor` of this hero's commands.
     */
    id: string;
    /**
     * The most HP that the hero can have.
     */
    max_hp: number;
    /**
     * The most MP that the hero can have.
     */
    max_mp: number;
    /**
     * The five buttons of the fight menu, in order.
     */
    menu: MenuButton[];
    /**
     * Magic points, which pay for items and Powers.
     */
    mp: number;
    /**
     * What the hero is called.
     */
    name: string;
    /**
     * Potions and other goods.
     */
    pack: Goods[];
    /**
     * The potions in the pack, in name order.
     */
    potions: PotionCard[];
    /**
     * The unlocked in-game Powers that have an effect.
     */
    powers: PowerCard[];
    /**
     * The unlocked real-life Powers.
     */
    rewards: PowerCard[];
    /**
     * Every routine, and whether the hero can start it.
     */
    routines: RoutineCard[];
    /**
     * Experience.
     */
    xp: number;
  }
  /**
   * One thing in a hero's bag.
   */
  export interface BagCard {
    /**
     * The effect's label, or what a container holds. Null for ordinary equipment.
     */
    effect: string | null;
    /**
     * A name for the client's own icon.
     */
    icon: string;
    /**
     * The bill, after the class discount. 0 unless the role is `effect`.
     */
    mp: number;
    /**
     * What `use_item` takes.
     */
    name: string;
    /**
     * The `detail` that using it would be refused with, or null. Always null for a container.
     */
    reason: string | null;
    /**
     * What tapping it does.
     */
    role: "effect" | "potions" | "powers" | "none";
  }
  /**
   * One hero's fight with one beast.
   */
  export interface FightView {
    /**
     * True if a player's chores wait for a GM's approval, and left out if not.
     */
    approval?: boolean;
    beast: BeastView;
    /**
     * In the order in which they were set.
     */
    chores: ChoreView[];
    clock: ClockView;
    /**
     * Unique in the game.
     */
    id: string;
    /**
     * The routine that was started, if any.
     */
    routine?: string | null;
    /**
     * `running`, `won`, `lost`, `fled` or `cancelled`.
     */
    status: "running" | "won" | "lost" | "fled" | "ended" | "cancelled";
    /**
     * How many strikes the beast will miss.
     */
    stuns: number;
    /**
     * The once-per-fight effects that are spent.
     */
    used: Effect[];
  }
  /**
   * What the hero fights.
   */
  export interface BeastView {
    /**
     * The damage of a full strike.
     */
    attack: number;
    /**
     * The HP that it has left.
     */
    hp: number;
    /**
     * The HP that it began with.
     */
    max_hp: number;
    /**
     * What it is called.
     */
    name: string;
  }
  /**
   * A line of the checklist.
   */
  export interface ChoreView {
    /**
     * What `tackle` takes.
     */
    id: string;
    /**
     * What is to be done.
     */
    name: string;
    /**
     * Only an open chore can be tackled or recalled.
     */
    status: "open" | "done" | "recalled" | "claimed";
  }
  /**
   * The countdown to the next strike, as of the answer's `now`.
   */
  export interface ClockView {
    /**
     * What is left of a Time Stop.
     */
    frozen_ms: number;
    /**
     * The time to the next strike. It counts down once `frozen_ms` is used up.
     */
    left_ms: number;
    /**
     * False after a strike by the clock, in a pause, while every chore left is claimed, and after
     * the fight. True in a Time Stop.
     */
    running: boolean;
    /**
     * When it runs out if nothing is done. Null while it is stopped.
     */
    strikes_at: string | null;
  }
  /**
   * A button of the fight menu.
   */
  export interface MenuButton {
    /**
     * A name for the client's own icon.
     */
    icon: string;
    /**
     * `attack`, `defend`, `powers`, `item` or `run-away`.
     */
    id: string;
    /**
     * Its text.
     */
    label: string;
  }
  /**
   * A row of a pack.
   */
  export interface Goods {
    /**
     * A potion's name, or anything else's.
     */
    name: string;
    /**
     * How many.
     */
    qty: number;
  }
  /**
   * A potion in the hero's pack.
   */
  export interface PotionCard {
    /**
     * What it gives, in words.
     */
    effect: string;
    /**
     * A name for the client's own icon.
     */
    icon: string;
    /**
     * What `drink_potion` takes.
     */
    id: string;
    /**
     * What it is called.
     */
    name: string;
    /**
     * How many the hero has.
     */
    qty: number;
    /**
     * The `detail` that drinking it would be refused with, or null.
     */
    reason: string | null;
  }
  /**
   * A Power that the hero has unlocked, to cast in a fight or to redeem outside one.
   */
  export interface PowerCard {
    /**
     * The effect's label.
     */
    effect: string;
    /**
     * What `cast_power` or `redeem_power` takes.
     */
    id: string;
    /**
     * The bill, after the class discount.
     */
    mp: number;
    /**
     * What it is called.
     */
    name: string;
    /**
     * The `detail` that using it would be refused with, or null.
     */
    reason: string | null;
  }
  /**
   * A routine, as it is for one hero.
   */
  export interface RoutineCard {
    /**
     * What `start_fight` takes as `routine`.
     */
    id: string;
    /**
     * What it is called.
     */
    name: string;
    /**
     * When the hero's 20 hours are up. Null once they are.
     */
    ready_at: string | null;
    /**
     * The `detail` that the hero's player would be refused with, or null.
     */
    reason: string | null;
  }
  /**
   * A fight that is kept for reuse.
   */
  export interface Routine {
    /**
     * Whether a player's chores wait for a GM's approval.
     */
    approval: boolean;
    beast: Beast;
    /**
     * What must be done to win.
     */
    chores: Chore[];
    /**
     * What `start_fight` takes as `routine`.
     */
    id: string;
    /**
     * What it is called.
     */
    name: string;
    reward: Reward;
  }
  /**
   * What the hero fights.
   */
  export interface Beast {
    /**
     * The damage of a full strike.
     */
    attack: number;
    /**
     * The chance that running away works.
     */
    escape_percent: number;
    /**
     * Its hit points.
     */
    hp: number;
    /**
     * A full fuse: the time between strikes.
     */
    minutes: number;
    /**
     * What it is called.
     */
    name: string;
  }
  /**
   * Something real to be done.
   */
  export interface Chore {
    /**
     * Its id in this fight.
     */
    id: string;
    /**
     * What finishing it puts on the clock.
     */
    minutes: number;
    /**
     * What is to be done.
     */
    name: string;
  }
  /**
   * What doing every chore pays.
   */
  export interface Reward {
    /**
     * Ability points.
     */
    ap: number;
    /**
     * Gold.
     */
    gp: number;
    /**
     * Experience.
     */
    xp: number;
  }
}
