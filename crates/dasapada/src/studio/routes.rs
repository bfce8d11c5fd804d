//! The studio's URLs, and the headers that every answer has.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use dasapada::Bundle;
use serde_json::Value;

use super::api::Api;
use super::assets::{asset, front_page};
use super::guard::Guard;
use super::refusal::{Refusal, Result, missing};

/// Of any body but a bundle. A definition has up to 1 MiB, which JSON's escapes add to.
const MAX_BODY: usize = 2 << 20;
const STUDIO_POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A report has an origin of its own, and can load nothing.
const PAGE_POLICY: &str = "sandbox allow-scripts allow-modals; default-src 'none'; style-src 'unsafe-inline'; \
    script-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'self'";

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

pub fn routes(guard: Arc<Guard>, api: Arc<Api>) -> Router {
    let (token, page) = (&guard.token, Html(front_page(&guard)));
    Router::new()
        .route("/", get(|| async { page }))
        .route(&format!("/{token}/{{name}}"), get(file))
        .route(&format!("/{token}/api/{{name}}"), post(call))
        .route(
            &format!("/{token}/bundle/{{*name}}"),
            get(pack).merge(post(receive).layer(DefaultBodyLimit::max(Bundle::MAX_BYTES))),
        )
        .route(&format!("/{}/{{*name}}", guard.page_token), get(report))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(from_fn_with_state(guard.clone(), check))
        .with_state(api)
}

async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.admit(request.uri(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, STUDIO_POLICY),
        (REFERRER_POLICY, "no-referrer"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Does `work` where it can't hold up other requests.
async fn apart<T: Send + 'static>(
    api: Arc<Api>,
    work: impl FnOnce(&Api) -> Result<T> + Send + 'static,
) -> Result<T> {
    let work = move || {
        work(&api).map_err(|Refusal(status, text)| Refusal(status, api.folder.shorten(&text)))
    };
    let failed = |error| {
        Err(Refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            format!("this is a fault in Dasapada: {error}"),
        ))
    };
    tokio::task::spawn_blocking(work).await.unwrap_or_else(failed)
}

async fn file(Path(name): Path<String>) -> Result<Response> {
    let (kind, text) = asset(&name).ok_or_else(|| missing(&name))?;
    Ok(([(CONTENT_TYPE, kind)], text).into_response())
}

async fn call(
    State(api): State<Arc<Api>>,
    Path(name): Path<String>,
    Json(body): Json<Value>,
) -> Result<Json<Value>> {
    apart(api, move |api| api.call(&name, body)).await.map(Json)
}

async fn pack(State(api): State<Arc<Api>>, Path(name): Path<String>) -> Result<Vec<u8>> {
    apart(api, move |api| api.pack(&name)).await
}

async fn receive(
    State(api): State<Arc<Api>>,
    Path(name): Path<String>,
    body: Bytes,
) -> Result<Json<String>> {
    apart(api, move |api| api.receive(&name, &body)).await.map(Json)
}

async fn report(State(api): State<Arc<Api>>, Path(name): Path<String>) -> Result<Response> {
    let (kind, text) = apart(api, move |api| api.page(&name)).await?;
    Ok(([(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, PAGE_POLICY)], text).into_response())
}
