//! One QuickJS runtime that holds one script. Text goes in, and text comes out.

mod budget;
mod natives;

use std::sync::Arc;
use std::time::{Duration, Instant};

use rquickjs::context::EvalOptions;
use rquickjs::function::Rest;
use rquickjs::{Context, Ctx, Function, Module, Object, Runtime, Value};
use skald_core::{CommandOrigin, Dice};

use self::budget::{Limits, SPENT};
use self::natives::Shared;
use crate::{ScriptError, Source};

/// What every script is called inside. Its real name differs between machines, and would show in
/// the `stack` of an error.
const FILE: &str = "rules.js";
/// Each after those that it imports.
const HOST: [(&str, &str); 5] = [
    ("json.js", include_str!("json.js")),
    ("lockdown.js", include_str!("lockdown.js")),
    ("shape.js", include_str!("shape.js")),
    ("move.js", include_str!("move.js")),
    ("host.js", include_str!("host.js")),
];
/// A call that took longer may have left much garbage.
const COLLECT_AFTER: Duration = Duration::from_millis(20);

/// One call of a script.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    /// One of the `calls` in `host.js`.
    pub(crate) name: &'static str,
    pub(crate) arguments: &'a [&'a str],
    pub(crate) origin: CommandOrigin,
    pub(crate) dice: Option<&'a Dice>,
}

/// After a call has failed, drop it: a runtime that has run out of memory cannot be trusted.
pub(crate) struct Sandbox {
    context: Context,
    shared: Arc<Shared>,
}

/// Compiles `source` as the module that it is, which gives the errors of syntax.
pub(crate) fn check_syntax(source: &Source) -> Result<(), ScriptError> {
    Sandbox::empty(source)?.context.with(|ctx| {
        let module = Module::declare(ctx.clone(), FILE, &*source.text);
        module.map(drop).map_err(|error| explain(&ctx, source, &error))
    })
}

impl Sandbox {
    fn empty(source: &Source) -> Result<Self, ScriptError> {
        let context = Runtime::new().and_then(|runtime| Context::full(&runtime));
        let context = context.map_err(|error| source.error(None, error))?;
        let sandbox = Self { context, shared: Shared::new() };
        let shared = Arc::clone(&sandbox.shared);
        sandbox
            .context
            .runtime()
            .set_interrupt_handler(Some(Box::new(move || !shared.budget.poll())));
        sandbox.allow(CommandOrigin::Log);
        Ok(sandbox)
    }

    /// A sandbox for `source`, whose [instrumented](crate::instrument) text is `factory`.
    pub(crate) fn new(source: &Source, factory: &str) -> Result<Self, ScriptError> {
        let sandbox = Self::empty(source)?;
        sandbox.context.with(|ctx| {
            install(&ctx, &sandbox.shared, factory).map_err(|error| explain(&ctx, source, &error))
        })?;
        Ok(sandbox)
    }

    fn allow(&self, origin: CommandOrigin) {
        let (limits, runtime) = (Limits::of(origin), self.context.runtime());
        runtime.set_memory_limit(limits.memory_bytes);
        runtime.set_max_stack_size(limits.stack_bytes);
        self.shared.budget.refill(&limits);
    }

    pub(crate) fn call(&self, source: &Source, call: Call<'_>) -> Result<String, ScriptError> {
        let (began, runtime) = (Instant::now(), self.context.runtime());
        self.allow(call.origin);
        *self.shared.dice() = call.dice.map(Dice::lend);
        let result = self.context.with(|ctx| {
            let arguments = Rest(call.arguments.to_vec());
            host(&ctx, "call")?.call::<_, String>((call.name, arguments))
        });
        if let Some((dice, rolled)) = call.dice.zip(self.shared.dice().take()) {
            dice.catch_up(rolled);
        }
        let text = result.map_err(|error| {
            self.allow(CommandOrigin::Log);
            self.context.with(|ctx| explain(&ctx, source, &error))
        })?;
        if self.shared.budget.is_spent() {
            return Err(source.error(None, SPENT));
        }
        if runtime.is_job_pending() {
            return Err(source.error(None, "a script cannot import, or wait for a promise"));
        }
        if began.elapsed() > COLLECT_AFTER {
            runtime.run_gc();
        }
        Ok(text)
    }
}

fn install(ctx: &Ctx<'_>, shared: &Arc<Shared>, factory: &str) -> rquickjs::Result<()> {
    let mut exports = Object::new(ctx.clone())?;
    for (name, text) in HOST {
        let (module, done) = Module::declare(ctx.clone(), name, text)?.eval()?;
        done.finish::<()>()?;
        exports = module.namespace()?;
    }
    let mut options = EvalOptions::default();
    options.filename = Some(FILE.into());
    let factory: Function<'_> = ctx.eval_with_options(factory, options)?;
    let make_host: Function<'_> = exports.get("makeHost")?;
    let host: Object<'_> = make_host.call((factory, natives::object(ctx, shared)?))?;
    ctx.store_userdata(host).map(drop).map_err(|_| rquickjs::Error::Unknown)
}

fn host<'js>(ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Function<'js>> {
    ctx.userdata::<Object<'js>>().ok_or(rquickjs::Error::Unknown)?.get(name)
}

/// What was thrown, placed at the script's innermost frame, or else at the member that was running.
fn explain(ctx: &Ctx<'_>, source: &Source, error: &rquickjs::Error) -> ScriptError {
    if !error.is_exception() {
        return source.error(None, error);
    }
    let thrown: Value<'_> = ctx.catch();
    let stack = thrown.as_exception().and_then(|thrown| thrown.stack()).unwrap_or_default();
    let after_file = stack.split_once(&format!("{FILE}:")).map(|(_, rest)| rest);
    let line =
        after_file.and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok());
    let line = line.or_else(|| host(ctx, "runningLine").ok()?.call(()).ok()?);
    let message = match host(ctx, "explain") {
        Ok(explain) => explain.call((thrown,)).ok(),
        Err(_) => thrown.as_exception().and_then(|thrown| thrown.message()),
    };
    let message = message.as_deref().unwrap_or("it failed");
    let text = line.and_then(|line: usize| source.text.lines().nth(line.checked_sub(1)?));
    match message.ends_with("not a function")
        && text.is_some_and(|text| text.contains("Math.random"))
    {
        true => source
            .error(line, format!("{message}. There is no Math.random: use `roll` or `shuffle`")),
        false => source.error(line, message),
    }
}
