use dasapada_measure::Estimate;
use dasapada_report::*;

const HOSTILE: &str = "<script>alert(\"x\")</script> & 'so' \u{1b}[2J";

trait Conclude {
    /// Concludes a report whose strongest play gave just what its quick play did.
    fn conclude(self) -> Report;
}

impl Conclude for Report {
    fn conclude(mut self) -> Report {
        self.headline.strongest =
            Strength { balance: self.balance[0].clone(), search: MCTS.into() };
        self.headline.by_strength = vec![self.headline.strongest.clone()];
        self.concluded()
    }
}

/// A report in which every figure is `estimate`, and every name is hostile.
fn report(estimate: Option<Estimate>) -> Report {
    let fits = Fits { in_play: [('P', estimate)].into(), at_start: [('P', estimate)].into() };
    let ratios = Ratios { unit: Some('P'), fits: fits.clone() };
    let each = vec![estimate; 2];
    Report {
        name: HOSTILE.into(),
        inventor: Some(HOSTILE.into()),
        source: Some(HOSTILE.into()),
        assumptions: vec![HOSTILE.into()],
        claims: vec![HOSTILE.into()],
        players: vec![HOSTILE.into(); 2],
        headline: Headline { learners: 4, ..Headline::default() },
        pieces: vec![Piece { letter: 'P', name: HOSTILE.into(), guess: Some(1.0) }],
        balance: vec![Balance {
            sims: 32,
            games: 1200,
            distinct_games: 300,
            capped: 12,
            distinct_openings: 300,
            scores: each.clone(),
            wins: each,
            draws: estimate,
            scores_with_capped: vec![Some([0.25, 0.26]); 2],
            ..Balance::default()
        }],
        piece_values: PieceValues {
            lead: Some(Lead::Ratios),
            ratios: ratios.clone(),
            middling: ratios,
            points: fits,
            ..PieceValues::default()
        },
        learning_curve: vec![CurvePoint {
            training_games: 0,
            games: 2,
            score: estimate,
            ..CurvePoint::default()
        }],
        ..Report::default()
    }
    .conclude()
}

const SOME: Option<Estimate> = Some(Estimate { value: 0.25, low: 0.125, high: 0.5 });

#[test]
fn names_stay_text_and_the_page_stands_alone() {
    let html = report(SOME).render().html;
    assert!(html.contains("&lt;script&gt;alert(&quot;x&quot;)"));
    assert_eq!(html.matches("<script").count(), 1);
    for unwanted in ["\"x\"", "src=", "http", "url(", "NaN"] {
        assert!(!html.contains(unwanted), "the page has {unwanted}");
    }
    assert!(!report(SOME).to_text().contains('\u{1b}'));
}

#[test]
fn hostile_names_change_no_markup_in_any_page() {
    let pages = |name: &str| {
        let mut report = sound(0.6, 0.02);
        let text = || name.to_owned();
        (report.name, report.inventor, report.source) = (text(), Some(text()), Some(text()));
        (report.assumptions, report.claims) = (vec![text()], vec![text()]);
        (report.players, report.pieces[0].name) = (vec![text(); 2], text());
        (report.provenance.command, report.provenance.settings) = (text(), Some(text()));
        let diagram = Some(Diagram { seat: 0, from: [0, 0], marks: [].into() });
        let piece = PieceRules { letter: 'P', name: text(), guess: None, moves: text(), diagram };
        report.rules =
            Rules { ranks: 1, pieces: vec![piece], definition: text(), ..Rules::default() };
        report.typical_games = vec![TypicalGame {
            sims: 32,
            search: text(),
            start: text(),
            moves: vec![text()],
            ending: text(),
            winner: Some(0),
            evaluations: vec![vec![0.5; 2]; 2],
            frames: vec![Frame { written: text(), placement: text(), hands: text() }; 2],
            last: Picture::default(),
        }];
        report.headline.pairings = vec![Pairing { learners: [0, 1], games: 1, score: SOME }];
        let report = report.conclude();
        let origin =
            atlas::Origin { budget_seconds: 1.0, rules: text(), commit: None, definition: None };
        let digest = Some(atlas::Digest::new(&report, origin));
        let row = atlas::Row { name: text(), seed: 0, note: text(), digest, report: Some(text()) };
        let claim = atlas::Claim { text: text(), tests: Vec::new(), assumes: text() };
        let fairer = serde_json::json!({
            "game": text(), "verdict": [text()], "proposals": [{ "file": text(), "changes": [text()] }],
        });
        let atlas = atlas::Atlas {
            title: text(),
            about: text(),
            rows: vec![row],
            claims: vec![claim.clone()],
            findings: vec![claim.clone()],
            recommended: vec![claim],
            fairer: vec![serde_json::from_value(fairer).unwrap()],
        };
        let comparison = Comparison::new(&[(text(), report.clone()), (text(), report.clone())]);
        [report.render(), comparison.render(), atlas.render()].map(|page| page.html)
    };
    // Only these signs can open or close a tag or an attribute.
    let skeleton = |page: &str| page.matches(['<', '>', '"']).collect::<String>();
    for (hostile, plain) in pages(HOSTILE).iter().zip(pages("plain")) {
        assert!(skeleton(hostile) == skeleton(&plain), "{hostile}");
        assert!(hostile.contains("&lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt; &amp; "));
    }
    assert!(pages("javascript:x#")[2].contains("href=\"javascript%3Ax%23\""));
}

