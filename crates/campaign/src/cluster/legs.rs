//! Whole campaigns on other machines, a *leg* at a time.
//!
//! A worker gets what resuming needs, goes on for a while, and returns the folders that it added.
//! To a campaign that is the same as being killed and resumed, and a lost worker costs one leg.

use std::time::Duration;

use dasapada_train::Device;
use serde::{Deserialize, Serialize};

use super::{Brief, Relay, message, place};
use crate::budget::Allowance;
use crate::error::{At, Error};
use crate::store::{Field, Store};

#[derive(Serialize, Deserialize)]
pub(crate) struct LegOrder {
    pub allowance: Allowance,
    /// With one the seed is measured, and without it learns. Its networks follow the folder's files.
    pub field: Option<Field>,
    pub length: Duration,
    pub device: Device,
}

pub(crate) struct Legs<'a> {
    relay: &'a Relay,
    length: Duration,
}

impl<'a> Legs<'a> {
    /// `None` if the relay takes shards of games instead.
    pub fn of(relay: &'a Relay) -> Option<Self> {
        relay.leg.map(|length| Self { relay, length })
    }

    /// How many can run at once.
    pub fn slots(&self) -> usize {
        self.relay.slots as usize
    }

    /// Has a worker go on with a seed for one leg. Returns whether that stage of its work is then done.
    pub fn run_one(
        &self,
        store: &Store,
        allowance: Allowance,
        field: Option<&Field>,
        device: Device,
    ) -> Result<bool, Error> {
        let mut files = store.files_to_resume()?;
        files.extend(field.iter().flat_map(|field| field.files.clone()));
        let brief =
            Brief::Leg(LegOrder { allowance, field: field.cloned(), length: self.length, device });
        let posted = self.relay.post(&message::pack(&brief, &files))?;
        let (is_done, files) = message::unpack(&posted.task(0..0)?.wait()?).at(place())?;
        store.receive(&files).map(|()| is_done)
    }
}
