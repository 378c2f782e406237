//! `skald check`.

use std::path::PathBuf;

use clap::Args;
use serde_json::Value;
use skald_core::{Kinds, input};
use skald_script::{Tally, Trial};

use crate::logging::Logging;
use crate::terminal::{ignoring_broken_pipe, print_json, print_lines};
use crate::{Failure, scripts};

#[derive(Args)]
pub(crate) struct Options {
    /// A game's script
    file: PathBuf,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: u64,

    /// Fixes the dice and the bots' choices
    #[arg(long, value_name = "S", default_value = "1")]
    seed: String,

    /// What each game is made from
    #[arg(long, value_name = "JSON", value_parser = |text: &str| input::json(text.as_bytes()))]
    setup: Option<Value>,

    /// Print {games, wins, draws, unfinished, fault}
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    logging: Logging,
}

pub(crate) fn run(options: Options, kinds: &Kinds) -> Result<(), Failure> {
    let Options { file, games, seed, setup, json, logging } = options;
    let _log = logging.start();
    let kind = scripts::read(&file)
        .and_then(|source| scripts::load(source, kinds))
        .map_err(Failure::usage)?;
    let progress = indicatif::ProgressBar::new(games);
    let tally = Trial { kind, setup, seed }.play(games, || progress.inc(1));
    progress.finish_and_clear();
    let tally = tally.map_err(Failure::usage)?;
    ignoring_broken_pipe(if json { print_json(&tally) } else { print_lines(&in_words(&tally)) })?;
    if tally.fault.is_some() { Err(Failure::silent(1)) } else { Ok(()) }
}

fn in_words(Tally { games, wins, draws, unfinished, fault }: &Tally) -> Vec<String> {
    let mut lines = vec![format!("Games       {games}")];
    lines.extend(wins.iter().map(|(seat, won)| format!("Wins        {won} for {seat}")));
    lines.extend([format!("Draws       {draws}"), format!("Unfinished  {unfinished}")]);
    match fault {
        Some(fault) => lines.extend([
            format!("Fault       {}", fault.reason),
            format!("To play that game again, add: --games 1 --seed {}", fault.seed),
        ]),
        None => lines.push("No fault found.".into()),
    }
    lines
}
