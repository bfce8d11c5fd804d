//! Work on other machines. `docs/clusters.md` describes it for users.
//!
//! A campaign hands tasks to a [`Relay`], a driver carries them to workers without looking inside,
//! and there [`work`] does them. A task's result depends on its bytes alone.

mod legs;
mod parcel;
mod relay;
mod shards;

use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::At;
pub use relay::Relay;
pub(crate) use shards::Shards;

/// What errors name, where no file is at fault.
fn place() -> &'static Path {
    Path::new("cluster")
}

/// The header of a brief, which is all that a worker is told but for the numbers of its games.
#[derive(Serialize, Deserialize)]
enum Brief {
    Shard(Box<shards::Order>),
    Leg(legs::Order),
}

/// Does one task of a brief, and returns the result to be carried back.
pub fn work(brief: &[u8], numbers: Range<u64>) -> Result<Vec<u8>, Error> {
    match parcel::unpack(brief).at(place())? {
        (Brief::Shard(order), networks) => order.play(networks, numbers),
        (Brief::Leg(order), files) => order.run(&files),
    }
}
