//! The binary, as a user or another program meets it.

#[cfg(unix)]
mod advice;
mod analysis;
mod atlas;
mod balancing;
mod bundles;
mod comparing;
#[cfg(unix)]
mod engines;
mod exchange;
#[cfg(unix)]
mod faults;
mod folders;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(unix)]
mod kills;
#[cfg(unix)]
mod limits;
mod listing;
mod measuring;
mod parents;
mod placement;
mod playing;
mod questions;
mod releases;
mod set_ups;
mod studio;
mod uci;
mod verdicts;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::tempdir;

fn dasapada(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dasapada"));
    command.args(arguments).current_dir(folder);
    command
}

fn output_in(folder: &Path, arguments: &[&str]) -> String {
    let output = dasapada(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn output(arguments: &[&str]) -> String {
    output_in(tempdir().unwrap().path(), arguments)
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// A folder with a small game in `small.toml`, and the arguments of a command split at spaces.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempdir().unwrap());
        desk.write("small.toml", "extends = 'chess'\nboard = '5x6'\narray = 'RBKNB/PPPPP'\ncastling = false\nen_passant = false\npromotion.to = 'R'\nendings.no_progress = 10\npieces.P.moves = 'mfWcfF'");
        desk.write("light.toml", "search.sims = 8\nmeasure.sims = [8, 16, 32]");
        desk
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, command: &str) -> String {
        output_in(self.0.path(), &command.split(' ').collect::<Vec<_>>())
    }

    /// Runs a command that reads `input`.
    fn converse(&self, command: &str, input: &str) -> String {
        self.write("input", input);
        let mut command = dasapada(self.0.path(), &command.split(' ').collect::<Vec<_>>());
        let output =
            command.stdin(fs::File::open(self.0.path().join("input")).unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs a campaign in the folder `out`, and returns its report.
    fn report(&self, out: &str, arguments: &str) -> Value {
        self.run(&format!("run {arguments} --config light.toml --out {out}"));
        parsed(&self.read(&format!("{out}/report.json")))
    }

    /// A command that a shell runs after `set_up`.
    #[cfg(unix)]
    fn shell(&self, set_up: &str, command: &str) -> Command {
        let (mut shell, script) = (Command::new("sh"), format!("{set_up}; exec \"$0\" {command}"));
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_dasapada")]).current_dir(self.0.path());
        shell
    }

    #[track_caller]
    fn assert_refuses(&self, command: &str, expected: &str) {
        assert_fails(
            &mut dasapada(self.0.path(), &command.split(' ').collect::<Vec<_>>()),
            expected,
        );
    }
}

/// Returns the message.
#[track_caller]
fn assert_fails(command: &mut Command, expected: &str) -> String {
    let output = command.output().unwrap();
    let (status, error) = (output.status, String::from_utf8_lossy(&output.stderr));
    assert!(
        matches!(status.code(), Some(1 | 2)) && error.contains(expected),
        "{command:?} lacks `{expected}`, {status}: {error:.500}"
    );
    error.into()
}

/// The low end, the value and the high end of an estimate.
#[track_caller]
fn ends(estimate: &Value) -> [f64; 3] {
    ["low", "value", "high"].map(|key| estimate[key].as_f64().expect("an estimate"))
}

#[test]
fn every_defined_game_checks_and_gets_a_report() {
    let (folder, games) = (tempdir().unwrap(), dasapada::Game::list());
    let ids: Vec<_> = games.iter().filter(|it| !it.is_fairy_stockfish).map(|it| &*it.id).collect();
    assert_eq!(ids, dasapada_formats::testing::catalog().ids().collect::<Vec<_>>());
    for id in ids {
        assert!(output(&["check", id, "--games", "2"]).contains("the definition is valid"));
        let summary = output_in(folder.path(), &["run", id, "--games", "4", "--config", "quick"]);
        let out = folder.path().join("runs").join(id);
        let report = parsed(&fs::read_to_string(out.join("report.json")).unwrap());
        assert_eq!(
            (&report["format"], &report["game"], &report["training"]["games"]),
            (&json!(1), &json!(id), &json!(4))
        );
        for pointer in [
            "/training/positions",
            "/training/generations",
            "/balance/0/sims",
            "/balance/0/games",
            "/balance/0/distinct_games",
            "/balance/0/capped",
            "/balance/0/scores/0/low",
        ] {
            assert!(report.pointer(pointer).is_some_and(Value::is_number), "{id}: {pointer}");
        }
        let values = &report["piece_values"];
        let (row, players) = (&report["balance"][0], report["players"].as_array().unwrap().len());
        assert_eq!(row["scores"].as_array().unwrap().len(), players);
        assert_eq!(row["draws"]["high"].is_number(), players > 1, "{id}");
        let takes_nothing = id.starts_with("self-")
            || ["grasshopper", "salterello", "damary-solitaire"].contains(&id)
            || games.iter().any(|game| game.id == id && game.family == "placement");
        assert_eq!(
            [summary.contains("Piece values"), values["unit"].is_string()],
            [!takes_nothing; 2],
            "{id}"
        );
        if let Some(unit) = values["unit"].as_str() {
            assert!(
                values["in_play"].get(unit).is_some() && values["at_start"].get(unit).is_some()
            );
        }
        assert!(fs::read_to_string(out.join("report.html")).unwrap().contains("<svg"));
    }
}

#[test]
fn show_and_perft() {
    let start = parsed(&output(&["show", "chess", "--json"]));
    assert_eq!(start["fen"], "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    assert_eq!((start["moves"].as_array().unwrap().len(), &start["scores"]), (20, &Value::Null));
    let mate = parsed(&output(&["show", "chess", "--moves", "f2f3 e7e5 g2g4 d8h4", "--json"]));
    assert_eq!((&mate["moves"], &mate["scores"]), (&json!([]), &json!([0.0, 1.0])));
    assert!(
        output(&["show", "draughts", "--fen", "W:W28:B23"]).contains("White to move (1): 28x19")
    );

    assert_eq!(output(&["perft", "chess", "0"]), "1\n");
    assert_eq!(output(&["perft", "draughts", "3"]), "658\n");
    let divided = output(&["perft", "chess", "3", "--divide"]);
    assert!(divided.contains("e2e4: 600\n") && divided.ends_with("\n8902\n"));
}

#[test]
fn solve_reaches_two_men_and_both_plus_signs() {
    for (pattern, men_left) in [
        (None, 2),
        (Some("W28,37,38,39,48"), 5),
        (Some("W:W28,48:B37-39"), 5),
        (Some("28 37-39 48"), 5),
    ] {
        let mut arguments = vec!["solve", "damary-solitaire", "--json"];
        arguments.extend(pattern.iter().flat_map(|&pattern| ["--pattern", pattern]));
        let solved = parsed(&output(&arguments));
        assert_eq!((&solved["men_left"], &solved["proven"]), (&json!(men_left), &json!(true)));
        let moves: Vec<_> =
            solved["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
        let end =
            parsed(&output(&["show", "damary-solitaire", "--json", "--moves", &moves.join(" ")]));
        assert_eq!((&end["fen"], &end["payoffs"]), (&solved["fen"], &json!([f64::from(men_left)])));
        let arms = if pattern.is_some_and(|pattern| pattern.contains('B')) {
            "2m1m1m3"
        } else {
            "2M1M1M3"
        };
        let plus = format!("10/10/10/10/10/4M5/10/{arms}/10/4M5 ");
        assert!(
            !pattern.is_some_and(|pattern| pattern.contains('W'))
                || end["fen"].as_str().unwrap().starts_with(&plus)
        );
    }
    let small = output(&["solve", "damary-solitaire", "--fen", "W:W28,23:B14,46"]);
    assert!(
        small.ends_with("28x19 19x10\nMen left: 2, the fewest possible\n")
            || small.ends_with("28x19 14x23\nMen left: 2, the fewest possible\n"),
        "{small}"
    );
}

#[test]
fn check_shows_what_was_written() {
    let folder = tempdir().unwrap();
    let rules = "extends = 'chess'\narray = 'XNBQKBNR/PPPPPPP1/7P'\npieces.X = { name = 'frog', moves = 'bD' }\npieces.N.moves = 'mFcD'";
    fs::write(folder.path().join("mine.toml"), rules).unwrap();
    let text = output_in(folder.path(), &["check", "mine.toml", "--games", "20"]);
    for expected in [
        "X frog: moves bD;",
        ". . + . + . . .",
        ". ! . N . ! . .",
        "! only captures",
        "initial moves from ranks 2, 3",
        "Unprotected pawns: Pa2 pa7\n",
        "Pieces that can never move: Xa1 xa8\n",
        "Random play, 20 games:\n  length: ",
        "branching: ",
        "no-progress ",
    ] {
        assert!(text.contains(expected), "`{expected}` is not in:\n{text}");
    }
}

#[test]
fn bench_reports_its_rate() {
    let speed = parsed(&output(&["bench", "draughts", "--threads", "1", "--time", "1s", "--json"]));
    assert!(
        speed["sims_per_second"].as_f64().unwrap()
            > speed["positions_per_second"].as_f64().unwrap()
    );
    assert_eq!(speed["threads"], 1);
}

#[test]
fn the_signature_repeats_on_any_number_of_threads() {
    let [one, three] =
        ["1", "3"].map(|threads| output(&["bench", "--signature", "--threads", threads]));
    assert_eq!(one, three);
    assert!(
        one.starts_with("chess: perft 8902, ") && one.contains("draughts: perft 658, "),
        "{one}"
    );
}

#[test]
fn single_steps() {
    let folder = tempdir().unwrap();
    let run = |arguments: &[&str]| output_in(folder.path(), arguments);
    run(&["selfplay", "draughts", "--out", "mine", "--games", "20", "--config", "deep"]);
    assert_eq!(run(&["train", "mine"]), "Trained on 20 new games\n");
    run(&["measure", "mine", "--games", "1"]);
    assert_eq!(parsed(&run(&["report", "mine", "--json"]))["balance"][2]["sims"], 512);
}

#[test]
fn a_killed_run_resumes_to_the_same_report() {
    let folder = tempdir().unwrap();
    let arguments = |out| ["run", "draughts", "--games", "700", "--config", "quick", "--out", out];
    for generation in ["000000", "000001"] {
        let mut child = dasapada(folder.path(), &arguments("killed"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while !folder.path().join("killed/generations").join(generation).exists() {
            assert!(child.try_wait().unwrap().is_none(), "the run ended early");
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let [killed, whole] = ["killed", "whole"].map(|out| {
        output_in(folder.path(), &arguments(out));
        fs::read_to_string(folder.path().join(out).join("report.json")).unwrap()
    });
    assert_eq!(killed, whole);
}

#[test]
fn bad_input_is_explained_and_leaves_nothing_behind() {
    let folder = tempdir().unwrap();
    let lattice = format!("10/{}Mk1k1k1k2 w", "1k1k1k1k2/kkkkkkkkk1/".repeat(4));
    for (arguments, expected) in [
        (&["run", "dervsh"][..], "did you mean `dervish`?"),
        (&["run", "chess", "--tiem", "1m"], "--time"),
        (&["run", "chess", "--time", "10"], "with its unit"),
        (&["run", "chess", "--time", "1m", "--games", "5"], "cannot be used with"),
        (&["run", "chess", "--threads", "0"], "--threads"),
        (&["run", "chess", "--config", "quik"], "did you mean `quick`?"),
        (&["run", "chess", "--seed", "-1"], "invalid value '-1' for '--seed"),
        (&["rnu", "chess"], "'run'"),
        (&["check", "nowhere.toml"], "nowhere.toml: can't be read"),
        (&["show", "chess", "--fen", "8/8 w"], "--fen: board: expected 8 ranks"),
        (&["show", "chess", "--moves", "e2e4 e7e4"], "--moves: move 2: `e7e4` is not legal here"),
        (&["solve", "chess", "--pattern", "1"], "is not a solitaire"),
        (&["solve", "damary-solitaire", "--pattern", "W28"], "no line leads to this pattern"),
        (&["solve", "damary-solitaire", "--pattern", "W51"], "--pattern: board: `51`"),
        (
            &["solve", "damary-solitaire", "--pattern", "W28,48:B37-39", "--width", "1"],
            "a wider search",
        ),
        (&["show", "salterello-dama", "--fen", &lattice], "pass the limit of 1000000 states"),
        (&["report", "nowhere"], "nowhere: not a campaign folder"),
    ] {
        let output = dasapada(folder.path(), arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(),
            "{arguments:?}"
        );
        assert!(error.contains(expected), "{arguments:?}: {error}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
