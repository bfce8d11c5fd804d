//! The `atlas` command.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::releases::copy;
use crate::{Desk, parsed};

const PLAN: &str = "title = '<b>Mine|</b>'\ntime = '1s'\ncampaigns = [{ game = 'small.toml', seeds = [0, 1] }, { game = 'draughts' }]\n";

fn claim(text: &str, tests: &str) -> String {
    format!("[[claims]]\ntext = '{text}'\ntests = [{tests}]\n")
}

/// Puts in a result the score of a long campaign, to within 5 points.
fn set_score(result: &mut Value, score: f64) {
    result["score"] = json!({ "value": score, "low": score - 0.05, "high": score + 0.05 });
    result["play"] = json!({ "search": "mcts", "learners": 4, "proven": false });
    result["games"] = json!(400);
}

#[test]
fn a_plan_is_run_once_and_its_claims_are_judged() {
    let desk = Desk::new();
    let claims = [
        ("inside", "{ of = 'SMALL', figure = 'score', above = 0.5 }", "supported"),
        ("outside", "{ of = 'small', figure = 'score', below = 0.5 }", "contradicted"),
        ("across", "{ of = 'small', figure = 'score', above = 0.6 }", "undecided"),
        ("seeds differ", "{ of = 'small', figure = 'n/p', above = 2.5 }", "undecided"),
        ("unknown", "{ of = 'small', figure = 'NR/P', above = 1 }", "undecided"),
        (
            "one of many",
            "{ of = 'small', figure = 'score', below = 0.549 }, { of = 'small', figure = 'N/P', above = 1 }",
            "undecided",
        ),
        (
            "waiting",
            "{ of = 'small', figure = 'plies', over = 'draughts', below = 1 }",
            "not measured",
        ),
    ];
    desk.write(
        "plan.toml",
        &(PLAN.to_owned() + &claims.map(|(text, tests, _)| claim(text, tests)).concat()),
    );
    assert!(desk.run("atlas plan.toml --only small --commit abc").starts_with("2 of 3 campaigns"));
    for (seed, knight) in [(0, 3.0), (1, 2.0)] {
        let name = format!("results/small.{seed}.json");
        let (mut result, report) = (
            parsed(&desk.read(&name)),
            parsed(&desk.read(&format!("runs/atlas/small.{seed}/report.json"))),
        );
        assert_eq!(
            [&result["seed"], &result["commit"], &result["budget_seconds"]],
            [&json!(seed), &json!("abc"), &json!(1.0)]
        );
        assert_eq!(result["games"], report["headline"]["games"]);
        set_score(&mut result, 0.6);
        result["in_units_of"] =
            json!({ "P": { "N": { "value": knight, "low": knight - 0.1, "high": knight + 0.1 } } });
        desk.write(&name, &result.to_string());
    }
    // Had it run again, the figures above would be gone.
    desk.run("atlas plan.toml --only small");
    let (page, index) = (desk.read("runs/atlas/atlas.md"), desk.read("runs/atlas/index.html"));
    for (text, _, verdict) in claims {
        assert!(page.contains(&format!("| {text} | {verdict} |")), "{text}: {page}");
    }
    assert!(page.contains(r"# \<b\>Mine\|\</b\>") && !index.contains("<b>Mine"));
    assert!(index.contains("<a href=\"small.1/report.html\">small, seed 1</a>"));

    desk.write("small.toml", &desk.read("small.toml").replace("= 10", "= 11"));
    assert!(desk.run("atlas plan.toml --no-run").starts_with("0 of 3 campaigns"));
}

#[test]
fn only_what_two_seeds_support_opens_the_page() {
    let desk = Desk::new();
    let own = |list: &str, text: &str, test: &str| {
        claim(text, &format!("{{ {test} }}")).replace("claims", list)
    };
    let plan = [
        PLAN.to_owned(),
        own("findings", "both", "of = 'small', figure = 'score', above = 0.5"),
        own("findings", "one of two", "of = 'small', figure = 'score', above = 0.7"),
        own("findings", "neither", "of = 'small', figure = 'score', below = 0.5"),
        own("recommended", "<i>long", "of = 'SMALL', figure = 'score', below = 0.9"),
        own("recommended", "one seed", "of = 'draughts', figure = 'score', above = 0.5"),
    ];
    desk.write("plan.toml", &plan.concat());
    desk.run("atlas plan.toml");
    for (name, score) in [("small.0", 0.8), ("small.1", 0.6), ("draughts.0", 0.8)] {
        let name = format!("results/{name}.json");
        let mut result = parsed(&desk.read(&name));
        set_score(&mut result, score);
        desk.write(&name, &result.to_string());
    }
    desk.run("atlas plan.toml --no-run");
    let page = desk.read("runs/atlas/atlas.md");
    let texts = |heading: &str| {
        let section = page.split("\n## ").find(|it| it.starts_with(heading)).unwrap();
        let rows = section.lines().filter(|line| line.starts_with("| ")).skip(1);
        rows.map(|row| row.split('|').nth(1).unwrap().trim()).collect::<Vec<_>>()
    };
    assert_eq!(texts("Findings"), ["both"]);
    assert_eq!(texts("Games worth playing"), [r"\<i\>long"]);
    assert_eq!(texts("Not confirmed"), ["one of two", "neither", "one seed"]);
    assert_eq!(page.find("## "), page.find("## Findings"));
    assert!(page.contains("seed 1: score 60.0% (55.0 to 65.0) against over 50.0%"), "{page}");
    let index = desk.read("runs/atlas/index.html");
    assert!(index.contains("&lt;i&gt;long") && !index.contains("<i>long"));
}

