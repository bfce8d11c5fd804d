//! A job's events on stderr: a bar for each stage on a terminal, and plain lines elsewhere.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use dasapada::text::printable;
use dasapada::{Event, Monitor, Progress, Stage};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

const TICKS: u64 = 1000;
const LINE_EVERY: Duration = Duration::from_secs(10);

/// Its bar is cleared when it is dropped.
struct Shown {
    stage: Stage,
    bar: ProgressBar,
    last_line: Option<Instant>,
}

pub fn monitor() -> Monitor {
    let shown = Mutex::new(None);
    Monitor::default().on_event(move |event| match (event, shown.lock()) {
        (Event::Progress(progress), Ok(mut shown)) => update(&mut shown, progress),
        (Event::Note(text), _) => drop(writeln!(io::stderr(), "note: {}", printable(text))),
        _ => {}
    })
}

fn update(shown: &mut Option<Shown>, progress: &Progress) {
    let stage = match progress.stage {
        Stage::Playing => "playing",
        Stage::Learning => "learning",
        Stage::Measuring => "measuring",
    };
    shown.take_if(|shown| shown.stage != progress.stage);
    let shown = shown.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{prefix:>9} [{bar:28}] {percent:>3}%  {msg}")
            .expect("the template is valid");
        let bar =
            ProgressBar::new(TICKS).with_style(style.progress_chars("=> ")).with_prefix(stage);
        Shown { stage: progress.stage, bar, last_line: None }
    });
    let left = humantime::format_duration(Duration::from_secs(progress.left.as_secs()));
    let message = format!("{} games, about {left} left", HumanCount(progress.games));
    if !shown.bar.is_hidden() {
        shown.bar.set_position((progress.done * TICKS as f64) as u64);
        shown.bar.set_message(message);
    } else if shown.last_line.is_none_or(|last| last.elapsed() >= LINE_EVERY) {
        shown.last_line = Some(Instant::now());
        let _ = writeln!(io::stderr(), "{stage}: {:.0}%, {message}", 100.0 * progress.done);
    }
}
