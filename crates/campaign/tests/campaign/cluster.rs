//! Campaigns whose tasks go through a driver, which here is a thread.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write, pipe};
use std::sync::Arc;

use dasapada_campaign::{Relay, work};
use serde_json::{Value, json};

use super::*;

const BUDGET: Budget = Budget::Counts { training: 700, measured: 2100 };

/// Resources with a driver that stops after so many `tasks`.
fn driven(leg: Option<Duration>, mut tasks: usize) -> Resources {
    let ((messages, output), (input, mut answers)) = (pipe().unwrap(), pipe().unwrap());
    // The campaign's threads wait for this one, so it can't share their pool.
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    std::thread::spawn(move || {
        let (mut messages, mut briefs) = (BufReader::new(messages), HashMap::new());
        while let Some(line) = (&mut messages).lines().next().filter(|_| tasks > 0) {
            let message: Value = serde_json::from_str(&line.unwrap()).unwrap();
            let number = |key: &str| message[key].as_u64().unwrap();
            let mut body = vec![0; number("bytes") as usize];
            messages.read_exact(&mut body).unwrap();
            if message["kind"] == "brief" {
                briefs.insert(number("id"), body);
            } else if message["kind"] == "task" {
                let (brief, numbers) = (&briefs[&number("brief")], number("first")..number("end"));
                let result = pool.install(|| work(brief, numbers)).unwrap();
                let header = json!({ "id": number("id"), "ok": true, "bytes": result.len() });
                writeln!(answers, "{header}").and_then(|()| answers.write_all(&result)).unwrap();
                tasks -= 1;
            }
        }
    });
    Resources { relay: Some(Arc::new(Relay::new(input, output, 2, leg))), ..Resources::default() }
}

#[test]
fn shards_and_legs_give_the_files_of_one_machine_although_the_driver_stops() {
    let alone = tempdir().unwrap();
    let report = start(alone.path()).run(BUDGET).unwrap().to_json();
    for (leg, tasks) in [(None, 35), (Some(Duration::ZERO), 1)] {
        let folder = tempdir().unwrap();
        let run = |tasks| start(folder.path()).ready(driven(leg, tasks))?.run(BUDGET);
        assert_refused(run(tasks), "the driver has stopped");
        assert_eq!(start(folder.path()).generations().unwrap().len(), 2);
        assert_eq!(run(usize::MAX).unwrap().to_json(), report);
        assert!(data(folder.path()) == data(alone.path()));
    }
}

#[test]
fn a_leg_that_had_just_arrived_is_taken_in() {
    let folder = tempdir().unwrap();
    let (root, report) = (folder.path(), start(folder.path()).run_on(2, 64).unwrap());
    fs::create_dir_all(root.join(".incoming/generations")).unwrap();
    for name in ["generations/000001", "measured"] {
        fs::rename(root.join(name), root.join(".incoming").join(name)).unwrap();
    }
    let campaign = start(root).ready(Resources::default()).unwrap();
    assert_eq!(campaign.report().unwrap().to_json(), report);
}
