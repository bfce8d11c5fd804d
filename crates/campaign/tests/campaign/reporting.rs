//! Which measured games a report rests on, after extensions and interruptions.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

const FIRST: Budget = Budget::Counts { training: 64, measured: 300 };

/// Runs until a game is measured for the time number `stop`, counted over all the seeds.
fn interrupt(folder: &Path, budget: Budget, stop: usize) {
    let seen = AtomicUsize::new(0);
    let watcher = move |progress: &Progress| {
        if progress.stage == Stage::Measuring && seen.fetch_add(1, Ordering::Relaxed) + 1 >= stop {
            resume_unwind(Box::new(()));
        }
    };
    assert!(catch_unwind(AssertUnwindSafe(|| start(folder).watched(watcher).run(budget))).is_err());
}

#[test]
fn a_report_stands_until_newer_networks_have_as_many_games() {
    let folder = tempdir().unwrap();
    let first = start(folder.path()).run(FIRST).unwrap().to_json();
    interrupt(folder.path(), Budget::Games(128), 1);
    let campaign = start(folder.path());
    assert_eq!(campaign.report().unwrap().to_json(), first);
    assert_eq!(campaign.run(Budget::Time(Duration::ZERO)).unwrap().to_json(), first);

    campaign.measure(Budget::Games(100)).unwrap();
    assert_eq!(campaign.report().unwrap().to_json(), first);
    assert_eq!(campaign.open().unwrap().games_behind().unwrap(), 200);
    assert!(
        campaign.open().unwrap().measured_files().unwrap()[0]
            .ends_with("000001/000000000/games.parquet")
    );

    let longer = campaign.run(Budget::Games(128)).unwrap();
    assert_eq!((longer.training.games, longer.provenance.measured_games), (128, 300));
    assert_eq!(longer.provenance.generations, [2]);
}

#[test]
fn seeds_are_pooled_only_after_the_same_training() {
    let folder = tempdir().unwrap();
    start(folder.path()).open().unwrap().add_seeds(Some(2), None, FIRST).unwrap();
    interrupt(folder.path(), FIRST, 301);
    let alone = start(folder.path()).report().unwrap();
    assert!(alone.seeds == 1 && alone.warnings.iter().any(|it| it.code == "seeds-left-out"));
    let both = start(folder.path()).run(FIRST).unwrap();
    assert!(both.seeds == 2 && both.warnings.iter().all(|it| it.code != "seeds-left-out"));

    interrupt(folder.path(), Budget::Counts { training: 128, measured: 400 }, 401);
    assert_eq!(start(folder.path()).report().unwrap().to_json(), both.to_json());

    // Whatever the budget, a run that ends leaves the seeds equal.
    start(folder.path()).selfplay(32).unwrap();
    let level = start(folder.path()).run(FIRST).unwrap();
    let second = Store::read(&folder.path().join("seeds/1")).unwrap().generations().unwrap();
    assert_eq!((level.seeds, level.training.games, second.last().unwrap().games), (2, 160, 160));
}

#[test]
fn a_seed_that_is_missing_is_noticed_and_learned_again() {
    let folder = tempdir().unwrap();
    start(folder.path()).open().unwrap().add_seeds(Some(2), None, FIRST).unwrap();
    let report = start(folder.path()).run(FIRST).unwrap().to_json();
    fs::remove_dir_all(folder.path().join("seeds")).unwrap();
    assert_refused(start(folder.path()).report(), "1: is missing");
    let campaign = start(folder.path()).ready(Default::default()).unwrap();
    assert_eq!(campaign.run(FIRST).unwrap().to_json(), report);
}

#[test]
fn seeds_that_share_a_time_are_all_pooled() {
    let (folder, budget) = (tempdir().unwrap(), Budget::Time(Duration::from_millis(600)));
    let campaign = start(folder.path());
    campaign.open().unwrap().add_seeds(Some(3), None, budget).unwrap();
    assert_eq!(campaign.run(budget).unwrap().seeds, 3);
}
