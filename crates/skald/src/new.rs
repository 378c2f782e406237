//! `skald new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};

use clap::Args;
use skald_core::Kinds;

use crate::Failure;
use crate::terminal::{ignoring_broken_pipe, print_lines};

const GAME: &str = include_str!("../template/game.js");
const KIND_IN_GAME: &str = r#"kind: "game""#;
const TYPES: &str = include_str!("../template/skald.d.ts");
const TYPES_FILE: &str = "skald.d.ts";

#[derive(Args)]
pub(crate) struct Options {
    /// The kind's name: up to 32 of a-z, 0-9 and -
    name: String,
}

pub(crate) fn run(Options { name }: &Options, kinds: &Kinds) -> Result<(), Failure> {
    let name = name.strip_suffix(".js").unwrap_or(name);
    Kinds::check_name(name).map_err(Failure::usage)?;
    if kinds.get(name).is_some() {
        return Err(Failure::usage(format!("{name} is a built-in kind. Choose another name")));
    }
    let (file, game) =
        (format!("{name}.js"), GAME.replace(KIND_IN_GAME, &format!(r#"kind: "{name}""#)));
    let written = File::create_new(&file).and_then(|mut file| file.write_all(game.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::usage(format!("{file} is here already, and is left as it is"))
        }
        _ => Failure::failed(format!("cannot write {file}: {error}")),
    })?;
    fs::write(TYPES_FILE, TYPES)
        .map_err(|error| Failure::failed(format!("cannot write {TYPES_FILE}: {error}")))?;
    ignoring_broken_pipe(print_lines(&[
        format!("Wrote {file}, and {TYPES_FILE} for your editor."),
        format!("Let bots play it:  skald check {file}"),
        format!("Play it yourself:  skald serve --rules {file} --watch"),
    ]))
}