#[test]
fn the_summary_gives_intervals_and_cautions() {
    let text = report(SOME).to_text();
    for expected in [
        "25.0% (12.5 to 50.0)",
        "1,200",
        "many games repeat",
        "from 25.0% to 26.0%",
        "Too few of an untrained network's games",
    ] {
        assert!(text.contains(expected), "{text} lacks {expected}");
    }
}

#[test]
fn a_missing_figure_is_null_and_said_so() {
    let report = report(None);
    let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
    assert_eq!(json["piece_values"]["unit"], "P");
    assert_eq!(json["piece_values"]["in_play"], serde_json::json!({ "P": null }));
    assert!(
        report.to_text().contains("in score points") && report.render().html.contains("can't tell")
    );
}

#[track_caller]
fn assert_says(report: &Report, said: &[&str], unsaid: &[&str]) {
    let report = &report.clone().conclude();
    let both = report.to_text() + &report.render().html;
    said.iter().for_each(|words| assert!(report.to_text().contains(words), "{both} lacks {words}"));
    unsaid
        .iter()
        .chain(&["NaN"])
        .for_each(|words| assert!(!both.contains(words), "{both} has {words}"));
}

/// A report on so many players, for this payoff.
fn seated(names: &[&str], payoff: Option<&'static str>) -> Report {
    let (mut report, each) = (report(SOME), vec![SOME; names.len()]);
    (report.players, report.payoff) = (names.iter().map(|&name| name.into()).collect(), payoff);
    let row = &mut report.balance[0];
    (row.scores, row.wins, row.payoffs) = (each.clone(), each.clone(), payoff.map(|_| each));
    report.learning_curve[0].payoff = payoff.and(SOME);
    report
}

#[test]
fn the_report_fits_the_game() {
    let hunt = Report { sides_differ: true, ..seated(&["Dogs", "Wolves"], None) };
    assert_says(
        &hunt,
        &["Dogs' score", "Wolves' score", "Which side is favoured"],
        &["first move matters"],
    );
    let teams = Report { teams: true, ..seated(&["A", "B", "C", "D"], None) };
    assert_says(&teams, &["A and C's score", "B and D's score"], &[]);

    let mut burdened = report(SOME);
    burdened.piece_values.lead = Some(Lead::Points);
    assert_says(&burdened, &["Piece values, in score points", "burden"], &[]);

    let mut dice = seated(&["A", "B", "C", "D"], Some("stakes"));
    dice.piece_values.payoff = Some(dice.piece_values.points.clone());
    assert_says(&dice, &["A's stakes", "D's stakes", "Piece values, in stakes"], &["80%"]);

    let mut alone = seated(&["Player"], Some("men left"));
    alone.piece_values.lead = None;
    alone.balance[0].reached = Some(vec![Tally { payoff: 3.0, games: 7 }]);
    assert_says(&alone, &["The scores reached", "3 (in 7)"], &["Piece values", "pieces are worth"]);
}

fn around(value: f64, margin: f64) -> Option<Estimate> {
    Some(Estimate { value, low: value - margin, high: value + margin })
}

/// A report with nothing to warn of, in which White scores this.
fn sound(score: f64, margin: f64) -> Report {
    let mut report = seated(&["White", "Black"], None);
    let row = &mut report.balance[0];
    (row.distinct_games, row.distinct_openings, row.capped) = (1200, 1200, 0);
    (row.scores, row.mean_plies) =
        (vec![around(score, margin), around(1.0 - score, margin)], Some(80.0));
    report.learning_curve[0].score = around(0.05, 0.02);
    report.piece_values.points.in_play.insert('P', around(10.0, 0.0));
    report
}

