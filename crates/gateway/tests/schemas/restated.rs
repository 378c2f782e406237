//! Released promises that `openapi.json` keeps in other words, for the sake of client generators.

use serde_json::{Map, Value};

use crate::released::of;

const COMPONENTS: &str = "openapi.json/components/schemas/";

/// The unions whose shared fields were released beside their cases, and now stand in each.
const SPREAD: [&str; 4] =
    ["GameView", "Seen", "chores.event.EffectApplied.data", "request.CreateGame"];

/// The maps that were released with `patternProperties`, and now have `propertyNames`.
const MAPS: [&str; 2] = ["chores.setup/properties/discounts", "chores.setup/properties/prices"];

/// A `default` that is now an `x-default`.
const EXITS: &str = "dungeon.setup.RoomPlan/properties/exits/default";

/// The route reads its body whatever the `Content-Type`.
const IMPORT: &str = r#"openapi.json/paths//v1/logs/post/requestBody/content/application/x-ndjson/schema {"type":"string"}"#;

/// Whether `api` keeps the promise in `line`, in one of the ways above.
pub(crate) fn is_restated(api: &Value, line: &str) -> bool {
    if line == IMPORT {
        let content = &api["paths"]["/v1/logs"]["post"]["requestBody"]["content"];
        let file = &content["application/octet-stream"]["schema"];
        return file["type"] == "string" && file["contentMediaType"] == "application/x-ndjson";
    }
    let Some(line) = line.strip_prefix(COMPONENTS) else { return false };
    let schemas = &api["components"]["schemas"];
    if line == EXITS {
        return schemas["dungeon.setup.RoomPlan"]["properties"]["exits"]["x-default"].is_object();
    }
    if let Some((map, entry)) = line.split_once("/patternProperties/") {
        let (_, keywords) = entry.rsplit_once(' ').unwrap();
        return MAPS.contains(&map)
            && schemas.pointer(&format!("/{map}")).is_some_and(|map| {
                map["propertyNames"]["pattern"].is_string()
                    && says(map, &format!("/additionalProperties {keywords}"))
            });
    }
    SPREAD.iter().any(|name| {
        let (Some(rest), all) = (line.strip_prefix(name), cases(api, &schemas[name])) else {
            return false;
        };
        match rest.strip_prefix("/anyOf[]") {
            Some(of_one) => all.iter().any(|case| says(case, of_one)),
            None => rest.starts_with("/properties/") && all.iter().all(|case| says(case, rest)),
        }
    })
}

fn cases<'a>(api: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    if let Some(target) = schema["$ref"].as_str() {
        return cases(api, api.pointer(&target[1..]).unwrap());
    }
    match schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        Some(all) => all.iter().flat_map(|case| cases(api, case)).collect(),
        None => vec![schema],
    }
}

/// Whether `schema` makes `promise`, or a narrower one.
fn says(schema: &Value, promise: &str) -> bool {
    let parse = |keywords| serde_json::from_str::<Map<String, Value>>(keywords).unwrap();
    let Some((path, wanted)) = promise.split_once(' ') else {
        return schema.pointer(promise).is_some();
    };
    let (lines, prefix) = (of("", schema), format!("{path} "));
    let mut found = lines.iter().filter_map(|line| line.strip_prefix(&prefix)).map(parse);
    found.any(|found| parse(wanted).iter().all(|(name, value)| found.get(name) == Some(value)))
}

#[test]
fn a_shared_field_that_one_case_loses_or_retypes_is_noticed() {
    let promise = format!(r#"{COMPONENTS}Seen/properties/line {{"type":"string"}}"#);
    let mut api = crate::files::read("openapi.json");
    assert!(is_restated(&api, &promise));
    for changed in [serde_json::json!({"line": {"type": "integer"}}), serde_json::json!({})] {
        api["components"]["schemas"]["dungeon.event"]["oneOf"][3]["properties"] = changed;
        assert!(!is_restated(&api, &promise));
    }
}
