//! Reads a query as strictly as a body: a slip in `if_version` must not pass for no check at all.

use axum::extract::Query;
use axum::http::Uri;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use skald_core::{Problem, input, nearest, printable, quoted};

/// The query of a route that takes none.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct NoQuery {}

/// A query's names and values, decoded but not yet judged.
pub(crate) struct Pairs(Vec<(String, String)>);

impl Pairs {
    pub(crate) fn of(uri: &Uri) -> Self {
        // Any text decodes as pairs of strings.
        Self(Query::try_from_uri(uri).map(|Query(pairs)| pairs).unwrap_or_default())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(given, _)| given == name)
    }

    /// Removes the first value of `name`.
    pub(crate) fn take(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(given, _)| given == name)?;
        Some(self.0.remove(index).1)
    }

    /// These pairs as an object of strings, if `schema` knows every name and none is repeated.
    pub(crate) fn strings(self, schema: &Schema) -> Result<Map<String, Value>, Problem> {
        let mut fields = Map::new();
        for (name, value) in self.0 {
            if !parameters(schema).any(|(known, _)| *known == name) {
                return Err(unknown(&name, schema));
            }
            if fields.contains_key(&name) {
                return Err(Problem::invalid(format!("`{}` is given twice.", printable(&name))));
            }
            fields.insert(name, value.into());
        }
        Ok(fields)
    }

    /// These pairs as a `Q`, whose `schema` says which of them are not text.
    pub(crate) fn typed<Q: DeserializeOwned>(self, schema: &Schema) -> Result<Q, Problem> {
        let mut fields = self.strings(schema)?;
        for (name, _) in parameters(schema).filter(|(_, schema)| is_literal(schema)) {
            // What is no literal stays text, for the reader to name.
            if let Some(value) = fields.get_mut(name)
                && let Some(literal) = value.as_str().and_then(literal)
            {
                *value = literal;
            }
        }
        input::typed(&Value::Object(fields), "")
    }
}

/// The name and the schema of each parameter of a query.
pub(crate) fn parameters(schema: &Schema) -> impl Iterator<Item = (&String, &Value)> {
    schema.get("properties").and_then(Value::as_object).into_iter().flatten()
}

fn is_literal(schema: &Value) -> bool {
    let types = &schema["type"];
    let types = types.as_array().map_or(std::slice::from_ref(types), Vec::as_slice);
    types.iter().any(|name| name == "integer" || name == "boolean")
}

/// Leading zeros pass, so that a CloudEvent's `position` or `sequence` serves as `after`.
fn literal(text: &str) -> Option<Value> {
    let number = text.parse::<u64>().ok().map(Value::from);
    number.or_else(|| text.parse::<bool>().ok().map(Value::from))
}

fn unknown(name: &str, schema: &Schema) -> Problem {
    let known: Vec<_> = parameters(schema).map(|(known, _)| known.as_str()).collect();
    let hint = match nearest(name, known.iter().copied()) {
        Some(word) => format!("Did you mean `{word}`?"),
        None if known.is_empty() => "It takes none.".into(),
        None => format!("Known: {}.", known.join(", ")),
    };
    Problem::invalid(format!("This route does not take the parameter {}. {hint}", quoted(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Asked {
        limit: Option<u64>,
        cursor: Option<String>,
    }

    fn read(query: &str) -> Result<Asked, Problem> {
        Pairs::of(&format!("/?{query}").parse().unwrap()).typed(&schemars::schema_for!(Asked))
    }

    #[test]
    fn digits_are_a_number_only_where_a_number_is_wanted() {
        let asked = read("limit=5&cursor=%37").unwrap();
        assert_eq!(asked, Asked { limit: Some(5), cursor: Some("7".into()) });
        assert_eq!(read("").unwrap(), Asked { limit: None, cursor: None });
    }

    #[test]
    fn a_number_may_be_padded_as_a_cloud_event_pads_it() {
        assert_eq!(read("limit=00000000000000000012").unwrap().limit, Some(12));
    }

    #[test]
    fn a_bad_parameter_is_named() {
        for (query, said) in [
            ("limit=ten", "`limit` must be a whole number, 0 or more, not \"ten\""),
            ("limit=-1", "not \"-1\""),
            ("limit=1.5", "not \"1.5\""),
            ("limit=null", "not \"null\""),
            ("limit=", "not \"\""),
            ("limit=99999999999999999999999", "`limit` must be"),
            ("limit=1&limit=1", "`limit` is given twice"),
            ("limti=1", "\"limti\". Did you mean `limit`?"),
            ("%1b=1", "\"\\u{1b}\". Known: cursor, limit."),
        ] {
            let problem = read(query).unwrap_err();
            assert!(problem.status == 400 && problem.detail.contains(said), "{query}: {problem}");
        }
    }

    #[test]
    fn a_misplaced_token_is_not_repeated() {
        assert!(!read("token=secret").unwrap_err().detail.contains("secret"));
    }
}
