//! `run`, killed with SIGKILL again and again.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use dasapada_rules::random::{Random, stream};
use rand::RngExt;

use crate::{Desk, dasapada};

const RUN: &str = "run small.toml --config light.toml --games 1300 --measured 2300 --seed 5";
const KILLS_IN_A_STAGE: usize = 10;
const SIGKILL: i32 = 9;

/// Self-play and training run side by side, so a kill while learning hits both.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Starting,
    Learning,
    Storing,
    Measuring,
    Reporting,
}

const STAGES: [Stage; 5] =
    [Stage::Starting, Stage::Learning, Stage::Storing, Stage::Measuring, Stage::Reporting];

impl Stage {
    /// Where the run in `folder` has got to, if its `last` generation has this name.
    fn of(folder: &Path, last: &str) -> Option<Self> {
        let has = |name: &str| folder.join(name).exists();
        Some(match () {
            () if has("report.html") => return None,
            () if has(&format!("measured/{last}/000002048")) => Self::Reporting,
            () if has(&format!("generations/{last}")) => Self::Measuring,
            () if has(".partial/games.parquet") => Self::Storing,
            () if has("generations/000001") => Self::Learning,
            () => Self::Starting,
        })
    }

    /// About how much of a whole run it takes.
    fn share(self) -> f64 {
        [0.1, 0.2, 0.001, 0.4, 0.05][self as usize]
    }
}

/// Starts a run, and kills it `delay` after it is first seen `ready`. Returns whether it still ran.
fn kill(desk: &Desk, command: &str, ready: impl Fn() -> bool, delay: Duration) -> bool {
    let mut command = dasapada(desk.0.path(), &command.split(' ').collect::<Vec<_>>());
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while !ready() && run.try_wait().unwrap().is_none() {
        sleep(Duration::from_micros(100));
    }
    sleep(delay);
    run.kill().unwrap();
    let output = run.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!said.contains("error") && !said.contains("note:"), "{said}");
    output.status.signal() == Some(SIGKILL)
}

fn moment(random: &mut Random, length: Duration) -> Duration {
    length.mul_f64(random.random())
}

#[test]
fn fifty_kills_change_no_figure() {
    let (desk, random, start) = (Desk::new(), &mut stream(0, "kills", 0), Instant::now());
    desk.run(&format!("{RUN} --out whole"));
    let (length, report) = (start.elapsed(), desk.read("whole/report.json"));
    let last =
        format!("{:06}", crate::parsed(&report)["training"]["generations"].as_u64().unwrap());

    // A kill counts for the stage that it is found to have hit, so no timing can fail the test.
    let mut hits = Vec::new();
    let lacks =
        |hits: &[Stage], stage| hits.iter().filter(|&&hit| hit == stage).count() < KILLS_IN_A_STAGE;
    for campaign in 0..100 {
        let (command, folder) =
            (format!("{RUN} --out {campaign}"), desk.0.path().join(campaign.to_string()));
        for stage in STAGES.into_iter().flat_map(|stage| [stage; 3]) {
            let now = || Stage::of(&folder, &last);
            let is_past =
                || now().is_none_or(|now| now as u8 > (stage as u8).max(Stage::Storing as u8));
            let delay = moment(random, length.mul_f64(stage.share()));
            // What the last kill left half-written says nothing of this run.
            let old = || {
                folder.join(".partial/games.parquet").metadata().and_then(|it| it.modified()).ok()
            };
            let stale = old();
            let ready = || {
                is_past() || (now() == Some(stage) && (stage != Stage::Storing || old() != stale))
            };
            if lacks(&hits, stage) && !is_past() && kill(&desk, &command, ready, delay) {
                hits.extend(now());
            }
        }
        desk.run(&command);
        assert_eq!(desk.read(&format!("{campaign}/report.json")), report, "after {hits:?}");
        if !STAGES.iter().any(|&stage| lacks(&hits, stage)) {
            return;
        }
    }
    panic!("some stage was hardly ever hit: {hits:?}");
}

#[test]
fn a_kill_changes_neither_the_seeds_nor_the_looks_at_a_precision() {
    let (desk, run) =
        (Desk::new(), "run small.toml --config two.toml --games 200 --precision 3,100");
    desk.write("two.toml", &format!("seeds = 2\n{}", desk.read("light.toml")));
    desk.run(&format!("{run} --out whole"));
    let command = format!("{run} --out broken");
    // The first seed has then had a look's games, and the second hasn't.
    let parts = || {
        std::fs::read_dir(desk.0.path().join("broken/measured/000001")).map_or(0, Iterator::count)
    };
    assert!(kill(&desk, &command, || parts() > 1, Duration::ZERO));
    desk.run(&command);
    assert_eq!(desk.read("broken/report.json"), desk.read("whole/report.json"));
}
