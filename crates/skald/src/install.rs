//! Installs a server's scripts, and with `--watch` installs them again as they are saved.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use skald_core::{Hash, Kind, Kinds, printable};
use skald_script::{Library, Source};
use skald_store::Store;
use tokio::task::block_in_place;

use crate::Failure;
use crate::scripts::{self, RulesFlag};

const WATCH_INTERVAL: Duration = Duration::from_millis(200);

/// The scripts that `--rules` names, as they were last read.
pub(crate) struct Installer {
    flag: RulesFlag,
    compiled: Kinds,
    /// What each file held when it was last looked at, or why it could not be read.
    seen: BTreeMap<PathBuf, Result<Hash, String>>,
    /// The file of each kind.
    owners: BTreeMap<String, PathBuf>,
    waiting: Vec<(Source, Kind)>,
}

impl Installer {
    /// Loads every script, or says what is wrong with the first that does not load.
    pub(crate) fn load(flag: &RulesFlag, compiled: &Kinds) -> Result<Self, Failure> {
        let (flag, compiled) = (flag.clone(), compiled.clone());
        let (seen, owners, waiting) = Default::default();
        let mut installer = Self { flag, compiled, seen, owners, waiting };
        let files = installer.flag.files().map_err(Failure::usage)?;
        files.into_iter().try_for_each(|file| installer.look_at(file)).map_err(Failure::usage)?;
        Ok(installer)
    }

    /// Loads `file` if it has changed.
    fn look_at(&mut self, file: PathBuf) -> Result<(), String> {
        let source = scripts::read(&file);
        let content = source.as_ref().map(|source| source.hash).map_err(String::clone);
        if self.seen.insert(file.clone(), content.clone()).as_ref() == Some(&content) {
            return Ok(());
        }
        let source = source?;
        let kind = scripts::load(source.clone(), &self.compiled)?;
        let rival = self.owners.get(kind.name()).filter(|owner| **owner != file && owner.exists());
        if let Some(rival) = rival.filter(|rival| self.seen.get(*rival) != Some(&content)) {
            return Err(format!(
                "{} and {} are both of the kind {kind:?}",
                rival.display(),
                file.display()
            ));
        }
        self.owners.retain(|_, owner| *owner != file);
        self.owners.insert(kind.name().into(), file);
        self.waiting.push((source, kind));
        Ok(())
    }

    /// A script is stored before any game can pin it.
    pub(crate) async fn install(
        &mut self,
        store: &Store,
        library: &Library,
    ) -> skald_store::Result<()> {
        while let Some((Source { file, text, hash }, kind)) = self.waiting.first() {
            store.add_script(kind.name(), file, text).await?;
            tracing::info!(kind = kind.name(), script = %hash, file = %printable(file), "a script is installed");
            library.install(self.waiting.remove(0).1);
        }
        Ok(())
    }

    /// Never ends. It compares contents, which works for every editor, container and file system.
    pub(crate) async fn watch(mut self, store: Store, library: Arc<Library>) {
        loop {
            tokio::time::sleep(WATCH_INTERVAL).await;
            // What could not be stored is tried again first.
            if self.waiting.is_empty() {
                block_in_place(|| self.look_again());
            }
            if let Err(cause) = self.install(&store, &library).await {
                tracing::warn!(%cause, "a script is not installed yet");
            }
        }
    }

    fn look_again(&mut self) {
        let in_each =
            |path: &PathBuf| RulesFlag { rules: vec![path.clone()] }.files().unwrap_or_default();
        let files = Vec::from_iter(self.flag.rules.iter().flat_map(in_each));
        self.seen.retain(|file, _| files.contains(file));
        for file in files {
            if let Err(cause) = self.look_at(file) {
                tracing::error!(cause = %printable(&cause), "a script does not load, so the last good one stays");
            }
        }
    }
}
