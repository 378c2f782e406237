//! Makes a kind from a Rust rule set, and from what is registered beside it.

use std::sync::Arc;

use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

use crate::{
    Column, CommandOrigin, Context, Decided, Decision, DynCommand, DynRules, DynState, Event,
    GameError, Id, Kind, Manifest, Millis, OpenRoute, Outcome, Problem, ReportRoute, Revealed,
    Revision, RowChange, RowId, Rules, SchemaPart, Sender, Table, Timers, Timestamp, Viewer, input,
};

/// A row's values, if the state holds it. The key is empty in a table that has none.
type RowFn<R> = fn(&<R as Rules>::State, &str) -> Option<Vec<Column>>;
type ChangeFn<R> = fn(&<R as Rules>::State, &<R as Rules>::Event) -> Option<RowChange<String>>;
type Resolver<R> = fn(&mut <R as Rules>::Command) -> Result<(), Problem>;
type ReportFn<R> = fn(&<R as Rules>::State) -> serde_json::Result<Value>;

/// How a kind fills a table in which a game has several rows.
pub struct KeyedRows<R: Rules> {
    /// The keys of the rows that the state holds.
    pub keys: fn(&R::State) -> Vec<String>,
    /// The row that an event changes, given the state before it. A row changes with no other event,
    /// but for a wake.
    pub changed_by: ChangeFn<R>,
    /// One row.
    pub row: RowFn<R>,
}

