//! Why a request was not met.

use std::fmt::Display;

use axum::http::StatusCode;

pub struct Refusal(pub StatusCode, pub String);

pub type Result<T> = std::result::Result<T, Refusal>;

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        wrong(error)
    }
}

pub fn wrong(cause: impl Display) -> Refusal {
    Refusal(StatusCode::BAD_REQUEST, cause.to_string())
}

pub fn forbidden(cause: impl Display) -> Refusal {
    Refusal(StatusCode::FORBIDDEN, cause.to_string())
}

pub fn missing(name: &str) -> Refusal {
    Refusal(StatusCode::NOT_FOUND, format!("there is no `{name}` here"))
}
