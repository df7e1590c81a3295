//! Defines `--threads`, which every command that works in parallel takes.

#[derive(clap::Args, Clone, Copy)]
pub struct ThreadsArg {
    /// Work on N threads at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsArg {
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }
}
