//! A worker's side of a cluster. A task's result depends on its bytes alone.

use std::ops::Range;
use std::time::Instant;

use dasapada_net::{Encode, Weights};
use dasapada_records::GameRecord;
use dasapada_rules::{Variant, with_game};
use dasapada_selfplay::{Arena, play_numbered};

use crate::cluster::{Brief, LegOrder, ShardOrder, message, place};
use crate::error::{At, Error};
use crate::files::disk::{Files, write_all};
use crate::measure::{Lineup, MeasuredGames};
use crate::monitor::Monitor;
use crate::resources::Resources;
use crate::run::spend;
use crate::snapshot::Snapshot;
use crate::store::{Store, shard_files};
use crate::train::play_training_games;

/// Does one task of a brief, and returns the result to be carried back.
pub fn work(brief: &[u8], numbers: Range<u64>) -> Result<Vec<u8>, Error> {
    match message::unpack(brief).at(place())? {
        (Brief::Shard(order), networks) => {
            let variant =
                Variant::from_toml(&order.game, "the task's definition", &order.definition)?;
            let games =
                with_game!(&variant.rules, game => play_shard(game, &order, networks, numbers))?;
            Ok(message::pack(&(), &shard_files(&order.game, &games)))
        }
        (Brief::Leg(order), files) => run_leg(order, files),
    }
}

fn play_shard<G: Encode>(
    game: &G,
    order: &ShardOrder,
    networks: Files,
    numbers: Range<u64>,
) -> Result<Vec<GameRecord>, Error> {
    let (arena, mut players) = (Arena::new(game, order.seed), Vec::new());
    for ((_, file), &games) in networks.into_iter().zip(&order.experience) {
        let weights = Weights::from_bytes(&file, &order.game, arena.encoder.as_ref());
        players.push(Snapshot::new((&weights.at(place())?, games)));
    }
    let Some((late, field)) = &order.measuring else {
        return play_training_games(
            &arena,
            &order.settings,
            numbers,
            &players[0],
            &Monitor::default(),
        );
    };
    let rivals = players.split_off(players.len() - field.rivals.len());
    let lineup = Lineup { earlier: players.split_off(*late), late: players, rivals };
    let games = MeasuredGames::new(arena, &order.settings, &lineup, field);
    Ok(play_numbered(numbers, |_| true, |number| games.play(number)))
}

/// The result's header says whether its stage of the work is done.
fn run_leg(
    LegOrder { allowance, mut field, length, device }: LegOrder,
    mut files: Files,
) -> Result<Vec<u8>, Error> {
    if let Some(field) = &mut field {
        field.files = files.split_off(files.len() - field.rivals.len());
    }
    device.check().at(place())?;
    let scratch = tempfile::tempdir().at(&std::env::temp_dir())?;
    write_all(scratch.path(), &files).at(scratch.path())?;
    let store = Store::open(scratch.path())?;
    let resources =
        Resources { device, pause_at: Some(Instant::now() + length), ..Resources::default() };
    let (is_done, added) =
        store.added_by(|| match spend(&store, allowance, field.as_ref(), &resources) {
            Err(Error::Paused) => Ok(false),
            other => other.map(|()| true),
        })?;
    Ok(message::pack(&is_done, &added))
}