struct Hooks<R: Rules> {
    next_deadline: fn(&R::State) -> Option<Timestamp>,
    tick: fn(&mut Decision<'_, R>),
    postpone: fn(&mut R::State, Millis),
    resolve: Resolver<R>,
    keyed: Vec<(&'static Table, KeyedRows<R>)>,
    rows: Vec<(&'static Table, RowFn<R>)>,
    reports: Vec<(&'static str, ReportFn<R>)>,
}

/// The kind that `R` rules, while what only some kinds have is being registered.
#[must_use]
pub struct KindBuilder<R: Rules> {
    manifest: Manifest,
    hooks: Hooks<R>,
}

impl<R: Rules> Default for KindBuilder<R> {
    fn default() -> Self {
        let hooks = Hooks {
            next_deadline: |_| None,
            tick: |_| (),
            postpone: |_, _| (),
            resolve: |_| Ok(()),
            keyed: Vec::new(),
            rows: Vec::new(),
            reports: Vec::new(),
        };
        Self { manifest: Manifest::new(R::KIND, R::REVISION, R::STATE_SHAPE), hooks }
    }
}

impl<R: Rules> KindBuilder<R> {
    /// Has the engine keep its deadlines.
    pub fn timers(mut self) -> Self
    where
        R: Timers,
    {
        self.hooks.next_deadline = R::next_deadline;
        self.hooks.tick = R::tick;
        self.hooks.postpone = R::postpone;
        self
    }

    /// Has `resolve` copy into `field` of each new command the outside data that its decision needs,
    /// so that it is logged. An audit does not run it.
    pub fn resolver(mut self, field: &'static str, resolve: Resolver<R>) -> Self {
        self.manifest.resolved_field = Some(field);
        self.hooks.resolve = resolve;
        self
    }

    /// Keeps one row for each game in `table`.
    pub fn table(mut self, table: &'static Table, row: RowFn<R>) -> Self {
        self.manifest.tables.push(table);
        self.hooks.rows.push((table, row));
        self
    }

    /// Keeps several rows for each game in `table`.
    pub fn keyed_table(self, table: &'static Table, rows: KeyedRows<R>) -> Self {
        let mut builder = self.table(table, rows.row);
        builder.hooks.keyed.push((table, rows));
        builder
    }

    /// Adds a route that needs no game.
    pub fn open_route(mut self, route: OpenRoute) -> Self {
        self.manifest.open_routes.push(route);
        self
    }

    /// Adds a route that `report` answers from a game's state.
    pub fn report_route(mut self, route: ReportRoute, report: ReportFn<R>) -> Self {
        self.manifest.report_routes.push(route);
        self.hooks.reports.push((route.name, report));
        self
    }

    /// Says that its events store words for people in `field`, which a new build may reword.
    pub fn wording_field(mut self, field: &'static str) -> Self {
        self.manifest.wording_field = Some(field);
        self
    }

    /// The kind.
    pub fn build(self) -> Kind {
        Kind::new(self.manifest, CompiledRules(Arc::new(self.hooks)))
    }
}

struct CompiledRules<R: Rules>(Arc<Hooks<R>>);

impl<R: Rules> CompiledRules<R> {
    fn holding(&self, state: R::State) -> Box<dyn DynState> {
        Box::new(CompiledState { state, hooks: Arc::clone(&self.0) })
    }
}

impl<R: Rules> DynRules for CompiledRules<R> {
    fn pin_setup(&self, setup: Option<&Value>) -> Result<Value, Problem> {
        let setup: Option<R::Setup> = setup.map(|s| input::typed(s, "setup")).transpose()?;
        Ok(serde_json::to_value(setup.unwrap_or_default()).map_err(GameError::new)?)
    }

    fn start(&self, setup: &Value, now: Timestamp) -> Result<Box<dyn DynState>, Problem> {
        Ok(self.holding(R::start(input::typed(setup, "setup")?, now)?))
    }

    fn restore(&self, snapshot: &str) -> Result<Box<dyn DynState>, GameError> {
        Ok(self.holding(serde_json::from_str(snapshot).map_err(GameError::new)?))
    }

    fn admit(
        &self,
        name: &str,
        fields: &Value,
        sender: &Sender,
        revision: Revision,
        origin: CommandOrigin,
    ) -> Result<(DynCommand, Value), Problem> {
        let mut command: R::Command = input::variant(name, fields, "")?;
        if origin == CommandOrigin::Sender {
            (self.0.resolve)(&mut command)?;
        }
        R::admit(&mut command, sender, revision)?;
        let (_, fields) = input::split_variant(&command)?;
        Ok((Box::new(command), Value::Object(fields)))
    }

    fn reveal(&self, event: &Event, viewer: &Viewer) -> Result<Option<Revealed<Event>>, GameError> {
        let Some(Revealed { event, line }) = R::reveal(event.decode()?, viewer) else {
            return Ok(None);
        };
        Ok(Some(Revealed { event: Event::encode(&event)?, line }))
    }

    fn schema(&self, part: SchemaPart, generator: SchemaGenerator) -> Schema {
        match part {
            SchemaPart::Setup => generator.into_root_schema_for::<R::Setup>(),
            SchemaPart::Command => generator.into_root_schema_for::<R::Command>(),
            SchemaPart::Event => generator.into_root_schema_for::<R::Event>(),
            SchemaPart::View => generator.into_root_schema_for::<R::View>(),
        }
    }
}

struct CompiledState<R: Rules> {
    state: R::State,
    hooks: Arc<Hooks<R>>,
}

impl<R: Rules> DynState for CompiledState<R> {
    fn decide(&mut self, command: &DynCommand, context: Context<'_>) -> Result<Decided, GameError> {
        let command = command.downcast_ref();
        let command = command.ok_or_else(|| GameError::new("the command is for another kind"))?;
        let mut decision = Decision::<R>::new(&mut self.state, context);
        let refused = R::decide(&mut decision, command).err();
        let events = decision.finish()?;
        if refused.is_some() && !events.is_empty() {
            return Err(GameError::new("the rules refused a command after acting on it"));
        }
        Ok(Decided { events, refused })
    }

    fn tick(&mut self, context: Context<'_>) -> Result<Vec<Event>, GameError> {
        let mut decision = Decision::<R>::new(&mut self.state, context);
        (self.hooks.tick)(&mut decision);
        decision.finish()
    }

    fn evolve(&mut self, event: &Event, at: Timestamp) -> Result<Vec<RowChange>, GameError> {
        let event = event.decode()?;
        let keyed = self.hooks.keyed.iter();
        let changes = keyed.filter_map(|(table, rows)| {
            Some((rows.changed_by)(&self.state, &event)?.in_table(table))
        });
        let changes = changes.collect();
        R::evolve(&mut self.state, event, at)?;
        Ok(changes)
    }

    fn postpone(&mut self, slept: Millis) {
        (self.hooks.postpone)(&mut self.state, slept);
    }

    fn next_deadline(&self) -> Result<Option<Timestamp>, GameError> {
        Ok((self.hooks.next_deadline)(&self.state))
    }

    fn view(&self, viewer: &Viewer, now: Timestamp) -> Result<Value, GameError> {
        serde_json::to_value(R::view(&self.state, viewer, now)).map_err(GameError::new)
    }

    fn legal(&self, actor: &Id) -> Result<Vec<Value>, GameError> {
        let tagged = |command| {
            let (name, mut fields) = input::split_variant(command)?;
            fields.insert("type".into(), name.into());
            Ok(Value::Object(fields))
        };
        R::legal(&self.state, actor).iter().map(tagged).collect()
    }

    fn outcome(&self) -> Result<Option<Outcome>, GameError> {
        Ok(R::outcome(&self.state))
    }

    fn rows(&self) -> Vec<RowId> {
        let of_table = |(table, rows): &(&'static Table, KeyedRows<R>)| {
            let table = *table;
            (rows.keys)(&self.state).into_iter().map(move |key| RowId { table, key })
        };
        self.hooks.keyed.iter().flat_map(of_table).collect()
    }

    fn row(&self, RowId { table, key }: &RowId) -> Result<Option<Vec<Column>>, GameError> {
        let found = self.hooks.rows.iter().find(|(own, _)| own.name == table.name);
        Ok(found.and_then(|(_, row)| row(&self.state, key)))
    }

    fn report(&self, name: &str) -> Result<Option<Value>, GameError> {
        let found = self.hooks.reports.iter().find(|(own, _)| *own == name);
        found.map(|(_, report)| report(&self.state)).transpose().map_err(GameError::new)
    }

    fn snapshot(&self) -> Result<String, GameError> {
        serde_json::to_string(&self.state).map_err(GameError::new)
    }
}
