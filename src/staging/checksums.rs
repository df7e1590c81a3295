//! Reads and writes the list of the files that quorad wrote to a folder, in the format of
//! `sha256sum`. A file whose checksum differs from the listed one has been edited.

use crate::Error;
use itertools::Itertools;
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The list's name in its folder.
pub const LIST_FILE: &str = ".quorad.sha256";

/// The checksums of each file. A file has one, unless a merge of two branches kept the lines of
/// both.
pub type Checksums = HashMap<PathBuf, Vec<String>>;

/// Returns the SHA-256 in hex. It skips carriage returns, which git may add when it checks a file
/// out. The input is read in blocks, since a waveform may not fit in memory.
pub fn checksum(mut input: impl Read) -> io::Result<String> {
    let (mut hasher, mut block) = (Sha256::new(), [0; 8192]);
    while let count @ 1.. = input.read(&mut block)? {
        block[..count].split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    }
    Ok(format!("{:x}", hasher.finalize()))
}

/// Reads a folder's list, which is empty if it does not exist. Lines of another form, such as a
/// merge's markers, are dropped.
pub fn read_list(folder: &Path) -> Result<Checksums, Error> {
    let path = folder.join(LIST_FILE);
    if !path.is_file() {
        return Ok(Checksums::new());
    }
    let bytes = fs::read(&path).map_err(Error::cannot("read", &path))?;
    let text = String::from_utf8_lossy(&bytes);
    let entries = text.lines().filter_map(|line| line.split_once("  "));
    Ok(entries.map(|(checksum, name)| (name.into(), checksum.to_owned())).into_group_map())
}

/// Returns the text of a list. It is sorted by name, and a name has `/` between its parts on every
/// system.
pub fn list_text(checksums: &Checksums) -> String {
    let lines = checksums.iter().sorted().flat_map(|(name, checksums)| {
        let name = name.iter().map(|part| part.to_string_lossy()).join("/");
        checksums.iter().map(move |checksum| format!("{checksum}  {name}\n"))
    });
    lines.collect()
}
