//! A copy of a SQLite store, made beside its server.

use std::fs::File;
use std::io;
use std::path::Path;

use super::connect_for_reading;

/// Writes the store in `folder` to the new file `to`, whole or not at all, for its owner alone.
///
/// `VACUUM INTO` reads in one transaction. SQLite's backup API begins again after every commit of
/// another connection, and so never ends under load.
pub fn back_up(folder: &Path, to: &Path) -> io::Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let beside = to.parent().filter(|parent| !parent.as_os_str().is_empty());
    let beside = beside.unwrap_or(Path::new("."));
    let copy = tempfile::NamedTempFile::new_in(beside)?;
    let path = copy.path().to_str().ok_or_else(|| io::Error::other("its folder is not UTF-8"))?;
    connect_for_reading(&folder.join(crate::SQLITE_FILE))
        .and_then(|store| store.execute("VACUUM INTO ?", [path]))
        .map_err(io::Error::other)?;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(to)?;
    if cfg!(unix) { File::open(beside)?.sync_all() } else { Ok(()) }
}
