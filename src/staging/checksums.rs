//! The list of the files that quorad wrote to a folder, in the format of `sha256sum`.

use itertools::Itertools;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

/// SHA-256 in hex. It leaves out carriage returns, which git may add when it checks a file out.
pub fn checksum(input: impl Read) -> io::Result<String> {
    let (mut input, mut hasher) = (BufReader::new(input), Sha256::new());
    loop {
        let bytes = input.fill_buf()?;
        if bytes.is_empty() {
            return Ok(format!("{:x}", hasher.finalize()));
        }
        bytes.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
        let count = bytes.len();
        input.consume(count);
    }
}

/// A name has one checksum, unless a merge of two branches kept the lines of both.
#[derive(Default)]
pub struct Checksums(BTreeMap<PathBuf, Vec<String>>);

impl Checksums {
    /// The list's name in its folder.
    pub const FILE: &str = ".quorad.sha256";

    /// A missing list is empty. Lines of another form, such as a merge's markers, are dropped.
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut list = Self::default();
        if path.is_file() {
            let bytes = fs::read(path)?;
            let text = String::from_utf8_lossy(&bytes);
            for (checksum, name) in text.lines().filter_map(|line| line.split_once("  ")) {
                list.0.entry(name.into()).or_default().push(checksum.to_owned());
            }
        }
        Ok(list)
    }

    pub fn of(&self, name: &Path) -> &[String] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn record(&mut self, name: &Path, checksum: String) {
        self.0.insert(name.to_owned(), vec![checksum]);
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Path) -> bool) {
        self.0.retain(|name, _| is_kept(name));
    }
}

impl fmt::Display for Checksums {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, checksums) in &self.0 {
            let name = name.iter().map(|part| part.to_string_lossy()).join("/");
            checksums.iter().try_for_each(|checksum| writeln!(f, "{checksum}  {name}"))?;
        }
        Ok(())
    }
}
