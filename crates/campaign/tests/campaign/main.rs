//! Whole campaigns, on a small board so that they take moments.

mod cluster;
mod damage;
mod reporting;

use std::collections::BTreeMap;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use dasapada_campaign::{
    self as jobs, Budget, Campaign, Error, Event, Generation, Monitor, Preset, Progress, Resources,
    Settings, Stage, Store,
};
use dasapada_formats::testing;
use dasapada_report::Report;
use dasapada_rules::Variant;
use dasapada_rules::document::Document;
use tempfile::tempdir;

const SMALL: &str = r#"
    board = "5x6"
    array = "RNKQN/PPPPP"
    promotion.to = "Q"
    endings = { repetitions = 3, no_progress = 15, baring = "wins" }
    [pieces]
    K = { moves = "K", royal = true }
    P = { moves = "mfWcfF", pawn = true }
    Q.moves = "Q"
    R.moves = "R"
    N.moves = "N"
"#;

fn variant(text: &str) -> Variant {
    Variant::from_toml("small", "small.toml", text).unwrap()
}

/// A small window, so that resuming has to leave old games out of it, and a network that grows.
fn store(folder: &Path) -> Store {
    let mut settings = Settings::default();
    (settings.train.min_window, settings.search.sims, settings.measure.sims) = (3000, 16, vec![16]);
    (settings.train.widen_after, settings.train.max_width) = (30_000, 256);
    // Games that are played out fill several generations sooner.
    settings.selfplay.adjudicated = 0.0;
    Store::start(folder, &variant(SMALL), Some(7), Some(settings)).unwrap()
}

/// A campaign's folder, which each job opens afresh, as a command does.
struct Folder(PathBuf, Resources);

fn start(folder: &Path) -> Folder {
    Folder(store(folder).folder().into(), Resources::default())
}

impl Folder {
    fn open(&self) -> Result<Campaign, Error> {
        Campaign::new(Store::open(&self.0)?)
    }

    fn ready(self, resources: Resources) -> Result<Self, Error> {
        jobs::prepare(Store::open(&self.0)?, &resources)?;
        Ok(Self(self.0, resources))
    }

    fn watched(self, watch: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        let monitor = self.1.monitor.clone().on_event(move |event| {
            if let Event::Progress(progress) = event {
                watch(progress);
            }
        });
        Self(self.0, Resources { monitor, ..self.1 })
    }

    fn generations(&self) -> Result<Vec<Generation>, Error> {
        Store::read(&self.0)?.generations()
    }

    fn run(&self, budget: Budget) -> Result<Report, Error> {
        jobs::run(&self.open()?, budget, None, &self.1)
    }

    fn run_on(&self, threads: usize, games: u64) -> Result<String, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        Ok(pool.install(|| self.run(Budget::Games(games)))?.to_json())
    }

    fn selfplay(&self, games: u64) -> Result<(), Error> {
        jobs::selfplay(self.open()?.first(), games, &self.1.monitor)
    }

    fn train(&self) -> Result<u64, Error> {
        jobs::train(&self.open()?, &self.1)
    }

    fn measure(&self, budget: Budget) -> Result<u64, Error> {
        jobs::measure(&self.open()?, budget, &self.1)
    }

    fn report(&self) -> Result<Report, Error> {
        jobs::conclude(&self.open()?, None, &self.1)
    }
}

/// The games, samples and networks under a folder, but for those that were set aside.
fn data(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = files(root);
    files.retain(|path, _| {
        !path.starts_with("damaged")
            && path.extension().is_some_and(|it| it == "parquet" || it == "safetensors")
    });
    files
}

fn files(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(path.strip_prefix(root).unwrap().to_owned(), fs::read(path).unwrap());
            }
        }
    }
    files
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, expected: &str) {
    let error = result.err().expect("this should be refused").to_string();
    assert!(error.contains(expected), "`{error}` lacks `{expected}`");
}

