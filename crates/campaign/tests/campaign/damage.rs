//! Folders that are damaged, foreign, too new or too large.

use std::sync::{LazyLock, mpsc};

use tempfile::TempDir;

use super::*;

const BUDGET: Budget = Budget::Counts { training: 1500, measured: 2200 };
const LAST: &str = "generations/000004";

/// The files of a finished campaign, which has five generations and two measured parts.
static WHOLE: LazyLock<BTreeMap<PathBuf, Vec<u8>>> = LazyLock::new(|| {
    let folder = tempdir().unwrap();
    start(folder.path()).run(BUDGET).unwrap();
    assert_eq!(start(folder.path()).generations().unwrap().len(), 5);
    files(folder.path())
});

fn copy() -> TempDir {
    let folder = tempdir().unwrap();
    for (name, bytes) in WHOLE.iter() {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn change(folder: &TempDir, name: &str, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(folder.path().join(name)).unwrap();
    change(&mut bytes);
    fs::write(folder.path().join(name), bytes).unwrap();
}

fn cut(bytes: &mut Vec<u8>) {
    bytes.truncate(bytes.len() / 2);
}

fn flip(bytes: &mut [u8]) {
    bytes[bytes.len() / 2] ^= 1;
}

fn replace(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
    bytes[at..at + old.len()].copy_from_slice(new);
}

/// The campaign, ready to go on, and what it says from now on.
fn ready(folder: &Path, max_disk: Option<u64>) -> (Folder, impl Fn() -> String + use<>) {
    let (sender, notes) = mpsc::channel();
    let monitor = Monitor::default().on_event(move |event| {
        if let Event::Note(note) = event {
            sender.send(note.clone()).unwrap();
        }
    });
    let resources = Resources { monitor, max_disk, ..Resources::default() };
    (start(folder).ready(resources).unwrap(), move || {
        notes.try_iter().collect::<Vec<_>>().join("\n")
    })
}

#[track_caller]
fn assert_ends_as_if_unharmed(campaign: &Folder, folder: &Path) {
    let report = campaign.run(BUDGET).unwrap().to_json();
    assert!(report.as_bytes() == WHOLE[Path::new("report.json")]);
    assert!(data(folder) == data(copy().path()));
}

#[test]
fn any_damage_to_the_last_generation_falls_back_to_the_one_before() {
    let names: Vec<_> = WHOLE.keys().filter(|name| name.starts_with(LAST)).collect();
    assert_eq!(names.len(), 8);
    for name in names.iter().map(|name| name.to_str().unwrap()) {
        for harm in [cut, |bytes: &mut Vec<u8>| flip(bytes), Vec::clear] {
            let folder = copy();
            change(&folder, name, harm);
            // The ledger is rewritten, as it counted the games of the generation that is lost.
            let mut before = files(folder.path());
            before.remove(Path::new("ledger.json"));
            let (campaign, notes) = ready(folder.path(), None);
            let notes = notes();
            assert!(
                notes.contains(LAST) && notes.ends_with("from generation 3"),
                "{name}: {notes}"
            );
            assert!(name.ends_with("checksums.json") || notes.contains(name), "{name}: {notes}");
            assert_eq!(campaign.generations().unwrap().len(), 4);
            let after = files(folder.path());
            assert!(before.values().all(|old| after.values().any(|new| new == old)), "{name}");
        }
    }
    let folder = copy();
    change(&folder, &format!("{LAST}/trainer/model.bpk"), |bytes| flip(bytes));
    assert_ends_as_if_unharmed(&ready(folder.path(), None).0, folder.path());
}

#[test]
fn damaged_measured_games_are_played_again_and_the_others_are_kept() {
    let (folder, name) = (copy(), "measured/000004/000000000/games.parquet");
    change(&folder, name, |bytes| flip(bytes));
    assert_refused(start(folder.path()).report(), "games.parquet: was altered");
    let (campaign, notes) = ready(folder.path(), None);
    assert!(notes().contains(name) && folder.path().join("measured/000004/000002048").exists());
    assert_ends_as_if_unharmed(&campaign, folder.path());
}

#[test]
fn measured_games_that_are_missing_are_noticed_and_played_again() {
    for (name, cause) in [
        ("measured/000004/000000000", "measured games 0 to 2047 are missing"),
        ("measured/000004/000002048", "measured games 2048 to 2199 are missing"),
        ("measured", "measured games 0 to 2199 are missing"),
    ] {
        let folder = copy();
        fs::remove_dir_all(folder.path().join(name)).unwrap();
        assert_refused(start(folder.path()).report(), cause);
        let (campaign, notes) = ready(folder.path(), None);
        assert!(notes().contains("will be played again"));
        campaign.run(Budget::Counts { training: 1, measured: 1 }).unwrap();
        assert!(data(folder.path()) == data(copy().path()));
    }
}

#[test]
fn measured_games_never_count_twice() {
    // The twin has the same games, in parts that start elsewhere.
    let (twin, folder) = (copy(), copy());
    fs::remove_dir_all(twin.path().join("measured")).unwrap();
    fs::remove_file(twin.path().join("ledger.json")).unwrap();
    (0..2).for_each(|_| drop(start(twin.path()).measure(Budget::Games(100))));
    let part = "measured/000004/000000100";
    fs::rename(twin.path().join(part), folder.path().join(part)).unwrap();
    assert_refused(start(folder.path()).report(), "the part before has some of these games");
    assert_ends_as_if_unharmed(&ready(folder.path(), None).0, folder.path());

    fs::remove_file(folder.path().join("measured/000004/000002048/checksums.json")).unwrap();
    assert_refused(start(folder.path()).report(), "checksums.json: is missing");
}

#[test]
fn an_altered_manifest_or_ledger_is_never_believed() {
    let folder = copy();
    change(&folder, "ledger.json", |bytes| replace(bytes, b"\"4\": 2200", b"\"4\": 2048"));
    assert_refused(start(folder.path()).report(), "ledger.json: it was altered");
    assert_ends_as_if_unharmed(&ready(folder.path(), None).0, folder.path());

    let text = fs::read_to_string(folder.path().join("campaign.json")).unwrap();
    let read = |text: String| {
        fs::write(folder.path().join("campaign.json"), text).unwrap();
        Store::read(folder.path())
    };
    for (old, new) in [
        ("\"seed\": 7", "\"seed\": 8"),
        ("\"sims\": 16", "\"sims\": 17"),
        ("RNKQN", "RNKQR"),
        ("checksum", "sum"),
    ] {
        assert_refused(read(text.replace(old, new)), "campaign.json: is damaged: it was altered");
    }
    assert!(read(format!("\u{feff}{}", text.replace('\n', "\r\n"))).is_ok());
}

#[test]
fn work_done_with_other_settings_is_refused() {
    let (other, folder) = (tempdir().unwrap(), copy());
    let twin = Store::start(other.path(), &variant(SMALL), Some(7), None).unwrap();
    jobs::selfplay(&twin, 1, &Monitor::default()).unwrap();
    fs::rename(other.path().join("untrained"), folder.path().join("untrained")).unwrap();
    assert_refused(
        start(folder.path()).ready(Resources::default()),
        "another game, seed or settings",
    );
}

#[test]
fn learning_goes_on_without_older_files() {
    for (name, generations) in [
        ("000000/network.safetensors", 5),
        ("000002/generation.json", 4),
        ("000003/network.safetensors", 4),
        ("000003/samples.parquet", 5),
    ] {
        let folder = copy();
        change(&folder, &format!("generations/{name}"), cut);
        let (campaign, notes) = ready(folder.path(), None);
        assert!(notes().contains(&format!("{name}: is cut short")));
        assert_eq!(campaign.generations().unwrap().len(), generations, "{name}");
        let report = campaign.run(Budget::Counts { training: 1532, measured: 100 });
        assert_eq!(report.unwrap().training.generations, 5);
        assert_eq!(notes().contains("training games up to here are missing"), name > "000002");
    }
}

#[test]
fn with_both_trainers_damaged_the_last_network_is_kept() {
    let folder = copy();
    for number in [3, 4] {
        change(&folder, &format!("generations/{number:06}/trainer/optimiser.bpk"), cut);
    }
    let (campaign, notes) = ready(folder.path(), None);
    campaign.run(Budget::Counts { training: 1532, measured: 10 }).unwrap();
    assert!(notes().contains("000004: has no trainer, so the optimiser starts afresh"));
}

#[test]
fn a_newer_file_stops_everything_and_nothing_is_moved() {
    for (name, old, new) in [
        ("campaign.json", &b"\"format\": 4"[..], &b"\"format\": 9"[..]),
        ("generations/000004/generation.json", b"\"format\": 4", b"\"format\": 9"),
        ("generations/000004/checksums.json", b"\"format\": 4", b"\"format\": 9"),
        ("generations/000004/network.safetensors", br#"format\":3"#, br#"format\":9"#),
        ("generations/000004/games.parquet", b".format\x18\x011", b".format\x18\x019"),
    ] {
        let folder = copy();
        change(&folder, name, |bytes| replace(bytes, old, new));
        change(&folder, "generations/000001/games.parquet", cut);
        let before = files(folder.path());
        let opened =
            Store::open(folder.path()).and_then(|it| jobs::prepare(it, &Resources::default()));
        let error = opened.err().unwrap().to_string();
        assert!(error.contains(name) && error.contains("format 9 needs a newer"), "{error}");
        assert!(files(folder.path()) == before);
    }
}

#[test]
fn another_game_s_network_or_generation_is_never_played() {
    let (other, network) = (tempdir().unwrap(), format!("{LAST}/network.safetensors"));
    let draughts = Store::start(other.path(), &testing::variant("draughts"), None, None);
    jobs::selfplay(&draughts.unwrap(), 1, &Monitor::default()).unwrap();
    let (folder, foreign) = (copy(), other.path().join("generations/000000"));
    fs::copy(foreign.join("network.safetensors"), folder.path().join(&network)).unwrap();
    let cause = format!("{network}: this network is for `draughts`, not `small`");
    assert_refused(start(folder.path()).measure(Budget::Games(1)), &cause);
    assert!(ready(folder.path(), None).1().contains(&cause));

    fs::rename(foreign, folder.path().join(LAST)).unwrap();
    let refused = start(folder.path()).ready(Resources::default());
    assert_refused(refused, "000004: was made for another game, seed or settings");
}

#[test]
fn a_loss_that_is_not_a_number_leaves_the_good_network() {
    let folder = copy();
    let mut store = store(folder.path());
    store.settings.train.rate = 1e30;
    let diverged =
        jobs::run(&Campaign::new(store).unwrap(), Budget::Games(2000), None, &Resources::default());
    assert_refused(diverged, "the loss is not a number; generation 4 stays the last");
    // The ledger has the new budget.
    let differs = |(name, bytes): &(PathBuf, _)| WHOLE.get(name) != Some(bytes);
    let changed: Vec<_> = files(folder.path()).into_iter().filter(differs).map(|it| it.0).collect();
    assert!(changed == [Path::new("ledger.json")] && files(folder.path()).len() == WHOLE.len());
}

#[test]
fn a_bound_on_the_disk_prunes_old_shards_and_changes_no_result() {
    let size = |folder: &Path| files(folder).values().map(Vec::len).sum::<usize>() as u64;
    let (folder, whole) = (copy(), size(copy().path()));
    drop(ready(folder.path(), Some(whole)));
    assert!(files(folder.path()) == *WHOLE);
    drop(ready(folder.path(), Some(whole - 1)));
    let has = |name: &str| folder.path().join(name).exists();
    assert!(!has("generations/000001/games.parquet") && has("generations/000002/games.parquet"));

    let tight = tempdir().unwrap();
    let (campaign, notes) = ready(tight.path(), Some(1));
    let report = campaign.run(BUDGET).unwrap().to_json();
    assert!(report.as_bytes() == WHOLE[Path::new("report.json")]);
    assert!(notes().contains("over its share of the bound on the disk"));
    let lost: Vec<_> = WHOLE.keys().filter(|name| !tight.path().join(name).exists()).collect();
    let is_shard =
        |name: &&PathBuf| name.starts_with("generations") && name.extension().unwrap() == "parquet";
    assert!(lost.len() == 4 && lost.iter().all(is_shard), "{lost:?}");

    // What is left is enough to fall back on.
    fs::remove_file(tight.path().join(LAST).join("samples.parquet")).unwrap();
    let again = ready(tight.path(), Some(1)).0.run(BUDGET).unwrap();
    assert_eq!(again.to_json(), report);
}
