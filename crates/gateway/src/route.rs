//! A route: one entry from which both the router and the OpenAPI document are made.

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::Response;
use axum::routing::{MethodFilter, on};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use skald_core::{Code, Problem, quoted};
use skald_handlers::{Caller, Permission};

use crate::Gateway;
use crate::answer::{Success, failure};
use crate::call::{Call, TokenIn, accepts_events};
use crate::json_schema::{SchemaFn, query_schema, schema_of};
use crate::query::{NoQuery, Pairs};

type Pending = BoxFuture<'static, Result<Response, Problem>>;

/// A route, and what runs for it.
pub(crate) struct Route {
    pub(crate) spec: Spec,
    run: Box<dyn Fn(Call, Pairs) -> Pending + Send + Sync>,
}

/// What a client must know of a route.
pub(crate) struct Spec {
    pub(crate) method: Method,
    pub(crate) path: String,
    /// What generated clients call it.
    pub(crate) name: String,
    /// What it does, to follow "Only the admin may".
    pub(crate) does: &'static str,
    pub(crate) access: Access,
    pub(crate) stream: Option<Stream>,
    /// Whether it takes an `Idempotency-Key`.
    pub(crate) keyed: bool,
    pub(crate) cost: Cost,
    pub(crate) query: SchemaFn,
    pub(crate) body: Option<SchemaFn>,
    pub(crate) needs_body: bool,
    pub(crate) file: Option<File>,
    pub(crate) status: StatusCode,
    pub(crate) answer: Option<SchemaFn>,
}

/// Who gets as far as a route's handler.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Open,
    /// Anyone, and a user may say who they are.
    OpenToUsers,
    Needs(Permission),
}

/// How long a route's work takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cost {
    /// Little, or its handler judges.
    Varies,
    /// It reads the log or a table, so all of it runs in the background.
    Long,
}

/// How a route may go on answering.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    /// With server-sent events, if the request accepts them.
    Events,
    Socket,
}

/// A body that is not JSON: a log file going out or in, or the metrics.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum File {
    Out,
    /// One that is stored already is a 200.
    In,
    Metrics,
}

impl Stream {
    fn is_asked_for(self, headers: &HeaderMap) -> bool {
        self == Self::Socket || accepts_events(headers)
    }
}

impl Spec {
    /// A route. Its handler's types fill in the query and the answer.
    pub(crate) fn new(method: Method, path: &str, name: &str, does: &'static str) -> Self {
        Self {
            method,
            path: path.into(),
            name: name.into(),
            does,
            access: Access::Open,
            stream: None,
            keyed: false,
            cost: Cost::Varies,
            query: schema_of::<NoQuery>,
            body: None,
            needs_body: false,
            file: None,
            status: StatusCode::OK,
            answer: None,
        }
    }

    pub(crate) fn knowing_users(self) -> Self {
        Self { access: Access::OpenToUsers, ..self }
    }

    pub(crate) fn long(self) -> Self {
        Self { cost: Cost::Long, ..self }
    }

    pub(crate) fn keyed(self) -> Self {
        Self { keyed: true, ..self }
    }

    pub(crate) fn stream(self, stream: Stream) -> Self {
        Self { stream: Some(stream), ..self }
    }

    pub(crate) fn file(self, file: File) -> Self {
        Self { file: Some(file), ..self }
    }

    pub(crate) fn body<T: JsonSchema>(self) -> Self {
        Self { needs_body: true, ..self.optional_body::<T>() }
    }

    pub(crate) fn optional_body<T: JsonSchema>(self) -> Self {
        Self { body: Some(schema_of::<T>), ..self }
    }