#[test]
fn one_seed_gives_one_campaign_whatever_the_threads_and_interruptions() {
    let [whole, broken] = [(); 2].map(|()| tempdir().unwrap());
    let report = start(whole.path()).run_on(1, 1500).unwrap();
    for (stage, games) in [
        (Stage::Learning, 200),
        (Stage::Learning, 900),
        (Stage::Learning, 1400),
        (Stage::Measuring, 100),
    ] {
        let interrupt = move |progress: &Progress| {
            if progress.stage == stage && progress.games >= games {
                resume_unwind(Box::new(()));
            }
        };
        assert!(
            catch_unwind(AssertUnwindSafe(|| start(broken.path())
                .watched(interrupt)
                .run_on(3, 1500)))
            .is_err()
        );
    }
    assert_eq!(start(broken.path()).run_on(3, 1500).unwrap(), report);
    assert!(data(whole.path()) == data(broken.path()));
    assert!(start(whole.path()).generations().unwrap().len() > 3);
}

#[test]
fn a_cancelled_run_goes_on_to_the_same_report() {
    let [whole, broken] = [(); 2].map(|()| tempdir().unwrap());
    for (stage, games) in [(Stage::Learning, 64), (Stage::Measuring, 20)] {
        let folder = start(broken.path());
        let monitor = folder.1.monitor.clone();
        let cancel = move |progress: &Progress| {
            if progress.stage == stage && progress.games >= games {
                monitor.cancel();
            }
        };
        assert!(matches!(folder.watched(cancel).run_on(2, 200), Err(Error::Cancelled)));
    }
    let [whole, broken] =
        [whole, broken].map(|folder| start(folder.path()).run_on(2, 200).unwrap());
    assert_eq!(whole, broken);
}

#[test]
fn it_learns_that_pieces_are_worth_having() {
    let folder = tempdir().unwrap();
    let campaign = start(folder.path());
    campaign.run(Budget::Games(4000)).unwrap();
    campaign.measure(Budget::Games(2500)).unwrap();
    let report = campaign.report().unwrap();
    let untrained = &report.learning_curve[0];
    assert!(untrained.training_games == 0 && untrained.score.unwrap().high < 0.2);
    for fit in [&report.piece_values.points.in_play, &report.piece_values.points.at_start] {
        let worth = |letter| fit[&letter].unwrap();
        assert!(
            0.0 < worth('P').low
                && worth('P').value < worth('N').value
                && worth('R').value < worth('Q').value,
            "{fit:?}"
        );
    }
    let row = &report.balance[0];
    let shares = [row.wins[0], row.draws, row.wins[1]].map(|share| share.unwrap().value);
    assert!(
        (shares.iter().sum::<f64>() - 1.0).abs() < 1e-9
            && (shares[0] + shares[1] / 2.0 - row.scores[0].unwrap().value).abs() < 1e-9
    );
}

#[test]
fn a_spent_budget_adds_nothing_and_a_larger_one_goes_on() {
    let folder = tempdir().unwrap();
    let report = start(folder.path()).run_on(2, 64).unwrap();
    assert_eq!(
        start(folder.path()).watched(|_| panic!("nothing is left to do")).run_on(2, 64).unwrap(),
        report
    );
    assert_eq!(start(folder.path()).run(Budget::Time(Duration::ZERO)).unwrap().to_json(), report);
    assert_eq!(start(folder.path()).run(Budget::Games(100)).unwrap().training.games, 100);
}

#[test]
fn the_single_steps_make_a_campaign_too() {
    let folder = tempdir().unwrap();
    let campaign = start(folder.path());
    assert_refused(campaign.train(), "no new games");
    campaign.selfplay(40).unwrap();
    campaign.selfplay(10).unwrap();
    assert_refused(campaign.measure(Budget::Games(1)), "no network has been trained");
    assert_eq!(campaign.train().unwrap(), 50);
    assert_refused(campaign.report(), "has not been measured");
    assert_eq!(campaign.measure(Budget::Games(50)).unwrap(), 50);
    assert_eq!(campaign.report().unwrap().training.games, 50);
    campaign.selfplay(10).unwrap();
    assert_eq!(campaign.run(Budget::Games(55)).unwrap().training.games, 60);
}

