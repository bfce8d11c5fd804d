//! Sending work to other machines. `docs/campaigns.md` describes it for users.
//!
//! A campaign hands tasks to a [`Relay`], a driver carries them to workers without looking inside,
//! and there `worker` does them.

mod legs;
pub(crate) mod message;
mod relay;
mod shards;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use legs::{LegOrder, Legs};
pub use relay::Relay;
pub(crate) use shards::{ShardOrder, Shards};

/// What errors name, where no file is at fault.
pub(crate) fn place() -> &'static Path {
    Path::new("cluster")
}

/// The header of a brief, which is all that a worker is told but for the numbers of its games.
#[derive(Serialize, Deserialize)]
pub(crate) enum Brief {
    Shard(Box<ShardOrder>),
    Leg(LegOrder),
}