#[test]
fn the_verdict_says_who_is_favoured_and_by_how_much() {
    let favoured = sound(0.4, 0.02).conclude();
    assert_eq!((favoured.verdict.finding, favoured.verdict.seat), (Finding::Favoured, 1));
    assert!((favoured.verdict.pawns.unwrap().value - 1.0).abs() < 1e-9);
    assert_says(
        &favoured,
        &[
            "favours Black",
            "60.0% (58.0 to 62.0), or 70 (56 to 85) Elo",
            "25.0% (12.5 to 50.0) are drawn",
            "80 plies",
        ],
        &["Warning"],
    );
    assert_eq!(sound(0.51, 0.02).conclude().verdict.finding, Finding::Even);

    let mut four = seated(&["A", "B", "C", "D"], None);
    four.balance[0].scores = [0.28, 0.28, 0.28, 0.16].map(|score| around(score, 0.04)).into();
    assert_says(&four, &["The game is against D"], &["favours"]);

    let mut rough = sound(0.55, 0.1);
    rough.precision.scores =
        Some(Shortfall { more_games: Some(9000), more_seconds: Some(170.0), unfinished: false });
    assert_says(
        &rough,
        &[
            "Not enough games to say who is favoured",
            "If the learners agree, about 3m more of measuring",
        ],
        &["favours"],
    );
}

#[test]
fn each_doubt_has_its_warning() {
    let codes = |change: &dyn Fn(&mut Report)| {
        let mut report = sound(0.5, 0.02);
        change(&mut report);
        report.conclude().warnings.iter().map(|warning| warning.code).collect::<Vec<_>>().join(" ")
    };
    let budget = |sims, value| Budget {
        sims,
        games: 500,
        unfinished: 0,
        worth: Worth { middling: [('P', around(value, 0.05))].into(), ..Worth::default() },
    };
    assert_eq!(
        codes(&|report| report.piece_values.by_budget = vec![budget(32, 0.3), budget(128, 0.35)]),
        ""
    );
    assert_eq!(
        codes(&|report| report.piece_values.by_budget = vec![budget(32, 0.3), budget(128, 0.5)]),
        "values-move"
    );
    assert_eq!(codes(&|report| report.learning_curve[0].score = around(0.6, 0.05)), "not-learned");
    assert_eq!(codes(&|report| report.balance[0].distinct_games = 400), "games-repeat");
    assert_eq!(codes(&|report| report.balance[0].capped = 100), "ply-cap");
    assert_eq!(codes(&|report| report.headline.still_moving = true), "balance-moves");
    assert_eq!(codes(&|report| report.headline.learners = 1), "one-learner");
    assert_eq!(
        codes(
            &|report| report.piece_values.middling.fits.at_start = [('P', around(0.9, 0.1))].into()
        ),
        "fits-disagree"
    );
    assert_eq!(
        codes(&|report| report.precision.values = Some(Shortfall::default())),
        "networks-disagree"
    );
}

#[test]
fn text_in_a_table_is_no_formula() {
    let tables = seated(&["=cmd(\"a\",b)", "B"], None).conclude().render().tables;
    let (_, balance) = tables.iter().find(|(name, _)| name == "balance.csv").unwrap();
    assert!(
        balance.starts_with("simulations,\"'=cmd(\"\"a\"\",b)'s score\",\"'=cmd("),
        "{balance}"
    );
    assert!(balance.contains("\n32,0.25,0.125,0.5,") && balance.ends_with(",1\n"), "{balance}");
}

#[test]
fn a_variant_is_fairest_only_if_the_games_show_it() {
    let compared = |scores: [f64; 3]| {
        let named = |(name, score): (&str, f64)| {
            (format!("a b/{name}"), Report { name: name.into(), ..sound(score, 0.02) }.conclude())
        };
        Comparison::new(&["<i>", "B", "C"].into_iter().zip(scores).map(named).collect::<Vec<_>>())
    };
    assert!(compared([0.6, 0.49, 0.4]).verdict[0].starts_with("B is the fairest"));
    assert!(
        compared([0.52, 0.49, 0.48]).verdict[0]
            .starts_with("No variant is shown to be the fairest")
    );
    let mixed = compared([0.6, 0.49, 0.52]);
    assert!(
        mixed.to_text().contains("clearly fairer than <i>.")
            && mixed.to_text().contains("can't tell it from C")
    );
    assert!(mixed.to_text().contains("-11.0 points (-13.8 to -8.2)"));
    assert!(
        !mixed.render().html.contains("<i>")
            && mixed.render().html.contains("href=\"a%20b/%3Ci%3E/report.html")
    );
}

