//! Runs of consecutive games, played elsewhere.

use std::collections::VecDeque;
use std::ops::Range;

use dasapada_records::{GameRecord, read_games, read_samples};
use serde::{Deserialize, Serialize};

use super::relay::{Posted, Ticket};
use super::{Brief, Relay, message, place};
use crate::error::{At, Error};
use crate::settings::Settings;
use crate::snapshot::Trained;
use crate::store::{Field, Generation, Store};

/// A step is shared evenly between the workers, but fewer games than this wouldn't repay the sending.
const LEAST_TRAINING: u64 = 16;
/// The measured games in a shard, which loads a dozen networks.
const MEASURED: u64 = 128;

/// Each one's file, and the games that it has learned from.
type Networks = Vec<(Vec<u8>, u64)>;

/// All that games depend on, but for their numbers and the networks' files, which come with it.
#[derive(Serialize, Deserialize)]
pub(crate) struct ShardOrder {
    pub game: String,
    pub definition: String,
    pub seed: u64,
    pub settings: Settings,
    /// The games that each network has learned from.
    pub experience: Vec<u64>,
    /// For measured games: how many of the networks are late ones, and the field, whose networks come last.
    pub measuring: Option<(usize, Field)>,
}

/// Games that are being played elsewhere, some way ahead of those that have been taken.
pub(crate) struct Shards<'a> {
    game: &'a str,
    brief: Posted<'a>,
    /// The games in a shard, and the shards that may be out at once.
    size: u64,
    ahead: u64,
    unsent: Range<u64>,
    out: VecDeque<(Range<u64>, Ticket)>,
    arrived: VecDeque<GameRecord>,
}

impl<'a> Shards<'a> {
    pub fn training(
        store: &'a Store,
        relay: &'a Relay,
        (weights, games): Trained,
        numbers: Range<u64>,
    ) -> Result<Self, Error> {
        let size = (numbers.end - numbers.start).div_ceil(relay.slots).max(LEAST_TRAINING);
        let networks = vec![(weights.to_bytes(&store.variant.id), games)];
        Self::new(store, relay, (networks, None), numbers, size)
    }

    pub fn measured(
        store: &'a Store,
        relay: &'a Relay,
        generations: &[Vec<Generation>; 2],
        field: &Field,
        numbers: Range<u64>,
    ) -> Result<Self, Error> {
        let load = |it: &Generation| Ok((store.weights_file(it)?, it.games));
        let rivals = field.files.iter().zip(&field.rivals);
        let rivals = rivals.map(|((_, file), &(_, games))| Ok((file.clone(), games)));
        let networks =
            generations.iter().flatten().map(load).chain(rivals).collect::<Result<_, Error>>()?;
        Self::new(
            store,
            relay,
            (networks, Some((generations[0].len(), field.clone()))),
            numbers,
            MEASURED,
        )
    }

    fn new(
        store: &'a Store,
        relay: &'a Relay,
        (networks, measuring): (Networks, Option<(usize, Field)>),
        unsent: Range<u64>,
        size: u64,
    ) -> Result<Self, Error> {
        let (files, experience) =
            networks.into_iter().map(|(file, games)| (("network".into(), file), games)).unzip();
        let game = &store.variant.id;
        let order = ShardOrder {
            game: game.clone(),
            definition: store.variant.definition.to_toml(),
            seed: store.seed,
            settings: store.settings.clone(),
            experience,
            measuring,
        };
        let brief = relay.post(&message::pack(&Brief::Shard(order.into()), &files))?;
        // Shards are taken in order, so there must be work for the others while a slow one is awaited.
        let (ahead, out, arrived) = (4 * relay.slots, VecDeque::new(), VecDeque::new());
        let mut shards = Self { game, brief, size, ahead, unsent, out, arrived };
        shards.send().map(|()| shards)
    }

    fn send(&mut self) -> Result<(), Error> {
        while !self.unsent.is_empty() && (self.out.len() as u64) < self.ahead {
            let numbers = self.unsent.start..self.unsent.end.min(self.unsent.start + self.size);
            self.unsent.start = numbers.end;
            self.out.push_back((numbers.clone(), self.brief.task(numbers)?));
        }
        Ok(())
    }

    /// The next games, which have these `numbers`, for as long as `go_on` accepts the first of a
    /// shard. A shard that is waited for is used whole, so there is no bias toward short games.
    /// `count` is told how many each one brings.
    pub fn take(
        &mut self,
        numbers: Range<u64>,
        go_on: impl Fn(u64) -> bool,
        count: impl Fn(u64),
    ) -> Result<Vec<GameRecord>, Error> {
        let mut games = Vec::new();
        for number in numbers {
            if self.arrived.is_empty()
                && let Some((numbers, ticket)) = self.out.pop_front_if(|_| go_on(number))
            {
                self.arrived = self.read(&ticket.wait()?, numbers).at(place())?.into();
                count(self.arrived.len() as u64);
                self.send()?;
            }
            let Some(game) = self.arrived.pop_front() else { break };
            games.push(game);
        }
        Ok(games)
    }

    fn read(
        &self,
        result: &[u8],
        numbers: Range<u64>,
    ) -> Result<Vec<GameRecord>, Box<dyn std::error::Error>> {
        let ((), files) = message::unpack(result)?;
        let [(_, games), (_, samples)] = files.try_into().or(Err("a result is not a shard"))?;
        let mut games = read_games(games, self.game)?;
        read_samples(samples, self.game, &mut games)?;
        match games.iter().map(|game| game.number).eq(numbers) {
            true => Ok(games),
            false => Err("a worker returned other games than it was asked for".into()),
        }
    }
}
