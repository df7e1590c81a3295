//! Works out where output files go. It resolves symbolic links, names backups, and creates folders
//! that are removed again if nothing is written to them.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Resolves every symbolic link in a path, even one to something that does not exist yet. Files are
/// renamed onto the result, because renaming onto a link would replace the link and leave its
/// target out of date.
pub fn followed(path: &Path) -> io::Result<PathBuf> {
    let path = Path::new(".").join(path);
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        result => return result,
    }
    // The path does not exist, so resolve its parent, and then follow its last part if that is a
    // dangling link.
    let Some((parent, name)) = path.parent().zip(path.file_name()) else { return Ok(path) };
    let parent = followed(parent)?;
    let path = parent.join(name);
    path.read_link().map_or(Ok(path), |target| followed(&parent.join(target)))
}

/// Returns the first of `NAME.orig`, `NAME.orig2`, `NAME.orig3` and so on that is free.
pub fn unused_backup(path: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".orig".to_owned() } else { format!(".orig{number}") });
        PathBuf::from(name)
    };
    let mut names = (1..=u32::MAX).map(numbered);
    names.find(|name| name.symlink_metadata().is_err()).expect("no folder has that many files")
}

/// The folders that `create` made. Dropping it removes those that are still empty. Each is listed
/// before its parent, because a parent can be removed only once its children are gone.
#[derive(Default)]
pub struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    /// Creates `folder` and any missing ancestors, and puts them at the front of the list, deepest
    /// first.
    pub fn create(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        self.0.splice(..0, missing.map(Path::to_owned));
        fs::create_dir_all(folder)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
