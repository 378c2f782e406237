//! The files themselves.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jsonschema::Validator;
use serde_json::Value;
use skald_testkit::kinds;

/// The text of each file. They are read once, after any update, so no test sees one half written.
pub(crate) static FILES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schemas");
    if std::env::var_os("UPDATE_SCHEMAS").is_some_and(|value| value == "1") {
        rewrite(&root);
    }
    let name = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    under(&root).iter().map(|path| (name(path), fs::read_to_string(path).unwrap())).collect()
});

fn under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { under(&path) } else { vec![path] }).collect()
}

fn rewrite(root: &Path) {
    let documents = skald_gateway::documents(&kinds().all());
    under(root).iter().for_each(|path| fs::remove_file(path).unwrap());
    for (name, text) in documents {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

pub(crate) fn read(name: &str) -> Value {
    serde_json::from_str(&FILES[name]).unwrap()
}

/// A schema that values are held to.
pub(crate) struct Check(Validator);

impl Check {
    pub(crate) fn of(schema: &Value) -> Self {
        Self(
            jsonschema::draft202012::options().should_validate_formats(true).build(schema).unwrap(),
        )
    }

    pub(crate) fn file(name: &str) -> Self {
        Self::of(&read(name))
    }

    /// The schema at `pointer` in an OpenAPI or AsyncAPI document.
    pub(crate) fn within(name: &str, pointer: &str) -> Self {
        let mut document = read(name);
        document["$ref"] = format!("#{pointer}").into();
        Self::of(&document)
    }

    pub(crate) fn takes(&self, value: &Value) -> bool {
        self.0.is_valid(value)
    }

    #[track_caller]
    pub(crate) fn assert(&self, value: &Value) {
        if !self.takes(value) {
            let fault = self.0.validate(value).unwrap_err();
            panic!("{value} does not fit at {}: {fault}", fault.instance_path());
        }
    }
}

#[test]
fn the_files_are_exactly_what_the_types_give() {
    let wanted: BTreeMap<_, _> = skald_gateway::documents(&kinds().all()).into_iter().collect();
    let mut stale: Vec<_> = wanted.keys().chain(FILES.keys()).collect();
    stale.retain(|name| wanted.get(*name) != FILES.get(*name));
    stale.sort();
    stale.dedup();
    assert!(
        stale.is_empty(),
        "stale, missing or extra under schemas/: {stale:?}. Run `UPDATE_SCHEMAS=1 cargo test -p skald-gateway`."
    );
}
