//! Users' own files, in the folders that the commands write to.

use crate::releases::desks;
use crate::{Desk, parsed};

const RUN: &str = "run small.toml --config light.toml --games 32 --out out";
const COMPARE: &str = "compare small.toml draughts --config light.toml --games 8 --out out";
const ATLAS: &str = "atlas plan.toml --out out";
const PLAN: &str = "time = '1s'\ncampaigns = [{ game = 'small.toml' }]";

#[test]
fn a_file_that_would_be_overwritten_stops_the_command_before_any_work() {
    for (command, name) in [
        (RUN, "report.html"),
        (RUN, "report.json"),
        (RUN, "rerun/small.toml"),
        (RUN, "rerun/settings/campaign.toml"),
        (RUN, "ledger.json"),
        (RUN, ".partial/notes.txt"),
        (RUN, ".incoming/notes.txt"),
        (COMPARE, "compare.html"),
        (COMPARE, "compare.json"),
        (ATLAS, "index.html"),
        (ATLAS, "atlas.md"),
    ] {
        let (desk, name) = (Desk::new(), format!("out/{name}"));
        desk.write("plan.toml", PLAN);
        desk.write(&name, "format = 1\n");
        desk.assert_refuses(command, "would be");
        assert_eq!(desk.read(&name), "format = 1\n");
        assert!(!desk.has("out/campaign.json") && !desk.has("results"), "{name}");
    }
}

#[test]
fn tables_make_way_for_files_of_the_same_name() {
    for (command, table) in [(RUN, "balance"), (COMPARE, "compare-balance"), (ATLAS, "balance")] {
        let (desk, name) = (Desk::new(), format!("out/tables/{table}.csv"));
        desk.write("plan.toml", PLAN);
        for name in [&name, "out/tables/mine.csv"] {
            desk.write(name, "mine,format\n");
        }
        desk.run(command);
        desk.run(command);
        assert_eq!([desk.read(&name), desk.read("out/tables/mine.csv")], ["mine,format\n"; 2]);
        assert!(desk.read(&format!("out/tables/{table}.1.csv")).lines().count() > 1);
        assert!(!desk.has(&format!("out/tables/{table}.2.csv")));
    }
}

#[test]
fn what_was_edited_or_added_is_kept() {
    let desk = Desk::new();
    desk.run(RUN);
    desk.run("selfplay out --games 4");
    let mine = ["out/tables/endings.csv", "out/generations/000001/trainer/notes.txt"];
    for name in mine.into_iter().chain(["out/untrained/000000032/notes.txt"]) {
        desk.write(name, "mine");
    }
    desk.run("run out --games 64");
    assert!(!desk.has("out/generations/000001/trainer/model.bpk"));
    for name in mine.into_iter().chain(["out/untrained/000000032.kept/notes.txt"]) {
        assert_eq!(desk.read(name), "mine");
    }
    desk.write("out/report.html", "mine");
    desk.assert_refuses("report out", "report.html: this is not as Dasapada wrote it");
}

#[test]
fn the_tables_of_an_earlier_page_go_with_it() {
    let desk = Desk::new();
    let claim = "\n[[claims]]\ntext = 'x'\ntests = []";
    desk.write("plan.toml", &format!("{PLAN}{claim}"));
    desk.run(&format!("{ATLAS} --no-run"));
    assert!(desk.has("out/tables/claims.csv"));
    desk.write("plan.toml", PLAN);
    desk.run(&format!("{ATLAS} --no-run"));
    assert!(!desk.has("out/tables/claims.csv"));

    for desk in desks().filter(|desk| !desk.has("runs/pawns/.report.html.files")) {
        let [stale, copy] =
            ["pairs-ratios", "my-copy"].map(|it| format!("runs/pawns/tables/{it}.csv"));
        [&stale, &copy].iter().for_each(|name| desk.write(name, "piece,format\nP,1\n"));
        desk.run("report runs/pawns");
        assert!(!desk.has(&stale) && desk.has(&copy));
    }
}

#[test]
fn two_games_of_one_name_keep_their_own_results() {
    let desk = Desk::new();
    let rules = desk.read("small.toml");
    desk.write("other/small.toml", &rules.replace("= 10", "= 11"));
    desk.write("plan.toml", PLAN);
    desk.write("other.toml", &PLAN.replace("small", "other/small"));
    desk.run("atlas plan.toml");
    let first = desk.read("results/small.0.json");
    desk.run("atlas other.toml");
    assert_eq!(desk.read("results/small.0.json"), first);
    for plan in ["plan", "other"] {
        assert!(desk.run(&format!("atlas {plan}.toml --no-run")).starts_with("1 of 1"));
    }

    // New rules in the same file take the usual name, and the old result is kept for the old rules.
    desk.write("small.toml", &rules.replace("= 10", "= 12"));
    desk.run("atlas plan.toml");
    assert_ne!(parsed(&desk.read("results/small.0.json"))["rules"], parsed(&first)["rules"]);
    desk.write("small.toml", &rules);
    assert!(desk.run("atlas plan.toml --no-run").starts_with("1 of 1"));
}

#[test]
fn a_result_is_made_again_when_the_assumptions_or_the_players_change() {
    let desk = Desk::new();
    desk.write("plan.toml", PLAN);
    desk.run("atlas plan.toml");
    for line in ["assumptions = ['Kings are shy.']", "players = ['Red', 'Blue']"] {
        desk.write("small.toml", &format!("{line}\n{}", desk.read("small.toml")));
        assert!(desk.run("atlas plan.toml --no-run").starts_with("0 of 1"));
        assert!(desk.run("atlas plan.toml").starts_with("1 of 1"));
    }
    let result = parsed(&desk.read("results/small.0.json"));
    assert!(result["assumptions"].to_string().contains("Kings are shy."));
    assert_eq!(result["first_player"], "Red");
}

#[cfg(unix)]
#[test]
fn an_export_that_is_killed_leaves_no_file() {
    let desk = Desk::new();
    desk.run(RUN);
    // The system kills a process that writes past this size.
    let status = desk.shell("ulimit -f 1", "export out --out games.pgn").status().unwrap();
    assert!(status.code().is_none() && !desk.has("games.pgn"));
    desk.run("export out --out games.pgn");
    let mode = |name| std::fs::metadata(desk.0.path().join(name)).unwrap().permissions();
    assert_eq!(mode("games.pgn"), mode("small.toml"));
}
