//! Who may ask: a client on this machine that has the token, and no other site's page.

use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, Uri};
use constant_time_eq::constant_time_eq;

use super::refusal::{Result, forbidden};

pub struct Guard {
    port: u16,
    /// Opens everything. It is the first part of every path but the front page's.
    pub token: String,
    /// Opens only reports. A page from a bundle can read its own URL, and so must not find the token there.
    pub page_token: String,
    ticket: String,
    is_ticket_spent: AtomicBool,
}

fn secret() -> std::result::Result<String, getrandom::Error> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

fn matches(given: Option<&str>, secret: &str) -> bool {
    given.is_some_and(|given| constant_time_eq(given.as_bytes(), secret.as_bytes()))
}

impl Guard {
    pub fn new(port: u16) -> std::result::Result<Self, getrandom::Error> {
        Ok(Self {
            port,
            token: secret()?,
            page_token: secret()?,
            ticket: secret()?,
            is_ticket_spent: false.into(),
        })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    pub fn one_time_url(&self) -> String {
        format!("http://127.0.0.1:{}/?ticket={}", self.port, self.ticket)
    }

    pub fn admit(&self, uri: &Uri, headers: &HeaderMap) -> Result<()> {
        // Browsers leave out port 80.
        let port = if self.port == 80 { String::new() } else { format!(":{}", self.port) };
        let is_ours = |host: &&str| {
            ["127.0.0.1", "localhost"].iter().any(|name| **host == format!("{name}{port}"))
        };
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).filter(is_ours);
        let host = host.ok_or_else(|| forbidden("the Host header names another server"))?;
        if headers.get_all(ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
            return Err(forbidden("this request comes from another site"));
        }
        let given = |name: &str| uri.query()?.split('&').find_map(|pair| pair.strip_prefix(name));
        let first = uri.path().split('/').nth(1);
        let is_known = match uri.path() {
            "/" if matches(given("ticket="), &self.ticket) => {
                !self.is_ticket_spent.swap(true, Ordering::Relaxed)
            }
            "/" => matches(given("token="), &self.token),
            _ => matches(first, &self.token) || matches(first, &self.page_token),
        };
        is_known.then_some(()).ok_or_else(|| {
            forbidden("this needs the token: open the URL that `dasapada studio` printed")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_opens_the_front_page_once() {
        let guard = Guard::new(1234).unwrap();
        let headers = HeaderMap::from_iter([(HOST, "127.0.0.1:1234".parse().unwrap())]);
        let opens = |url: String| guard.admit(&url.parse().unwrap(), &headers).is_ok();
        assert!(!opens(format!("/{}/app.js", guard.ticket)));
        assert!(opens(guard.one_time_url()) && !opens(guard.one_time_url()) && opens(guard.url()));
    }
}
