//! A campaign's last network, loaded so that it can play.

use std::any::Any;
use std::path::Path;

use dasapada_campaign::{Snapshot, Store};
use dasapada_engine::{Agent, Player};
use dasapada_net::{Encode, Network};
use dasapada_rules::with_game;

use crate::{Error, Game};

/// The bytes of a search, unless the user sets another size.
pub(crate) const DEFAULT_MEMORY: usize = 128 << 20;
/// A search of unknown length has the constants of one with this many simulations.
const TYPICAL_SIMS: u32 = 10_000;

pub(crate) struct Trained {
    pub game: Game,
    /// How many games the network has learned from.
    pub experience: u64,
    network: Network,
    search: dasapada_search::Settings,
    /// Its type depends on the game's family.
    encoder: Box<dyn Any + Send + Sync>,
}

impl Trained {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let store = Store::read(folder)?;
        with_game!(&store.variant.rules, game => {
            let Snapshot { network, games: experience } = Snapshot::load(&store, game, &store.last_trained()?)?;
            let (search, encoder) = (store.settings.search, Box::new(game.encoder()));
            Ok(Self { game: Game(store.variant.clone().into()), experience, network, search, encoder })
        })
    }

    /// `game` is the one in `self.game`. `sims` is the usual length of a search, if that is known.
    pub fn player<'a, G: Encode<Encoder: 'static>>(
        &'a self,
        game: &'a G,
        sims: Option<u32>,
        memory: usize,
    ) -> Box<dyn Player<G> + 'a> {
        let search = self.search.with_sims(sims.unwrap_or(TYPICAL_SIMS));
        let agent =
            Agent { memory: Some(memory), ..Agent::new(&self.network, self.experience, search) };
        agent.player(game, self.encoder.downcast_ref().expect("the encoder is this game's"))
    }
}
