//! One program for all the parsers, so that it is linked once. `PARSER` names the one to fuzz.
#![no_main]

use std::sync::LazyLock;

static CHECK: LazyLock<skald_fuzz::Check> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").unwrap_or_default();
    let found = skald_fuzz::PARSERS.into_iter().find(|(name, _)| *name == wanted);
    found.expect("PARSER is sentence, dice, cr or log").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| CHECK(input));
