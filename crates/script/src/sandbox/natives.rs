//! The functions that Rust lends to a sandbox.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rquickjs::{Ctx, Exception, Function, Object, Result};
use skald_core::{Dice, printable};

use super::budget::{Budget, SPENT};

type Unary = fn(f64) -> f64;

/// The C library's differ between machines in their last bits. These are the same everywhere.
#[rustfmt::skip]
const MATH: &[(&str, Unary)] = &[
    ("acos", libm::acos), ("acosh", libm::acosh), ("asin", libm::asin), ("asinh", libm::asinh),
    ("atan", libm::atan), ("atanh", libm::atanh), ("cbrt", libm::cbrt), ("cos", libm::cos),
    ("cosh", libm::cosh), ("exp", libm::exp), ("expm1", libm::expm1), ("log", libm::log),
    ("log10", libm::log10), ("log1p", libm::log1p), ("log2", libm::log2), ("sin", libm::sin),
    ("sinh", libm::sinh), ("tan", libm::tan), ("tanh", libm::tanh),
];

/// What the natives share with the sandbox's owner.
pub(super) struct Shared {
    pub(super) budget: Budget,
    dice: Mutex<Option<Dice>>,
}

impl Shared {
    pub(super) fn new() -> Arc<Self> {
        Arc::new(Self { budget: Budget::new(), dice: Mutex::default() })
    }

    /// The dice of the decision that is running.
    pub(super) fn dice(&self) -> MutexGuard<'_, Option<Dice>> {
        self.dice.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The `Natives` of `host.js`.
pub(super) fn object<'js>(ctx: &Ctx<'js>, shared: &Arc<Shared>) -> Result<Object<'js>> {
    let (natives, math) = (Object::new(ctx.clone())?, Object::new(ctx.clone())?);
    for (name, function) in MATH {
        math.set(*name, Function::new(ctx.clone(), *function)?)?;
    }
    for (name, function) in
        [("atan2", libm::atan2 as fn(_, _) -> _), ("hypot", libm::hypot), ("pow", libm::pow)]
    {
        math.set(name, Function::new(ctx.clone(), function)?)?;
    }
    let (stepping, rolling) = (Arc::clone(shared), Arc::clone(shared));
    let step = move |ctx: Ctx<'_>| match stepping.budget.step() {
        true => Ok(()),
        false => Err(Exception::throw_range(&ctx, SPENT)),
    };
    let roll = move |sides: u32| rolling.dice().as_ref().map(|dice| dice.roll(sides));
    let log = |text: String| tracing::info!(text = %printable(&text), "a script's console.log");
    natives.set("math", math)?;
    natives.set("step", Function::new(ctx.clone(), step)?)?;
    natives.set("roll", Function::new(ctx.clone(), roll)?)?;
    natives.set("log", Function::new(ctx.clone(), log)?)?;
    natives.set("spent", SPENT)?;
    Ok(natives)
}
