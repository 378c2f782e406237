//! A script as a kind of game: all that needs no game's state.

use std::sync::Arc;

use schemars::{Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use skald_core::{
    CommandOrigin, DynCommand, DynRules, DynState, Event, GameError, Id, Kind, Manifest, Problem,
    Revealed, Revision, SchemaPart, ScriptManifest, Sender, Timestamp, Viewer, input, nearest,
    printable, quoted,
};

use crate::script::Script;
use crate::state::ScriptedState;
use crate::{ScriptError, Source, schema};

/// The most characters of an event's line.
const LINE_CHARS: usize = 4000;

/// The kind that `source` rules, or why it does not load.
pub fn load(source: Source) -> Result<Kind, ScriptError> {
    let script = Script::load(source)?;
    let mut manifest = Manifest::of_scripts(&script.kind);
    manifest.script = Some(ScriptManifest {
        hash: script.source.hash,
        source: Arc::clone(&script.source.text),
        seats: script.seats.clone(),
        has_open_log: script.has_open_log,
    });
    Ok(Kind::new(manifest, ScriptedRules(Arc::new(script))))
}

/// A command that fits its fields.
pub(crate) struct Admitted {
    pub(crate) name: String,
    pub(crate) actor: Option<Id>,
    pub(crate) fields: String,
}

struct ScriptedRules(Arc<Script>);

impl DynRules for ScriptedRules {
    fn pin_setup(&self, setup: Option<&Value>) -> Result<Value, Problem> {
        let given = setup.map(|setup| input::typed(setup, "setup")).transpose()?;
        self.0.setup.admit(given.unwrap_or_default(), "setup.").map(Value::Object)
    }

    fn start(&self, setup: &Value, now: Timestamp) -> Result<Box<dyn DynState>, Problem> {
        Ok(Box::new(ScriptedState::start(&self.0, setup, now)?))
    }

    fn restore(&self, snapshot: &str) -> Result<Box<dyn DynState>, GameError> {
        Ok(Box::new(ScriptedState::restore(&self.0, snapshot)?))
    }

    fn migrate(&self, snapshot: &str) -> Result<Box<dyn DynState>, GameError> {
        Ok(Box::new(ScriptedState::restore(&self.0, snapshot)?.migrated()?))
    }

    fn admit(
        &self,
        name: &str,
        fields: &Value,
        sender: &Sender,
        _: Revision,
        _: CommandOrigin,
    ) -> Result<(DynCommand, Value), Problem> {
        let command = self.0.commands.get(name).ok_or_else(|| self.unknown_type(name))?;
        let (mut given, mut actor): (Map<_, _>, _) = (input::typed(fields, "")?, None);
        if command.is_for_gm {
            sender.require_gm(&format!("send `{name}`"))?;
        } else {
            actor = input::typed(&given.remove("actor").unwrap_or_default(), "actor")?;
            if let Some(named) = &actor {
                ScriptManifest::check_seat(self.0.seats.as_deref(), named)?;
            }
            sender.imply_actor(&mut actor)?;
            actor
                .iter()
                .try_for_each(|actor| ScriptManifest::check_seat(self.0.seats.as_deref(), actor))?;
        }
        let mut logged = Value::Object(command.fields.admit(given, "")?);
        let fields = logged.to_string();
        if let Some(actor) = &actor {
            logged["actor"] = json!(actor);
        }
        Ok((Box::new(Admitted { name: name.into(), actor, fields }), logged))
    }

    /// A decision has tried this for every viewer that it knew of. If it fails for another, the
    /// event is hidden: history keeps its script, so an error would end that viewer's story for good.
    fn reveal(&self, event: &Event, viewer: &Viewer) -> Result<Option<Revealed<Event>>, GameError> {
        Ok(reveal(&self.0, event, viewer).unwrap_or_else(|error| {
            let cause = printable(&error.to_string()).into_owned();
            tracing::error!(%cause, "an event is hidden from a viewer for whom its script fails");
            None
        }))
    }

    fn schema(&self, part: SchemaPart, generator: SchemaGenerator) -> Schema {
        schema::of(&self.0, part, generator)
    }
}

impl ScriptedRules {
    fn unknown_type(&self, name: &str) -> Problem {
        let known = self.0.commands.keys().map(String::as_str);
        let hint = match nearest(name, known.clone()) {
            Some(likely) => format!("Did you mean `{likely}`?"),
            None => format!("Known: {}.", Vec::from_iter(known).join(", ")),
        };
        Problem::invalid(format!("`type` cannot be {}. {hint}", quoted(name)))
    }
}

/// A viewer as scripts get it.
pub(crate) fn viewer_json(viewer: &Viewer) -> String {
    let (role, actor) = match viewer {
        Viewer::Gm => ("gm", None),
        Viewer::Player(actor) => ("player", Some(actor)),
        Viewer::Spectator => ("spectator", None),
    };
    json!({"role": role, "actor": actor}).to_string()
}

/// Whether revealing events of this type runs the script.
pub(crate) fn is_revealed_by_script(script: &Script, name: &str) -> bool {
    script
        .events
        .get(name)
        .is_none_or(|members| members.contains("reveal") || members.contains("line"))
}

fn reveal(
    script: &Script,
    event: &Event,
    viewer: &Viewer,
) -> Result<Option<Revealed<Event>>, ScriptError> {
    #[derive(Deserialize)]
    struct Shown {
        data: Value,
        line: Option<String>,
    }
    let shown = if is_revealed_by_script(script, &event.name) {
        let text = script.ask(
            "reveal",
            &[&event.name, &event.data.to_string(), &viewer_json(viewer)],
            CommandOrigin::Log,
        )?;
        serde_json::from_str(&text).map_err(|error| script.error(error))?
    } else {
        Some(Shown { data: event.data.clone(), line: None })
    };
    Ok(shown.map(|Shown { data, line }| {
        let line = line.unwrap_or_else(|| plain_line(&event.name, &data));
        Revealed::new(
            Event { data, name: event.name.clone() },
            line.chars().take(LINE_CHARS).collect(),
        )
    }))
}

/// "Marked: cell 4, seat x."
fn plain_line(name: &str, data: &Value) -> String {
    let field = |(key, value): (&String, &Value)| match value {
        Value::String(text) => format!("{key} {text}"),
        other => format!("{key} {other}"),
    };
    let fields = Vec::from_iter(data.as_object().into_iter().flatten().map(field));
    if fields.is_empty() { format!("{name}.") } else { format!("{name}: {}.", fields.join(", ")) }
}
