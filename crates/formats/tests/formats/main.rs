//! Every format, tested through the public API.

#[path = "../../../rules/tests/rules/common.rs"]
#[allow(dead_code, reason = "the tests of the rules use the rest")]
mod common;
mod ini;
mod ini_differences;
mod pgn;
mod words;