#[test]
fn a_folder_belongs_to_one_campaign() {
    let folder = tempdir().unwrap();
    let open =
        |variant: &Variant, seed, settings| Store::start(folder.path(), variant, seed, settings);
    assert_refused(Store::open(folder.path()), "not a campaign folder");
    let first = store(folder.path());
    assert_refused(Store::open(folder.path()), "another Dasapada is at work");
    assert_eq!(Store::read(folder.path()).unwrap().variant.id, first.variant.id);
    drop(first);
    assert_refused(open(&testing::variant("chess"), None, None), "is for `small`, not `chess`");
    assert_refused(
        open(&variant(&SMALL.replace("\"N\"", "\"NW\"")), None, None),
        "the rules differ",
    );
    assert_refused(open(&variant(SMALL), Some(8), None), "has seed 7");
    assert_refused(open(&variant(SMALL), None, Some(Settings::default())), "other settings");
    drop(open(&variant(&format!("name = 'Renamed'\n{SMALL}")), None, None).unwrap());
    let renamed = Store::open(folder.path()).unwrap();
    assert_eq!((&*renamed.variant.definition.name, renamed.seed), ("Renamed", 7));

    let foreign = tempdir().unwrap();
    fs::write(foreign.path().join("report.html"), "mine").unwrap();
    assert_refused(
        Store::start(foreign.path(), &variant(SMALL), None, None),
        "would be overwritten",
    );
}

#[test]
fn presets_are_checked() {
    let read =
        |text: &str| Preset::read(Document::parse("mine.toml", text).unwrap()).map_err(Error::from);
    assert_eq!(
        read(include_str!("../../../../configs/campaigns/standard.toml")).unwrap().settings,
        Settings::default()
    );
    assert_eq!(read("Time = '1H 30M'").unwrap().time, Some(Duration::from_secs(5400)));
    assert_refused(read("time = 10"), "mine.toml:1:1: `time`: expected a time");
    assert_refused(
        read("[train]\nbach = 1"),
        "mine.toml:2:1: `train.bach`: unknown key `bach`; did you mean `batch`?",
    );
    assert_refused(read("[train]\nlambda = nan"), "`train.lambda`: expected 0 to 1, not NaN");
    assert_refused(read("train.width = 200"), "`train.width`: expected a multiple of 128");
    assert_refused(read("train.width = 2048"), "`train.width`: expected 128 to");
    assert_refused(read("measure.sims = [64, 32]"), "rising order");
}

#[test]
fn a_refused_position_costs_one_game_and_no_more() {
    // White's one move brings Black to a lattice of pieces that can't move.
    let rules = format!(
        "family = 'jumping'\nboard = '10x10'\nstart = '10/{}kX1X1X1X1M w'\n[pieces]\nM.moves = 'fW'\nX.moves = 'H[4]'\nK.jumps = 'K'",
        "1X1X1X1X2/XXXXXXXXX1/".repeat(4)
    );
    let (folder, mut settings) = (tempdir().unwrap(), Settings::default());
    (settings.selfplay.min_removal, settings.selfplay.max_removal) = (0.0, 0.0);
    (settings.selfplay.endgame_starts, settings.measure.sims) = (0.0, vec![16]);
    Store::start(folder.path(), &variant(&rules), None, Some(settings)).unwrap();
    let report = Folder(folder.path().into(), Resources::default()).run(Budget::Games(2)).unwrap();
    let row = &report.balance[0];
    assert_eq!((row.refused, row.capped, row.scores[0]), (row.games, 0, None));
    assert_eq!(row.endings["capture-limit"], row.games);
    assert!(report.to_text().contains("too many chains of captures"));
    assert!(report.verdict.sentences[0].starts_with("No game"));
}
