//! The routes that a kind adds to the gateway.

use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

use crate::Problem;

/// An open route that a kind answers with no game and no storage.
#[derive(Clone, Copy, Debug)]
pub struct OpenRoute {
    /// The route is `/v1/` and this.
    pub name: &'static str,
    /// Where the request is.
    pub method: OpenRouteMethod,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Answers a request.
    pub answer: fn(&Value) -> Result<Value, Problem>,
    /// The schema of a request.
    pub request_schema: fn(SchemaGenerator) -> Schema,
    /// The schema of an answer.
    pub answer_schema: fn(SchemaGenerator) -> Schema,
}

/// Where an [`OpenRoute`] has its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenRouteMethod {
    /// In the query, which is read as an object of strings.
    Get,
    /// In a JSON body.
    Post,
}

/// A route that gives a GM something worked out from one game, now or at any version.
#[derive(Clone, Copy, Debug)]
pub struct ReportRoute {
    /// The route is `/v1/games/{id}/` and this.
    pub name: &'static str,
    /// What generated clients call it.
    pub operation: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// The schema of an answer.
    pub answer_schema: fn(SchemaGenerator) -> Schema,
}
