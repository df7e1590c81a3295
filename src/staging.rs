//! Writes a set of files to a folder: all of them, or none.

use crate::Error;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Files on their way to a folder. Nothing has a name on disk before [`Staging::commit`], so a run
/// that fails or is killed before then leaves everything as it was.
pub(crate) struct Staging {
    folder: PathBuf,
    files: Vec<(PathBuf, Contents)>,
}

enum Contents {
    Text(String),
    Stream(File),
}

impl Contents {
    fn write(&mut self, path: &Path) -> io::Result<()> {
        match self {
            Self::Text(text) => fs::write(path, text),
            Self::Stream(file) => {
                file.rewind()?;
                io::copy(file, &mut File::create(path)?).map(drop)
            }
        }
    }
}

/// Folders that did not exist, innermost first. Dropping it removes those that are still empty.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

impl Staging {
    /// Fails at once if the folder cannot be created or written to.
    pub fn new(folder: &Path) -> Result<Self, Error> {
        nameless_file(folder).map_err(Error::cannot("write to the folder", folder))?;
        Ok(Self { folder: folder.to_owned(), files: Vec::new() })
    }

    /// Staging for one file, and that file's name.
    pub fn for_file(path: &Path) -> Result<(Self, PathBuf), Error> {
        let target = followed(path);
        let (Some(folder), Some(name)) = (target.parent(), target.file_name()) else {
            return Err(Error::invalid(format!("{} is not the name of a file", path.display())));
        };
        let folder = if folder == Path::new("") { Path::new(".") } else { folder };
        Ok((Self::new(folder)?, name.into()))
    }

    pub fn add(&mut self, name: impl Into<PathBuf>, text: String) {
        self.files.push((name.into(), Contents::Text(text)));
    }

    /// Where to write a file that may be too large for memory.
    pub fn stream(&mut self, name: PathBuf) -> io::Result<File> {
        let file = nameless_file(&self.folder)?;
        self.files.push((name, Contents::Stream(file.try_clone()?)));
        Ok(file)
    }

    /// Creates the folder, puts every file in place, and returns their paths.
    pub fn commit(mut self) -> Result<Vec<PathBuf>, Error> {
        let missing = self.folder.ancestors().take_while(|folder| !folder.exists());
        let _created = NewFolders(missing.map(Path::to_owned).collect());
        let prepare = || {
            fs::create_dir_all(&self.folder)?;
            let scratch = TempDir::with_prefix_in(".quorad-", &self.folder)?;
            ["new", "old"].iter().try_for_each(|part| fs::create_dir(scratch.path().join(part)))?;
            Ok(scratch)
        };
        let scratch = prepare().map_err(Error::cannot("write to the folder", &self.folder))?;
        let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
        for (name, contents) in &mut self.files {
            let written = contents.write(&new.join(&name));
            written.map_err(Error::cannot("write", &self.folder.join(name)))?;
        }
        let names: Vec<_> = self.files.into_iter().map(|(name, _)| name).collect();
        let target = |name: &PathBuf| followed(&self.folder.join(name));
        let replace = |name: &PathBuf| {
            let path = target(name);
            if path.is_file() {
                fs::copy(&path, old.join(name))?;
            } else if path.exists() {
                return Err(io::Error::other("something other than a file has that name"));
            }
            fs::rename(new.join(name), path)
        };
        for (done, name) in names.iter().enumerate() {
            if let Err(cause) = replace(name) {
                for name in &names[..done] {
                    // The first failure is the one to report, whether or not this undoing works.
                    let path = target(name);
                    let _ = if old.join(name).exists() {
                        fs::rename(old.join(name), path)
                    } else {
                        fs::remove_file(path)
                    };
                }
                return Err(Error::cannot("write", &self.folder.join(name))(cause));
            }
        }
        Ok(names.iter().map(|name| self.folder.join(name)).collect())
    }
}

/// A file that the system removes when it is closed, on the disk where `folder` is or will be.
fn nameless_file(folder: &Path) -> io::Result<File> {
    let existing = folder.ancestors().find(|folder| folder.exists());
    tempfile::tempfile_in(existing.unwrap_or(Path::new(".")))
}

/// Renaming onto a link would replace the link, and leave the file that it leads to out of date.
fn followed(path: &Path) -> PathBuf {
    let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    target.unwrap_or_else(|| path.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_midway_restores_the_folder() {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("kept"), "old").unwrap();
        fs::create_dir(folder.path().join("blocked")).unwrap();
        let mut staging = Staging::new(folder.path()).unwrap();
        for name in ["kept", "fresh", "blocked"] {
            staging.add(name, "new".to_owned());
        }
        assert!(staging.commit().unwrap_err().to_string().contains("blocked"));
        assert_eq!(fs::read_to_string(folder.path().join("kept")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
