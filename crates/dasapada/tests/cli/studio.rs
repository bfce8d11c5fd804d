//! The studio's server and its guards. `tests/browser` has what a user does with it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::{Desk, dasapada, parsed};

const SECRET: &str = "extends = 'chess'\nname = 'Secret'";

/// It serves the folder `inside`, beside which is `secret.toml`.
struct Server {
    desk: Desk,
    child: Child,
    host: String,
    token: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Server {
    fn new() -> Self {
        let (desk, mut url) = (Desk::new(), String::new());
        desk.write("secret.toml", SECRET);
        let mut command =
            dasapada(desk.0.path(), &["studio", "inside", "--port", "0", "--no-open"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let (host, token) =
            url.trim().strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        assert!(host.starts_with("127.0.0.1:") && token.len() == 32, "{url}");
        Self { desk, child, host: host.into(), token: token.into() }
    }

    /// The status, and the whole answer. `headers` may have a Host of their own.
    fn send(&self, start: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let host = if headers.contains("Host") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.host)
        };
        let head = format!(
            "{start} HTTP/1.1\r\n{host}{headers}Content-Length: {}\r\nConnection: close\r\n\r\n",
            body.len()
        );
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        // The server may answer before it has read a body that it refuses.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8_lossy(&answer).into_owned();
        (answer[9..12].parse().unwrap(), answer)
    }

    fn call(&self, name: &str, body: Value) -> (u16, String) {
        let start = format!("POST /{}/api/{name}", self.token);
        let (status, answer) =
            self.send(&start, "Content-Type: application/json\r\n", body.to_string().as_bytes());
        (status, answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    #[track_caller]
    fn assert_refuses(&self, name: &str, body: Value) {
        let (status, answer) = self.call(name, body.clone());
        assert!(
            (400..500).contains(&status) && !answer.contains("Secret"),
            "{body}: {status} {answer}"
        );
    }

    fn page(&self, name: &str) -> (u16, String) {
        let front = self.send(&format!("GET /?token={}", self.token), "", b"").1;
        let pages =
            front.split(r#"name="pages" content=""#).nth(1).unwrap().split('"').next().unwrap();
        self.send(&format!("GET {pages}{name}"), "", b"")
    }
}

#[test]
fn it_needs_the_token_its_own_host_and_its_own_origin() {
    let server = Server::new();
    let (token, host) = (&server.token, &server.host);
    let status = |start: String, headers: String| {
        server.send(&start, &(headers + "Content-Type: application/json\r\n"), b"{}").0
    };
    for start in [
        format!("GET /?token={token}"),
        format!("GET /{token}/app.js"),
        format!("POST /{token}/api/shelf"),
    ] {
        assert_eq!(status(start.clone(), format!("Origin: http://{host}\r\n")), 200, "{start}");
        for wrong in ["", "0", &token[1..], &token.replace(char::is_numeric, "f")] {
            assert_eq!(status(start.replace(token, wrong), String::new()), 403, "{start}");
        }
        for header in [
            "Host: other.invalid",
            "Host: 127.0.0.1:1",
            "Origin: null",
            "Origin: http://127.0.0.1:1",
            &format!("Origin: http://{host}.invalid"),
        ] {
            assert_eq!(status(start.clone(), format!("{header}\r\n")), 403, "{start}, {header}");
        }
    }
    assert_eq!(
        server.send(&format!("POST /{token}/api/shelf"), "Content-Type: text/plain\r\n", b"{}").0,
        415
    );
    assert_eq!(server.page("api/shelf").0, 404);
}

#[test]
fn no_path_and_no_parent_leads_out_of_the_folder() {
    let server = Server::new();
    let outside = server.desk.0.path().join("secret.toml").display().to_string();
    server.desk.write("inside/.hidden/secret.toml", SECRET);
    server.desk.write("variants.ini", "[Secret:chess]");
    for name in [
        "../secret.toml",
        "runs/../../secret.toml",
        &outside,
        "../variants.ini:",
        "../new.toml",
        "./.hidden/secret.toml",
    ] {
        let text = format!("extends = {}", json!(name));
        server.desk.write("inside/child.toml", &text);
        server.assert_refuses("open", json!({ "path": name }));
        server.assert_refuses("save", json!({ "path": name, "text": "x" }));
        server.assert_refuses("job", json!({ "name": name }));
        server.assert_refuses("launch", json!({ "kind": "run", "time": "1s", "games": [name] }));
        server.assert_refuses(
            "launch",
            json!({ "kind": "run", "time": "1s", "games": ["chess"], "from": name }),
        );
        for source in [
            json!({ "game": name }),
            json!({ "player": name }),
            json!({ "game": "./child.toml" }),
            json!({ "draft": { "path": "a.toml", "text": text } }),
        ] {
            server.assert_refuses("to-toml", json!({ "source": source }));
        }
    }
    for name in [".hidden.toml", "script.sh", ""] {
        server.assert_refuses("save", json!({ "path": name, "text": "x" }));
    }
    assert_eq!(
        [
            server.page("../secret.toml").0,
            server.page("..%2Fsecret.toml").0,
            server.page("child.toml").0
        ],
        [403, 403, 404]
    );
    assert!(
        server.desk.read("secret.toml") == SECRET
            && !server.desk.has("new.toml")
            && !server.desk.has("inside/runs")
    );
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_folder() {
    let server = Server::new();
    let link = |to: &str, name: &str| {
        std::os::unix::fs::symlink(
            server.desk.0.path().join(to),
            server.desk.0.path().join("inside").join(name),
        )
        .unwrap()
    };
    server.desk.report("inside/own", "small.toml --games 4");
    server.desk.report("other", "small.toml --games 4");
    assert_eq!(server.call("job", json!({ "name": "own" })).0, 200);
    for (to, name) in [
        ("secret.toml", "file.toml"),
        ("", "runs"),
        ("other", "linked"),
        ("nothing", "gone.toml"),
        ("other", "own/seeds"),
    ] {
        link(to, name);
    }
    for name in ["file.toml", "runs/secret.toml", "gone.toml"] {
        server.assert_refuses("open", json!({ "path": name }));
        server.assert_refuses("save", json!({ "path": name, "text": "x" }));
        server.assert_refuses("game", json!({ "source": { "game": format!("./{name}") } }));
    }
    for name in ["linked", "own"] {
        server.assert_refuses("resume", json!({ "name": name }));
        server.assert_refuses("game", json!({ "source": { "player": name } }));
        assert_eq!(server.send(&format!("GET /{}/bundle/{name}", server.token), "", b"").0, 403);
    }
    server.assert_refuses("launch", json!({ "kind": "run", "time": "1s", "games": ["chess"] }));
    assert_eq!(server.page("linked/report.html").0, 403);
    assert!(
        parsed(&server.call("shelf", json!({})).1)["own"] == json!([])
            && !server.desk.has("nothing")
            && !server.desk.has("chess")
    );
}

#[test]
fn bodies_have_a_limit_and_wrong_ones_are_named() {
    let server = Server::new();
    let save = |mebibytes: usize| {
        server.call("save", json!({ "path": "a.toml", "text": "#".repeat((mebibytes << 20) + 1) }))
    };
    assert!(
        save(2).0 == 413
            && save(1).1.contains("larger than the limit of 1 MiB")
            && !server.desk.has("inside/a.toml")
    );
    let upload =
        |bytes: &[u8]| server.send(&format!("POST /{}/bundle/a.dasapada", server.token), "", bytes);
    assert!(
        upload(&vec![0; (64 << 20) + 1]).0 == 413 && upload(b"PK").1.contains("not a whole bundle")
    );
    let sweep = format!("endings.repetitions={}3", "3,".repeat(5000));
    server.assert_refuses(
        "launch",
        json!({ "kind": "compare", "time": "1s", "games": ["chess"], "sweeps": [sweep] }),
    );
    assert!(
        server
            .call("line", json!({ "source": { "game": "chess" }, "moves": [] }))
            .1
            .contains("start")
    );
}

#[test]
fn saving_keeps_the_line_endings_and_refuses_a_stale_version() {
    let server = Server::new();
    server.desk.write("inside/a.toml", "\u{feff}extends = 'chess'\r\n");
    let version = parsed(&server.call("open", json!({ "path": "a.toml" })).1)["version"].clone();
    let save = |version: &Value| {
        server
            .call(
                "save",
                json!({ "path": "a.toml", "text": "extends = 'grand'\n", "version": version }),
            )
            .0
    };
    assert_eq!([save(&Value::Null), save(&version), save(&version)], [409, 200, 409]);
    assert_eq!(server.desk.read("inside/a.toml"), "extends = 'grand'\r\n");
}

#[test]
fn every_form_sets_a_key_that_its_families_have() {
    let server = Server::new();
    let games = [
        ("chess", "chess"),
        ("jumping", "draughts"),
        ("solitaire", "damary-solitaire"),
        ("placement", "connect-four"),
        ("four-handed", "chaturaji"),
    ];
    let fits = |part: &Value, family: &str| {
        part["families"].as_array().is_none_or(|all| all.contains(&family.into()))
    };
    for section in parsed(include_str!("../../src/studio/web/forms.json")).as_array().unwrap() {
        for field in
            section["fields"].as_array().unwrap().iter().filter(|field| field["key"] != "family")
        {
            let values = match field["type"].as_str().unwrap() {
                "choice" => field["choices"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter(|it| *it != "")
                    .cloned()
                    .collect(),
                "table" => vec![field.get("initial").cloned().unwrap_or(true.into())],
                kind => vec![
                    json!({ "text": "a", "number": 3, "switch": true, "list": [] })[kind].clone(),
                ],
            };
            for (_, game) in games.iter().filter(|it| fits(section, it.0) && fits(field, it.0)) {
                for value in &values {
                    let changes = [
                        json!({ "key": Vec::from_iter(field["key"].as_str().unwrap().split('.')), "value": value }),
                    ];
                    let text = parsed(&server.call("edit", json!({ "path": "a.toml", "text": format!("extends = '{game}'"), "changes": changes })).1);
                    let fault = parsed(
                        &server.call("inspect", json!({ "path": "a.toml", "text": text })).1,
                    )["fault"]
                        .to_string();
                    assert!(
                        !["unknown", "invalid type", "only a game with"]
                            .iter()
                            .any(|it| fault.contains(it)),
                        "{game}: {fault}"
                    );
                }
            }
        }
    }
}
