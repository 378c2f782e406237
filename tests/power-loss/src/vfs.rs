//! A SQLite VFS that keeps, beside each file, the file as it was when it was last synced.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_int};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, OnceLock};
use std::{fs, ptr};

use rusqlite::ffi::{
    SQLITE_OK, SQLITE_OPEN_MAIN_DB, SQLITE_OPEN_WAL, sqlite3_file, sqlite3_io_methods, sqlite3_vfs,
    sqlite3_vfs_find, sqlite3_vfs_register,
};

type Open = unsafe extern "C" fn(
    *mut sqlite3_vfs,
    *const c_char,
    *mut sqlite3_file,
    c_int,
    *mut c_int,
) -> c_int;
type SyncFile = unsafe extern "C" fn(*mut sqlite3_file, c_int) -> c_int;

static REAL_OPEN: OnceLock<Open> = OnceLock::new();
/// Each open file's path and its own way to sync, by its address. It is held while a sync is
/// copied, so that power is lost between syncs.
static FILES: Mutex<BTreeMap<usize, (PathBuf, SyncFile)>> = Mutex::new(BTreeMap::new());

/// While a folder has a file of this name, syncs in it do nothing.
pub(crate) const IGNORE_SYNCS: &str = "ignore-syncs";

/// Makes this the VFS of every database that the process opens from now on.
pub(crate) fn install() {
    static INSTALLED: Once = Once::new();
    // SAFETY: SQLite always has a default VFS, and the copy of it is never freed.
    INSTALLED.call_once(|| unsafe {
        let real = *sqlite3_vfs_find(ptr::null());
        REAL_OPEN.set(real.xOpen.unwrap()).unwrap();
        let ours = sqlite3_vfs { zName: c"power-loss".as_ptr(), xOpen: Some(open), ..real };
        assert_eq!(sqlite3_vfs_register(Box::leak(Box::new(ours)), 1), SQLITE_OK);
    });
}

/// Fills the folder `to` with what a disk would have of the store in `from`, had its power failed now.
pub(crate) fn lose_power(from: &Path, to: &Path) {
    let _no_sync = FILES.lock().unwrap();
    for name in ["skald.db", "skald.db-wal"] {
        if synced(&from.join(name)).exists() {
            fs::copy(synced(&from.join(name)), to.join(name)).unwrap();
        }
    }
}

fn synced(file: &Path) -> PathBuf {
    file.with_added_extension("synced")
}

unsafe extern "C" fn open(
    vfs: *mut sqlite3_vfs,
    name: *const c_char,
    file: *mut sqlite3_file,
    flags: c_int,
    opened_as: *mut c_int,
) -> c_int {
    // SAFETY: the arguments are SQLite's own. A file that opened has methods, and a database or its
    // write-ahead log has a name.
    unsafe {
        let status = REAL_OPEN.get().unwrap()(vfs, name, file, flags, opened_as);
        if status == SQLITE_OK && flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL) != 0 {
            let (real, path) = (*(*file).pMethods, CStr::from_ptr(name).to_str().unwrap());
            FILES.lock().unwrap().insert(file.addr(), (path.into(), real.xSync.unwrap()));
            (*file).pMethods =
                Box::leak(Box::new(sqlite3_io_methods { xSync: Some(sync), ..real }));
        }
        status
    }
}

unsafe extern "C" fn sync(file: *mut sqlite3_file, flags: c_int) -> c_int {
    let files = FILES.lock().unwrap();
    let (path, real_sync) = &files[&file.addr()];
    if !path.with_file_name(IGNORE_SYNCS).exists() {
        fs::copy(path, synced(path)).unwrap();
    }
    // SAFETY: it is this file's own method, with SQLite's arguments.
    unsafe { real_sync(file, flags) }
}