/// A sound report, but for so many games of 1,200 that hit the ply cap.
fn stalled(capped: usize, score: Option<Estimate>) -> Report {
    let mut report = sound(0.5, 0.02);
    let row = &mut report.balance[0];
    (row.capped, row.draws) = (capped, score.and(around(0.0, 0.0)));
    row.scores = vec![score, score.map(|score| score.map(|share| 1.0 - share))];
    report.precision.scores = Some(Shortfall { unfinished: true, ..Shortfall::default() });
    report.conclude()
}

#[test]
fn unfinished_games_come_first_and_decide_nothing() {
    let most = stalled(1150, None);
    assert_eq!((most.verdict.finding, most.verdict.elo), (Finding::Unfinished, None));
    assert!(most.verdict.sentences[0].starts_with("Most games don't end: 1,150 of 1,200"));
    assert_says(&most, &[], &["favours", "Draws are", "A game lasts", "more measured"]);

    let many = stalled(480, Some(Estimate { value: 0.75, low: 0.42, high: 0.87 }));
    assert_eq!(many.verdict.finding, Finding::Unfinished);
    assert_says(&many, &["Too many games don't end", "lasts at least 80"], &["favours"]);

    let few = stalled(120, Some(Estimate { value: 0.9, low: 0.78, high: 0.93 }));
    assert_eq!(few.verdict.finding, Finding::Favoured);
}

#[test]
fn too_little_learning_is_said_only_where_the_games_show_it() {
    let code = |untrained, games, deeper, change: &dyn Fn(&mut Report)| {
        let mut report = sound(0.5, 0.02);
        (report.learning_curve[0].score, report.learning_curve[0].games) = (untrained, games);
        report.depth = vec![Depth { sims: 128, games: 200, score: deeper, ..Depth::default() }];
        change(&mut report);
        let report = report.conclude();
        let codes: String = report.warnings.iter().map(|warning| warning.code).collect();
        assert_eq!(report.to_text().contains("learned too little"), codes == "not-learned");
        codes
    };
    let (level, better) = (around(0.5, 0.05), around(0.8, 0.05));
    let twelve_to_nil = Some(Estimate { value: 0.0, low: 0.0, high: 0.28 });
    assert_eq!(code(around(0.45, 0.05), 200, better, &|_| ()), "not-learned");
    assert_eq!(code(twelve_to_nil, 12, better, &|_| ()), "");
    // A drawish game, and one in which no player does better than another.
    assert_eq!(code(around(0.3, 0.05), 200, around(0.56, 0.03), &|_| ()), "");
    assert_eq!(code(level, 200, level, &|_| ()), "learning-unproven");
    assert_eq!(code(level, 200, better, &|report| report.play.forced_draw = true), "");
    let win = |report: &mut Report| report.play.forced_wins.push(ForcedWin::default());
    assert_eq!(code(level, 200, better, &win), "");
}

#[test]
fn guesses_are_shown_in_any_unit() {
    let guessed = |pawn, lead| {
        let mut report = sound(0.5, 0.02);
        report.pieces[0].guess = pawn;
        report.pieces.push(Piece { letter: 'N', name: "knight".into(), guess: Some(325.0) });
        let values = &mut report.piece_values;
        for fits in [&mut values.ratios.fits, &mut values.middling.fits, &mut values.points] {
            fits.in_play.insert('N', SOME);
            fits.at_start.insert('N', SOME);
        }
        values.lead = Some(lead);
        let king = PieceRules { letter: 'K', guess: Some(440.0), ..PieceRules::default() };
        report.rules.pieces.push(king);
        report
    };
    for (pawn, lead) in [(None, Lead::Ratios), (Some(0.0), Lead::Ratios), (Some(1.0), Lead::Points)]
    {
        assert_says(&guessed(pawn, lead), &["325.00", "guessed 440"], &[]);
        assert!(guessed(pawn, lead).render().html.contains("325.00"));
    }
    assert_says(&guessed(Some(100.0), Lead::Ratios), &["3.25", "325.00"], &[]);
}

