//! `compare` and `match`.

use serde_json::json;

use crate::{Desk, ends, parsed};

#[test]
fn a_sweep_finds_the_fairest_array() {
    let desk = Desk::new();
    let command = "compare small.toml --sweep black_array=2K2/PPPPP,RBKNB/PPPPP --games 1200 --config light.toml --out out --json";
    let comparison = parsed(&desk.run(command));
    let [odds, even] = [0, 1].map(|index| &comparison["variants"][index]);
    assert_eq!(
        (&comparison["fairest"], &odds["less_fair"], &even["less_fair"]),
        (&json!(1), &json!(true), &json!(false))
    );
    assert!(odds["difference"].is_null() && ends(&even["difference"]["score"])[2] < 0.0);
    assert_eq!(even["name"], "small (black_array = RBKNB/PPPPP)");
    assert_eq!(parsed(&desk.run(command)), comparison);
    assert_eq!(desk.read("out/tables/compare-balance.csv").lines().count(), 3);

    let folders = [even, odds].map(|entry| format!("out/{}", entry["folder"].as_str().unwrap()));
    let again = parsed(&desk.run(&format!("compare {} --out other --json", folders.join(" "))));
    assert_eq!((&again["fairest"], &again["variants"][0]["score"]), (&json!(0), &even["score"]));
    assert!(
        desk.read("other/compare.html").contains(&format!("href=\"../{}/report.html", folders[0]))
    );
}

#[test]
fn a_wrong_comparison_is_refused_before_any_work() {
    let desk = Desk::new();
    for (arguments, expected) in [
        ("chess", "two variants or more"),
        ("chess chess", "variant 2 is the same as an earlier one"),
        ("chess dervsh", "did you mean `dervish`?"),
        ("chess --sweep promotion.to", "expected a key and its values"),
        (
            "chess --sweep promotion.too=Q,R",
            "--sweep: promotion.too=Q: `promotion.too`: unknown key",
        ),
        ("chess --sweep promotion.to=Q,Z", "--sweep: promotion.to=Z: `promotion.to`"),
        ("chess --sweep promotion.to=Q,", "a value is missing"),
        ("chess --sweep extends=shatranj,dervish", "no rule of the game"),
    ] {
        desk.assert_refuses(&format!("compare {arguments}"), expected);
    }
    assert!(!desk.0.path().join("runs").exists());
}

#[test]
fn matches_find_the_better_player_and_the_better_army() {
    let desk = Desk::new();
    desk.report("out", "small.toml --games 1200 --measured 1");
    let play =
        |arguments: &str| parsed(&desk.run(&format!("match {arguments} --games 200 --json")));
    for stronger in
        ["out out@0", "out --sims 64,4", "out --imbalance R+n:P", "out --imbalance 2R:N"]
    {
        let result = play(stronger);
        assert!(ends(&result["elo"])[0] > 0.0 && result["games"] == 200, "{stronger}: {result}");
    }
    assert!(ends(&play("out --imbalance :R")["elo"])[2] < 0.0);
    let mirror = play("out@1 ./out@1");
    assert_eq!((ends(&mirror["score"])[1], &mirror["wins"]), (0.5, &mirror["losses"]));

    desk.run("run draughts --games 1 --config light.toml --out other");
    for (arguments, expected) in [
        ("out other", "its rules differ"),
        ("out@99", "there is no generation 99"),
        ("out --sims 8,8,8", "one for each"),
        ("out --imbalance R", "--imbalance: expected two lists"),
        ("out --imbalance K:R", "no side can have more of `K`"),
        ("out --imbalance R:R+P", "`R` is on both sides"),
        ("out --imbalance 3R:", "no rook left to take away"),
    ] {
        desk.assert_refuses(&format!("match {arguments}"), expected);
    }
}
