//! Keeps the server's newest receipt, for `skald verify --receipt`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};
use skald_audit::Receipt;
use skald_core::{GameId, Id, printable};

use crate::keys;

/// One player's receipt for one game.
pub(super) struct ReceiptFile {
    game: GameId,
    path: PathBuf,
    has_warned: AtomicBool,
}

impl ReceiptFile {
    pub(super) fn new(folder: &Path, game: GameId, actor: &Id) -> Self {
        let path = folder.join("receipts").join(format!("{game}.{actor}.json"));
        Self { game, path, has_warned: AtomicBool::new(false) }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Keeps what the server `gave` as a receipt, and says whether it did. The game goes on either way.
    pub(super) fn keep(&self, gave: &Value) -> bool {
        let Err(cause) = self.write(gave) else { return true };
        if !self.has_warned.swap(true, Ordering::Relaxed) {
            let warning = format!("cannot keep a receipt in {}: {cause}", self.path.display());
            let _ = writeln!(io::stderr(), "skald: {}", printable(&warning));
        }
        false
    }

    fn write(&self, gave: &Value) -> io::Result<()> {
        let new = serde_json::from_value::<Receipt>(gave.clone())
            .ok()
            .filter(|receipt| receipt.is_signed_for(self.game))
            .ok_or_else(|| io::Error::other("the server gave none that is truly signed"))?;
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let old = fs::read(&self.path).ok();
        let old = old.and_then(|bytes| serde_json::from_slice::<Receipt>(&bytes).ok());
        // A game only grows, so this one may be the proof that the server has taken something back.
        if let Some(old) = old.filter(|old| old.seq() >= new.seq() && *old != new) {
            let aside = self.path.with_extension(format!("{}.json", old.seq()));
            if !aside.exists() {
                fs::rename(&self.path, aside)?;
            }
        }
        keys::write_secret(&self.path, &json!(new).to_string())
    }
}

#[cfg(test)]
mod tests {
    use skald_audit::Signer;
    use skald_core::{Hash, Seq};

    use super::*;

    #[test]
    fn neither_a_false_receipt_nor_a_game_that_went_back_costs_the_player_a_true_one() {
        let (folder, game) = (tempfile::tempdir().unwrap(), GameId::from_bits(1));
        let file = ReceiptFile::new(folder.path(), game, &Id::slug("ada", ""));
        let signer = Signer::from_bytes([7; 32]);
        let receipt = |game, seq| json!(signer.receipt(game, Seq::new(seq), Hash::ZERO));
        let read = |path: &Path| fs::read_to_string(path).unwrap().parse::<Value>().unwrap();
        assert!(file.keep(&receipt(game, 4)) && file.keep(&receipt(game, 5)));

        let mut forged = receipt(game, 5);
        forged["receipt"]["seq"] = json!(6);
        for gave in [forged, receipt(GameId::from_bits(2), 6), Value::Null] {
            assert!(file.write(&gave).is_err());
        }
        assert_eq!(read(file.path()), receipt(game, 5));

        assert!(file.keep(&receipt(game, 3)));
        assert_eq!(read(file.path()), receipt(game, 3));
        assert_eq!(read(&file.path().with_extension("5.json")), receipt(game, 5));
    }
}
