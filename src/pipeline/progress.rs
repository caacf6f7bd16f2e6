//! What long work says on standard error, and how long its stages took.

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use std::fmt;
use std::io::Write;
use std::time::{Duration, Instant};

/// A line on standard error. If that is full or closed, the work goes on without it.
pub fn note(line: impl fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Units differ widely in cost, so the estimate uses the average so far and not the recent rate.
fn time_left(state: &ProgressState, text: &mut dyn fmt::Write) {
    let seconds = state.elapsed().as_secs_f32() * (1.0 / state.fraction() - 1.0);
    if let Ok(left) = Duration::try_from_secs_f32(seconds) {
        let _ = write!(text, "about {} left", HumanDuration(left));
    }
}

/// A bar on standard error, shown only if that is a terminal.
pub fn progress(task: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, {elapsed}, {left}");
    let style = style.expect("the template is valid").progress_chars("=> ").with_key("left", time_left);
    let bar = ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(task)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

pub struct Stages {
    since: Instant,
    pub done: Vec<(&'static str, Duration)>,
}

impl Stages {
    pub fn since(began: Instant) -> Stages {
        Stages { since: began, done: Vec::new() }
    }

    pub fn end(&mut self, stage: &'static str) {
        self.done.push((stage, self.since.elapsed()));
        self.since = Instant::now();
    }
}
