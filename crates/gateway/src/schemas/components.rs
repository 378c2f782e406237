//! The `components.schemas` of an OpenAPI or AsyncAPI document.
//!
//! Names cannot collide: a kind's types go under `<kind>.<part>.`, and a request's under
//! `request.`, since one type has two schemas when it is both read and written.

use schemars::JsonSchema;
use serde_json::{Value, json};
use skald_core::{CreateGame, Kind, Seen};
use skald_handlers::{Frame, GameView};

use super::definitions::{self, Definitions};
use super::{AnyCommand, Direction, SchemaFn, kinds};

const REQUEST: &str = "request.";

#[derive(Default)]
pub(super) struct Components(Definitions);

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": path(name)})
}

fn path(name: &str) -> String {
    format!("#/components/schemas/{name}")
}

impl Components {
    /// Adds a type of the engine's, and gives a reference to it.
    pub(super) fn add(&mut self, direction: Direction, schema_of: SchemaFn) -> Value {
        self.add_under("", direction, schema_of)
    }

    /// Adds a type whose name, and whose parts' names, are unique only within `scope`.
    pub(super) fn add_under(
        &mut self,
        scope: &str,
        direction: Direction,
        schema_of: SchemaFn,
    ) -> Value {
        let mut schema = schema_of(direction.generator());
        let prefix = format!("{scope}{}", if direction == Direction::In { REQUEST } else { "" });
        let title = schema.remove("title").unwrap_or_default();
        let name = format!("{prefix}{}", title.as_str().unwrap_or_default());
        self.insert(&name, &prefix, schema.to_value())
    }

    /// Adds one of a kind's schemas as `<kind>.<part>`, and gives a reference to it.
    pub(super) fn add_part(&mut self, kind: &Kind, part: &str, of: fn(&Kind) -> Value) -> Value {
        let name = format!("{}.{part}", kind.name);
        self.insert(&name, &format!("{name}."), of(kind))
    }

    fn insert(&mut self, name: &str, prefix: &str, mut schema: Value) -> Value {
        definitions::visit_references(&mut schema, &mut |target| {
            *target = match definitions::name_in(target) {
                Some(part) => path(&format!("{prefix}{part}")),
                None => path(name),
            };
        });
        let parts = definitions::take(&mut schema).into_iter();
        let parts = parts.map(|(part, schema)| (format!("{prefix}{part}"), schema));
        for (name, schema) in parts.chain([(name.to_owned(), kinds::embeddable(schema))]) {
            let same = self.0.get(&name).is_none_or(|other| *other == schema);
            debug_assert!(same, "two types are called {name}");
            self.0.insert(name, schema);
        }
        reference(name)
    }

    /// Every schema, with what the engine holds as plain JSON spelled out for each of `kinds`.
    pub(super) fn finish(mut self, kinds: &[Kind]) -> Definitions {
        self.narrow::<AnyCommand>(REQUEST, kinds, |all, kind| {
            all.add_part(kind, "command", kinds::commands)
        });
        self.narrow::<Frame>(REQUEST, kinds, |all, kind| {
            json!({"properties": {"command": all.add_part(kind, "command", kinds::commands)}})
        });
        self.narrow::<CreateGame>(REQUEST, kinds, |all, kind| {
            let setup = [all.add_part(kind, "setup", kinds::setup), json!({"type": "null"})];
            json!({"properties": {"kind": {"const": kind.name}, "setup": {"anyOf": setup}}})
        });
        self.narrow::<GameView>("", kinds, |all, kind| {
            let state = all.add_part(kind, "view", kinds::view);
            json!({"properties": {"kind": {"const": kind.name}, "state": state}})
        });
        self.narrow::<Seen>("", kinds, |all, kind| all.add_part(kind, "event", kinds::events));
        self.0
    }

    /// Has `T`, if the document uses it, fit the case of at least one kind.
    fn narrow<T: JsonSchema>(
        &mut self,
        prefix: &str,
        kinds: &[Kind],
        case: fn(&mut Self, &Kind) -> Value,
    ) {
        let name = format!("{prefix}{}", T::schema_name());
        if let Some(mut schema) = self.0.remove(&name) {
            schema["anyOf"] = kinds.iter().map(|kind| case(self, kind)).collect();
            self.0.insert(name, schema);
        }
    }
}
