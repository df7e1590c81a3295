//! Writes a set of files to a folder. Either all of them are written or none is, and a file that
//! holds someone's work is replaced only under `--force`.
//!
//! `provenance` decides whether quorad wrote each file that is in the way, with the help of the
//! folder's `checksums`. `replace` then swaps the files in, while `exclusive` locks out other runs
//! and defers signals.

mod checksums;
mod contents;
#[cfg(unix)]
mod exclusive;
mod paths;
mod provenance;
mod replace;

use crate::message::note;
use crate::{Error, ErrorKind};
use checksums::{Checksums, LIST_FILE, checksum, list_text, read_list};
use contents::Contents;
use itertools::Itertools;
use paths::{NewFolders, followed, unused_backup};
use provenance::Provenance;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// A refusal names this many files, and counts the rest.
const MOST_NAMED: usize = 8;

/// Files on their way to a folder. Nothing has a name on disk before [`Staging::commit`], so a run
/// that fails or is killed before then leaves everything as it was.
pub(crate) struct Staging {
    /// The folder as the user wrote it, which is how messages name it.
    folder: PathBuf,
    /// Where the folder is or will be, once any links are followed.
    pub location: PathBuf,
    force: bool,
    files: Vec<(PathBuf, Contents)>,
}

impl Staging {
    /// Fails at once if the folder cannot be created or written to. With `force`, it will also
    /// replace files that quorad did not write, or that were edited since.
    pub fn new(folder: &Path, force: bool) -> Result<Self, Error> {
        let cannot = || Error::cannot("write to the folder", folder);
        let location = followed(folder).map_err(cannot())?;
        // Creating a file there shows that the folder can be written to.
        nameless_file(&location).map_err(cannot())?;
        Ok(Self { folder: folder.to_owned(), location, force, files: Vec::new() })
    }

    /// Prepares to write the one file at `path`, which may be too large for memory. Also returns a
    /// temporary file for the caller to fill. Fails at once if a user's file is in the way.
    pub fn for_stream(path: &Path, force: bool) -> Result<(File, Self), Error> {
        let cannot = || Error::cannot("write", path);
        let target = if path.is_symlink() { &followed(path).map_err(cannot())? } else { path };
        let (Some(folder), Some(name)) = (target.parent(), target.file_name()) else {
            return Err(Error::invalid(format!("{} is not the name of a file", path.display())));
        };
        let folder = if folder == Path::new("") { Path::new(".") } else { folder };
        let mut staging = Self::new(folder, force)?;
        staging.reserve(&[name])?;
        let file = nameless_file(&staging.location).map_err(cannot())?;
        staging.files.push((name.into(), Contents::Stream(file.try_clone().map_err(cannot())?)));
        Ok((file, staging))
    }

    /// Adds a text file, whose name is relative to the folder.
    pub fn add(&mut self, name: impl Into<PathBuf>, text: String) {
        self.files.push((name.into(), Contents::Text(text)));
    }