#[test]
fn a_suggested_command_names_its_folder_as_one_word() {
    let mut report = sound(0.5, 0.1);
    report.precision.scores = Some(Shortfall { more_games: Some(900), ..Shortfall::default() });
    let report = report.conclude();
    for (folder, word) in
        [("runs/a", "runs/a"), ("it's $a b", "it's $a b"), ("-a", "./-a"), ("a\nb", ".")]
    {
        let text = report.to_text_for(Some(folder.as_ref()));
        let command = text.lines().find(|line| line.contains("dasapada ")).unwrap();
        assert_eq!(
            shlex::split(command).unwrap(),
            ["dasapada", "measure", word, "--precision", "2,10"]
        );
    }
    assert!(report.render().html.contains("<pre>dasapada measure . --precision 2,10</pre>"));
}

#[test]
fn a_comparison_names_sides_and_says_each_thing_once() {
    let variant = |index: usize| {
        let mut report = if index == 8 { stalled(1150, None) } else { sound(0.4, 0.02) };
        report.name = format!("A long name that ends in its only difference, {index}");
        report.balance[0].games = if index == 0 { 16 } else { 1200 };
        let more_games = Some(100 + index as u64);
        report.precision.values = Some(Shortfall { more_games, ..Shortfall::default() });
        (index.to_string(), report.conclude())
    };
    let comparison = Comparison::new(&(0..9).map(variant).collect::<Vec<_>>());
    assert!(comparison.verdict[0].starts_with("Most games don't end in A long name"));
    assert!(!comparison.variants[8].less_fair && comparison.fairest != Some(8));
    let html = comparison.render().html;
    for shown in [comparison.to_text(), html.clone()] {
        assert_eq!(shown.matches("Not enough games").count(), 1, "{shown}");
        assert!(shown.contains("favour Black in") && shown.contains("first side is White"));
    }
    assert!(html.contains("difference, 0, favours Black <small>16 games"));
    assert!(html.contains("<g opacity=\"0.4\">") && html.contains("<g opacity=\"1"));
}

#[test]
fn one_learner_claims_only_a_large_lead() {
    let finding = |score| {
        let mut report = sound(score, 0.02);
        report.headline.learners = 1;
        report.conclude().verdict.finding
    };
    let open = Finding::NetworksDisagree;
    assert_eq!([0.5, 0.55, 0.6].map(finding), [open, open, Finding::Favoured]);
}

#[test]
fn a_lead_that_deeper_search_takes_away_is_no_verdict() {
    let with_trend = |trend| {
        let mut report = sound(0.6, 0.02);
        report.headline.trend = around(trend, 0.01);
        report.conclude()
    };
    assert_says(&with_trend(-0.04), &["takes away White's lead"], &["favours"]);
    assert!(
        [-0.02, 0.0, 0.04].iter().all(|&it| with_trend(it).verdict.finding == Finding::Favoured)
    );
}

#[test]
fn the_verdict_a_comparison_and_an_atlas_rest_on_the_headline() {
    let mut report = sound(0.1, 0.02).conclude();
    report.balance = sound(0.9, 0.02).balance;
    let report = report.concluded();
    assert_eq!((report.verdict.finding, report.verdict.seat), (Finding::Favoured, 1));
    let origin =
        atlas::Origin { budget_seconds: 1.0, rules: String::new(), commit: None, definition: None };
    assert_eq!(atlas::Digest::new(&report, origin).score.unwrap().value, 0.1);
    assert_eq!(
        Comparison::new(&[(String::new(), report)]).variants[0].figures.score.unwrap().value,
        0.1
    );
}

#[test]
fn a_side_that_few_learners_have_learned_needs_a_wide_lead() {
    let finding = |score, best: &[u32]| {
        let mut report = sound(score, 0.02);
        let pairing = |pair: u32| Pairing { learners: [pair / 4, pair % 4], games: 9, score: SOME };
        report.headline.pairings = (0..16).map(pairing).collect();
        report.headline.best_learners = vec![vec![0, 1, 2, 3], best.into()];
        report.conclude().verdict.finding
    };
    assert_eq!([finding(0.4, &[0, 1, 2]), finding(0.3, &[2])], [Finding::Favoured; 2]);
    assert_eq!([finding(0.4, &[2]), finding(0.5, &[2, 3])], [Finding::NetworksDisagree; 2]);
}
