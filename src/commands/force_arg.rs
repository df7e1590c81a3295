//! `--force`, which every command that writes files takes.

#[derive(clap::Args, Clone, Copy)]
pub struct ForceArg {
    /// Also replace files that quorad did not write, or that were edited since
    #[arg(id = "force", long = "force")]
    pub is_given: bool,
}