    /// Adds every file under `source`, with its sub-folders and its permissions. The files are read
    /// by [`Staging::commit`], so they must last until then.
    pub fn add_tree(&mut self, source: &Path) -> Result<(), Error> {
        // A stack of the names, relative to `source`, that are yet to be visited. A folder's entries
        // are pushed in reverse, so that they come off in sorted order.
        let mut names = vec![PathBuf::new()];
        while let Some(name) = names.pop() {
            let path = source.join(&name);
            if path.is_dir() {
                let entries = fs::read_dir(&path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
                let entries = entries.map_err(Error::cannot("read", &path))?;
                let inner = entries.iter().map(fs::DirEntry::file_name);
                let inner = inner.filter(|inner| inner != LIST_FILE).sorted().rev();
                names.extend(inner.map(|inner| name.join(inner)));
            } else {
                self.files.push((name, Contents::CopyOf(path)));
            }
        }
        Ok(())
    }

    /// Fails if a file that quorad did not write has one of these names, so that a command can
    /// refuse before its long work. An edited file is left for [`Staging::commit`] to judge, since
    /// it may equal the new one.
    pub fn reserve(&self, names: &[impl AsRef<Path>]) -> Result<(), Error> {
        let (checksums, mut obstacles) = (read_list(&self.folder)?, Vec::new());
        for name in names.iter().map(AsRef::as_ref) {
            if self.provenance(name, None, &checksums)? == Provenance::Foreign {
                obstacles.push((name, Provenance::Foreign));
            }
        }
        self.refuse(&obstacles)
    }

    /// Creates the folder, puts every file in place, and returns their paths. It writes nothing if
    /// a user's file or an edited one is in the way. A file that looks like quorad's but has no
    /// checksum is backed up first.
    pub fn commit(self) -> Result<Vec<PathBuf>, Error> {
        let mut created = NewFolders::default();
        let cannot = || Error::cannot("write to the folder", &self.folder);
        created.create(&self.location).map_err(cannot())?;
        #[cfg(unix)]
        let _lock = exclusive::lock(&self.location, &self.folder).map_err(cannot())?;

        let (mut checksums, mut obstacles, mut backups) =
            (read_list(&self.folder)?, vec![], vec![]);
        // Forget the files that have been deleted.
        checksums.retain(|name, _| self.location.join(name).exists());
        // Judge each file that is in the way, and record the checksum of the one that replaces it.
        for (name, contents) in &self.files {
            let path = self.folder.join(name);
            let checksum = contents.reader().and_then(checksum);
            let checksum = checksum.map_err(Error::cannot("write", &path))?;
            match self.provenance(name, Some((contents, &checksum)), &checksums)? {
                Provenance::Replaceable => {}
                Provenance::Unconfirmed => backups.push((unused_backup(&path), path)),
                obstacle => obstacles.push((name.as_path(), obstacle)),
            }
            checksums.insert(name.clone(), vec![checksum]);
        }
        self.refuse(&obstacles)?;

        // The backups, the new files and the list of checksums are all replaced as one set.
        let paths = self.files.iter().map(|(name, _)| self.folder.join(name)).collect_vec();
        let copies =
            backups.iter().map(|(backup, path)| (backup.clone(), Contents::CopyOf(path.clone())));
        let files = paths.iter().cloned().zip(self.files.into_iter().map(|(_, contents)| contents));
        let list = (self.folder.join(LIST_FILE), Contents::Text(list_text(&checksums)));
        #[cfg(unix)]
        let _signals = exclusive::defer_signals().map_err(Error::cannot("write", &self.folder))?;
        replace::all(copies.chain(files).chain([list]))?;
        for (backup, path) in backups {
            let cause =
                format!("quorad has no checksum to tell whether {} was edited", path.display());
            note(format_args!("note: {cause}, so its old text is kept in {}", backup.display()));
        }
        Ok(paths)
    }

    /// Judges the file that has this name now. `new` is what would replace it, with its checksum.
    fn provenance(
        &self,
        name: &Path,
        new: Option<(&Contents, &str)>,
        checksums: &Checksums,
    ) -> Result<Provenance, Error> {
        let path = self.folder.join(name);
        let recorded = checksums.get(name).map_or(&[][..], Vec::as_slice);
        let provenance = match (path.exists(), path.is_file()) {
            (true, false) => Err(io::Error::other("something other than a file has that name")),
            (true, true) if !self.force => Provenance::of(&path, recorded, new),
            _ => Ok(Provenance::Replaceable),
        };
        provenance.map_err(Error::cannot("write", &path))
    }

    /// Fails with a message that names the files in the way, unless there are none.
    fn refuse(&self, obstacles: &[(&Path, Provenance)]) -> Result<(), Error> {
        let named = obstacles.iter().take(MOST_NAMED).map(|(name, provenance)| {
            let cause = match provenance {
                Provenance::Edited => "was edited after quorad wrote it",
                _ => "was not written by quorad",
            };
            format!("{} {cause}", self.folder.join(name).display())
        });
        let rest = obstacles.len().saturating_sub(MOST_NAMED);
        let causes =
            named.chain((rest > 0).then(|| format!("{rest} more are in the way"))).join("; ");
        let them = match obstacles {
            [] => return Ok(()),
            [_] => "it",
            _ => "them",
        };
        let remedy = format!("move {them}, write elsewhere, or replace {them} with --force");
        Err(Error::new(ErrorKind::Environment, format!("{causes}. Nothing was written: {remedy}")))
    }
}

/// Creates a file that the system removes when it is closed, on the disk where `folder` is or will
/// be.
fn nameless_file(folder: &Path) -> io::Result<File> {
    let existing = folder.ancestors().find(|folder| folder.exists());
    tempfile::tempfile_in(existing.unwrap_or(Path::new(".")))
}