    /// Gives the route to `handler`, for those who have `permission`, once the query has passed.
    pub(crate) fn to<Q, A, F>(
        self,
        permission: Permission,
        handler: impl Fn(Call, Caller, Q) -> F + Copy + Send + Sync + 'static,
    ) -> Route
    where
        Q: DeserializeOwned + JsonSchema + Send + 'static,
        A: Success,
        F: Future<Output = Result<A, Problem>> + Send + 'static,
    {
        let Self { stream, does, cost, .. } = self;
        let schema = Arc::new(query_schema(schema_of::<Q>));
        Self { access: Access::Needs(permission), ..self }.typed::<Q, A>().run(
            move |mut call, mut query| {
                let schema = Arc::clone(&schema);
                async move {
                    let is_stream = stream.is_some_and(|s| s.is_asked_for(&call.head.headers));
                    let places = if is_stream { TokenIn::HeaderOrQuery } else { TokenIn::Header };
                    let caller = call.authenticate(&mut query, places).await?;
                    let game =
                        if permission.is_in_a_game() { Some(call.game().await?) } else { None };
                    let caller = call.handlers().authorize(caller, permission, game, does).await?;
                    let query = query.typed(&schema)?;
                    if cost == Cost::Varies || is_stream {
                        return handler(call, caller, query).await?.into_response();
                    }
                    let handlers = call.handlers().clone();
                    let answer = handler(call, caller.clone(), query);
                    let work = async move { answer.await?.into_response() };
                    handlers.in_background(Some(&caller), work).await
                }
            },
        )
    }

    /// Gives the route to `handler`, for anyone, with no query.
    pub(crate) fn open<A, F>(self, handler: impl Fn(Call) -> F + Send + Sync + 'static) -> Route
    where
        A: Success,
        F: Future<Output = Result<A, Problem>> + Send + 'static,
    {
        let schema = query_schema(schema_of::<NoQuery>);
        self.typed::<NoQuery, A>().run(move |call, query| {
            let answer = query.strings(&schema).map(|_| handler(call));
            async move { answer?.await?.into_response() }
        })
    }

    /// Gives the route to `run`, which must itself keep to this spec.
    pub(crate) fn run<F>(self, run: impl Fn(Call, Pairs) -> F + Send + Sync + 'static) -> Route
    where
        F: Future<Output = Result<Response, Problem>> + Send + 'static,
    {
        Route { spec: self, run: Box::new(move |call, query| run(call, query).boxed()) }
    }

    fn typed<Q: JsonSchema, A: Success>(self) -> Self {
        Self { query: schema_of::<Q>, status: A::STATUS, answer: A::SCHEMA, ..self }
    }
}

pub(crate) fn get(path: &str, name: &str, does: &'static str) -> Spec {
    Spec::new(Method::GET, path, name, does)
}

pub(crate) fn post(path: &str, name: &str, does: &'static str) -> Spec {
    Spec::new(Method::POST, path, name, does)
}

pub(crate) fn put(path: &str, name: &str, does: &'static str) -> Spec {
    Spec::new(Method::PUT, path, name, does)
}

pub(crate) fn delete(path: &str, name: &str, does: &'static str) -> Spec {
    Spec::new(Method::DELETE, path, name, does)
}

/// Has `router` also answer `routes`, and everything else with a problem.
pub(crate) fn router(mut router: Router, routes: Vec<Route>, gateway: &Arc<Gateway>) -> Router {
    for Route { spec, run } in routes {
        let (gateway, run) = (Arc::clone(gateway), Arc::new(run));
        let answer = move |request: Request| {
            let query = Pairs::of(request.uri());
            let outcome = run(Call::new(gateway, request), query);
            outcome.map(|outcome| outcome.unwrap_or_else(|problem| failure(&problem)))
        };
        let method = MethodFilter::try_from(spec.method).expect("a route has a standard method");
        router = router.route(&spec.path, on(method, answer));
    }
    router.fallback(no_route).method_not_allowed_fallback(no_method)
}

// These two repeat the path alone: a query may hold a token.
pub(crate) async fn no_route(uri: Uri) -> Response {
    failure(&Problem::not_found(format!("There is no route {}.", quoted(uri.path()))))
}

async fn no_method(method: Method, uri: Uri) -> Response {
    let (path, method) = (quoted(uri.path()), quoted(method.as_str()));
    let detail = format!("The route {path} does not take {method}. `Allow` lists what it takes.");
    failure(&Problem::new(Code::MethodNotAllowed, detail))
}
