//! Shows a person at a terminal how many claims are settled, and which are running.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::Mutex;
use std::time::Duration;

/// A line on standard error, which goes when this is dropped. Nothing is drawn unless that is a terminal.
pub struct RunningClaims {
    bar: ProgressBar,
    names: Mutex<Vec<String>>,
}

impl RunningClaims {
    pub fn new(total: usize, is_shown: bool) -> Self {
        let template = "{bar:20} {pos} of {len} settled in {elapsed}; running {wide_msg}";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = if is_shown { ProgressBar::new(total as u64) } else { ProgressBar::hidden() };
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        // The time goes on while one claim runs for minutes.
        bar.enable_steady_tick(Duration::from_secs(1));
        Self { bar, names: Mutex::default() }
    }

    pub fn start(&self, name: &str) {
        self.change(|names| names.push(name.to_owned()));
    }

    /// Counts a claim as settled. The line is taken away while `announce` prints.
    pub fn finish(&self, name: &str, announce: impl FnOnce()) {
        self.bar.inc(1);
        self.change(|names| names.retain(|other| other != name));
        self.bar.suspend(announce);
    }

    fn change(&self, change: impl FnOnce(&mut Vec<String>)) {
        let mut names = self.names.lock().expect("no thread panics while it holds the names");
        change(&mut names);
        self.bar.set_message(names.join(", "));
        self.bar.force_draw();
    }
}