#[test]
fn a_payoff_and_a_tested_game_s_assumptions_are_shown() {
    let desk = Desk::new();
    let plan = "time = '1s'\ncampaigns = [{ game = 'chaturaji', note = 'Mine.' }]\n".to_owned();
    desk.write(
        "plan.toml",
        &(plan + &claim("x", "{ of = 'chaturaji', figure = 'plies', above = 1 }")),
    );
    desk.run("atlas plan.toml");
    let mut result = parsed(&desk.read("results/chaturaji.0.json"));
    result["payoff"] = json!(["stakes", { "value": 1.5, "low": 1.0, "high": 2.0 }]);
    desk.write("results/chaturaji.0.json", &result.to_string());
    desk.run("atlas plan.toml --no-run");
    let page = desk.read("runs/atlas/atlas.md");
    for text in
        ["stakes, of which the mean is 1.50 (", "- chaturaji: Mine.", "Pawns don't promote."]
    {
        assert!(page.contains(text), "{text}: {page}");
    }
}

#[test]
fn a_wrong_plan_is_refused_before_anything_runs() {
    let desk = Desk::new();
    desk.write("draughts.toml", &desk.read("small.toml"));
    desk.write("balance.json", r#"{"format": 1, "game": "other", "verdict": [], "proposals": []}"#);
    let test = |test: &str| PLAN.to_owned() + &claim("x", &format!("{{ {test} }}"));
    for (plan, cause) in [
        (PLAN.replace("draughts", "drafts"), "plan.toml:3:57: `campaigns[1].game`"),
        (PLAN.replace("draughts", "small.toml"), "listed twice"),
        (PLAN.replace("small.toml", "draughts.toml"), "has the id `draughts`"),
        (PLAN.replace("0, 1", "1, 1"), "rising order"),
        (PLAN.replace("'1s'", "'1'"), "plan.toml:2:1: `time`"),
        (format!("{PLAN}page = 'small.toml'"), "would be overwritten"),
        (test("of = 'smal', figure = 'score', above = 0"), "did you mean `small`?"),
        (test("of = 'small', figure = 'K/P', above = 0"), "no piece K"),
        (test("of = 'small', figure = 'luck', above = 0"), "`luck` is none of"),
        (test("of = 'small', figure = 'score'"), "needs `above`"),
        (test("of = 'small', figure = 'score', above = nan"), "must be less"),
        (format!("{PLAN}findings = [{{ text = 'x', tests = [] }}]"), "needs a test"),
        (
            test("of = 'smal', figure = 'score', above = 0").replace("claims", "recommended"),
            "`recommended[0].tests[0].of`",
        ),
        (format!("{PLAN}fairer = ['none/balance.json']"), "plan.toml:4:1: `fairer[0]`"),
        (format!("{PLAN}fairer = ['small.toml']"), "small.toml: is damaged"),
        (format!("{PLAN}fairer = ['balance.json']"), "`other` is not among"),
    ] {
        desk.write("plan.toml", &plan);
        desk.assert_refuses("atlas plan.toml", cause);
    }
    assert!(!desk.0.path().join("results").exists());
}

#[test]
fn the_committed_atlas_is_that_of_the_committed_results() {
    let (desk, root) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    copy(&root.join("atlas"), &desk.0.path().join("atlas"));
    desk.run("atlas atlas/plan.toml --no-run");
    let committed = fs::read_to_string(root.join("docs/atlas.md")).unwrap();
    assert!(
        desk.read("docs/atlas.md").lines().eq(committed.lines()),
        "run `dasapada atlas --no-run`"
    );
    let plan = desk.read("atlas/plan.toml");
    let mut defined = dasapada::Game::list().into_iter().filter(|game| !game.is_fairy_stockfish);
    assert!(defined.all(|game| plan.contains(&format!("game = \"{}\"", game.id))));
}
