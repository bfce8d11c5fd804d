//! Folders that can't be written, or that another run has.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::{Desk, assert_fails, dasapada};

const RUN: &str = "run small.toml --config light.toml --out run";

#[test]
fn a_write_that_fails_loses_nothing() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --games 32"));
    let report = desk.read("run/report.json");
    // A limit on a file's size fails a write midway, as a full disk does.
    let mut limited = desk.shell("trap '' XFSZ; ulimit -f 64", &format!("{RUN} --games 64"));
    let error =
        assert_fails(&mut limited, "run/generations/000002: can't be written: File too large");
    assert!(error.contains("what was stored before is safe"));
    assert!(!desk.0.path().join("run/.partial").exists() && desk.read("run/report.json") == report);
    assert!(desk.run(&format!("{RUN} --games 64")).contains("64 games"));
}

#[test]
fn a_read_only_folder_can_be_read_but_not_run() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --games 32"));
    let (folder, binary) = (desk.0.path(), env!("CARGO_BIN_EXE_dasapada"));
    let shell = |script: &str| {
        let status = Command::new("sh").args(["-c", script, binary]).current_dir(folder).status();
        assert!(status.unwrap().success());
    };
    shell("cp \"$0\" dasapada && chmod -R a+rX,a-w .");
    let as_guest = |arguments: &str| {
        let mut command = Command::new(folder.join("dasapada"));
        command.args(arguments.split(' ')).current_dir(folder);
        // Permissions don't bind root.
        if fs::metadata(folder).unwrap().uid() == 0 {
            command.uid(65_534);
        }
        command
    };
    assert_fails(
        &mut as_guest(&format!("{RUN} --games 64")),
        "run: can't be written: Permission denied",
    );
    assert_fails(
        &mut as_guest("run small.toml"),
        "runs/small: can't be made a folder: Permission denied",
    );
    assert!(as_guest("export run --games 1").output().unwrap().stdout.starts_with(b"[Event"));
    shell("chmod -R u+w .");
}

#[test]
fn a_second_run_in_a_folder_is_turned_away() {
    let desk = Desk::new();
    let arguments: Vec<_> = RUN.split(' ').chain(["--time", "1h"]).collect();
    let mut first = dasapada(desk.0.path(), &arguments).stderr(Stdio::null()).spawn().unwrap();
    while !desk.0.path().join("run/campaign.json").exists() && first.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    let second = dasapada(desk.0.path(), &arguments).output().unwrap();
    let went_on = first.try_wait().unwrap().is_none();
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(went_on && second.status.code() == Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("run: another Dasapada is at work"));
}

#[test]
fn what_was_mended_is_told_on_stderr() {
    let desk = Desk::new();
    desk.run(&format!("{RUN} --games 32"));
    desk.write("run/generations/000001/network.safetensors", "");
    desk.assert_refuses("uci run", "network.safetensors: is cut short");
    let output = desk.shell(":", &format!("{RUN} --games 32")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && said.starts_with("note: run/generations/000001/network"),
        "{said}"
    );
}

#[test]
fn means_that_are_lacking_are_refused_before_a_folder_is_made() {
    let desk = Desk::new();
    desk.assert_refuses(&format!("{RUN} --max-disk 500"), "with its unit");
    desk.assert_refuses(&format!("{RUN} --device tpu"), "expected `cpu` or `gpu`");
    #[cfg(not(feature = "gpu"))]
    desk.assert_refuses(&format!("{RUN} --device GPU"), "install with `--features gpu`");
    assert!(!desk.0.path().join("run").exists());
}
