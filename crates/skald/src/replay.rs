//! `skald replay`.

use std::fmt::Write as _;
use std::io::{self, Write};

use chrono::{DateTime, NaiveDate, NaiveTime};
use clap::Args;
use skald_audit::{Report, Story, StoryState};
use skald_core::{GameError, Id, Kinds, Millis, Timestamp, Version, Viewer};
use skald_handlers::GameView;

use crate::Failure;
use crate::log_file::LogFile;
use crate::scripts::RulesFlag;
use crate::terminal::{ignoring_broken_pipe, print_indented, print_json, print_lines};

/// How much of a story is gathered before it is printed.
const PAGE_BYTES: usize = 32 * 1024;
const DAY: Millis = Millis::minutes(24 * 60);

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    file: LogFile,

    #[command(flatten)]
    rules: RulesFlag,

    /// Stop at this version, and show the state there
    #[arg(long, value_name = "VERSION")]
    at: Option<Version>,

    /// Tell it as this player saw it
    #[arg(long = "as", value_name = "ACTOR")]
    player: Option<Id>,

    /// Only what this actor sent, what was sent for them and what happened to them
    #[arg(long, value_name = "ID")]
    actor: Option<Id>,

    /// Only from this time on: 2030-01-31T18:00:00+01:00, or a day in UTC: 2030-01-31
    #[arg(long, value_name = "TIME", value_parser = |text: &str| time(text, Millis::ZERO))]
    since: Option<Timestamp>,

    /// Only up to this time, or to the end of this day
    #[arg(long, value_name = "TIME", value_parser = |text: &str| time(text, DAY.minus(Millis::new(1))))]
    until: Option<Timestamp>,

    /// Print no story, but what GET /v1/games/{id} gives
    #[arg(long, conflicts_with_all = ["actor", "since", "until"])]
    json: bool,
}

/// A time with its offset, or a date, which stands for the instant so far `into_day`.
fn time(text: &str, into_day: Millis) -> Result<Timestamp, &'static str> {
    if let Ok(time) = DateTime::parse_from_rfc3339(text) {
        return Ok(Timestamp::from_unix_ms(time.timestamp_millis()));
    }
    // chrono would read 01-02-03 as a day in the year 1.
    let day = text.parse::<NaiveDate>().ok().filter(|_| text.find('-') == Some(4));
    let day =
        day.ok_or("give a date (2030-01-31) or a time with its offset (2030-01-31T18:00:00Z)")?;
    let midnight = day.and_time(NaiveTime::MIN).and_utc().timestamp_millis();
    Ok(Timestamp::from_unix_ms(midnight).plus(into_day))
}

pub(crate) fn run(options: &Options, kinds: &Kinds) -> Result<(), Failure> {
    let &Options { at, since, until, json, .. } = options;
    if since.zip(until).is_some_and(|(since, until)| since > until) {
        return Err(Failure::usage("--since is later than --until"));
    }
    let viewer = options.player.clone().map_or(Viewer::Gm, Viewer::Player);
    let story = Story { viewer, actor: options.actor.clone(), since, until, last_version: at };
    let (report, state) =
        read(&options.file, &options.rules.beside(kinds)?, (!json).then_some(&story), at)?;
    if !json && at.is_none() {
        return Ok(());
    }
    let (game, now) = state.reached().ok_or_else(|| {
        let (at, last) = (at.unwrap_or_default(), report.version);
        Failure::usage(format!("there is no version {at}: the game has 1 to {last}"))
    })?;
    let view = GameView::of(report.header.game, &game, &story.viewer, now).map_err(untold)?;
    ignoring_broken_pipe(if json {
        print_json(&view)
    } else {
        let heading = [String::new(), format!("The state at version {}:", view.version)];
        print_lines(&heading).and_then(|()| print_indented(&view.state))
    })
}

/// Audits the whole file, and meanwhile prints `story` as far as there is no fault. The end is read
/// even after version `at`, since only the seal shows that the start is true.
fn read(
    file: &LogFile,
    kinds: &Kinds,
    story: Option<&Story>,
    at: Option<Version>,
) -> Result<(Report, StoryState), Failure> {
    let (mut audit, progress) = file.audit("Replaying", kinds)?;
    let kind = audit.header().kind.clone();
    let (mut state, mut page, mut told) = (StoryState::new(kind.clone(), at), String::new(), false);
    let print = |page: &mut String| {
        let printed = progress.suspend(|| io::stdout().write_all(std::mem::take(page).as_bytes()));
        printed.map_err(Failure::unwritten)
    };
    while let Some(hashed) = audit.next_record_reworded().map_err(|error| file.unreadable(error))? {
        if audit.fault().is_some() || audit.missing_script().is_some() {
            break;
        }
        state.follow(&hashed).map_err(untold)?;
        let Some(story) = story else { continue };
        for line in story.tell(&kind, &hashed).map_err(untold)? {
            let _ = writeln!(page, "{line}");
            told = true;
        }
        if page.len() >= PAGE_BYTES {
            print(&mut page)?;
        }
    }
    let report = audit.finish().map_err(|error| file.unreadable(error))?;
    progress.finish();
    let printed = print(&mut page);
    if let Some(fault) = &report.fault {
        let cause = format!("this log fails its audit, so do not rely on it. Fault at {fault}");
        return Err(Failure::failed(cause));
    }
    if let Some(script) = report.missing_script {
        return Err(Failure::usage(format!(
            "this log needs the script {script}. Give its file with --rules"
        )));
    }
    if story.is_some() && !told {
        let _ = writeln!(io::stderr(), "Nothing in this log matches.");
    }
    printed.map(|()| (report, state))
}

fn untold(cause: GameError) -> Failure {
    Failure::failed(format!("this log cannot be told: {cause}"))
}
