//! Events in words. They are worded after redaction, so a line cannot tell more than its data.

use skald_core::{Amount, Id, Name, Viewer};

use super::direction::Direction;
use super::event::{Action, Attacked, DoorToggled, Event, ItemUsed, Label, Moved};
use super::prose::{list, the, the_capital};

/// Somebody in a line, who may be its reader.
#[derive(Clone, Copy)]
struct Person<'e> {
    name: &'e str,
    is_reader: bool,
}

impl<'e> Person<'e> {
    fn new(id: &Id, name: &'e Name, viewer: &Viewer) -> Self {
        Self { name, is_reader: viewer.is(id) }
    }

    fn doing(action: &'e Action, viewer: &Viewer) -> Self {
        Self::new(&action.actor, &action.name, viewer)
    }

    /// "You stash" or "Ada stashes".
    fn does(self, verb: &str) -> String {
        match self.is_reader {
            true => format!("You {verb}"),
            false if verb.ends_with(['s', 'h', 'o']) => format!("{} {verb}es", self.name),
            false => format!("{} {verb}s", self.name),
        }
    }

    fn as_object(self) -> &'e str {
        if self.is_reader { "you" } else { self.name }
    }
}

pub(super) fn line(event: &Event, viewer: &Viewer) -> String {
    let does = |action, verb| Person::doing(action, viewer).does(verb);
    match event {
        Event::CharacterJoined { action, line, .. } => {
            let joins = format!("{} the dungeon.", does(action, "enter"));
            showing(joins, line.as_ref().filter(|_| viewer.is(&action.actor)))
        }
        Event::CharacterLeft { action } => format!("{} the dungeon.", does(action, "leave")),
        Event::Moved(moved) => walk(moved, viewer),
        Event::Looked { action, line } if viewer.is(&action.actor) => line.clone(),
        Event::Looked { action, line } => format!("{}: {line}", does(action, "see")),
        Event::Equipped { action, object, displaced } => {
            let stashing = labels(displaced).map(|old| format!(", stashing {old}"));
            format!(
                "{} {}{}.",
                does(action, "equip"),
                the(&object.name),
                stashing.unwrap_or_default()
            )
        }
        Event::Stashed { action, object } => {
            format!("{} {}.", does(action, "stash"), the(&object.name))
        }
        Event::Dropped { action, object } => {
            format!("{} {}.", does(action, "drop"), the(&object.name))
        }
        Event::Given { action, object, target, target_name } => {
            let recipient = Person::new(target, target_name, viewer).as_object();
            format!("{} {} to {recipient}.", does(action, "give"), the(&object.name))
        }
        Event::Attacked(blow) => attack(blow, viewer),
        Event::Defended { action, bonus } => {
            format!("{}, for +{bonus} armor.", does(action, "defend"))
        }
        Event::ItemUsed(used) => apply(used, viewer),
        Event::DoorToggled(toggled) => toggle(toggled, viewer),
        Event::Looted { action, corpse, objects } => {
            let objects = labels(objects).unwrap_or_default();
            format!("{} {objects} from the corpse of {}.", does(action, "loot"), corpse.name)
        }
        Event::Said { action, target: Some(id), target_name: Some(name), words } => {
            let listener = Person::new(id, name, viewer).as_object();
            format!("{} to {listener}, \"{words}\"", does(action, "whisper"))
        }
        Event::Said { action, words, .. } => format!("{}, \"{words}\"", does(action, "say")),
        Event::Died { target, name, .. } => {
            format!("{}.", Person::new(target, name, viewer).does("die"))
        }
        Event::CorpseVanished { corpse, .. } => format!("The corpse of {} vanishes.", corpse.name),
    }
}

fn labels(objects: &[Label]) -> Option<String> {
    list(objects.iter().map(|object| the(&object.name)))
}

fn showing(line: String, room: Option<&String>) -> String {
    room.map(|room| format!("{line}\n{room}")).unwrap_or(line)
}

fn walk(Moved { action, direction, from, back, line, .. }: &Moved, viewer: &Viewer) -> String {
    let mover = Person::doing(action, viewer);
    if from.is_some() {
        // A mover who is no witness is a monster, and the GM who moved it wants to see the room.
        let shown = line.as_ref().filter(|_| !action.witnesses.contains(&action.actor));
        return showing(format!("{} {direction}.", mover.does("go")), shown);
    }
    let whence = match back {
        None => String::new(),
        Some(Direction::Up) => " from above".into(),
        Some(Direction::Down) => " from below".into(),
        Some(back) => format!(" from the {back}"),
    };
    format!("{}{whence}.", mover.does("arrive"))
}

fn attack(blow: &Attacked, viewer: &Viewer) -> String {
    let attacker = Person::new(&blow.attacker, &blow.attacker_name, viewer);
    let target = Person::new(&blow.target, &blow.target_name, viewer).as_object();
    let with = blow.weapon.as_ref().map(|it| format!(" with {}", the(it))).unwrap_or_default();
    match blow.hit {
        true => {
            let left = health_left(&blow.target, blow.hp, viewer);
            format!("{} {target}{with} for {} damage.{left}", attacker.does("hit"), blow.damage)
        }
        false => format!("{} {target}{with}.", attacker.does("miss")),
    }
}

fn apply(used: &ItemUsed, viewer: &Viewer) -> String {
    let uses = Person::doing(&used.action, viewer).does("use");
    let on = match used.target == used.action.actor {
        true => String::new(),
        false => {
            format!(" on {}", Person::new(&used.target, &used.target_name, viewer).as_object())
        }
    };
    let effect = match used.damage {
        Some(damage) => format!("dealing {damage} damage"),
        None => format!("replenishing {} health", used.healed.unwrap_or_default()),
    };
    let left = used.damage.map(|_| health_left(&used.target, used.hp, viewer)).unwrap_or_default();
    format!("{uses} {}{on}, {effect}.{left}", the(&used.object.name))
}

/// A player who has only the lines must know when to drink, or run.
fn health_left(hurt: &Id, hp: Amount, viewer: &Viewer) -> String {
    match viewer.is(hurt) && hp.get() > 0 {
        true => format!(" You have {hp} health left."),
        false => String::new(),
    }
}

fn toggle(DoorToggled { action, door, open, .. }: &DoorToggled, viewer: &Viewer) -> String {
    let verb = if *open { "open" } else { "close" };
    match action {
        Some(action) => format!("{} {}.", Person::doing(action, viewer).does(verb), the(door)),
        None => format!("{} {verb}s.", the_capital(door)),
    }
}
