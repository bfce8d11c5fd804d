//! One of a campaign's networks, loaded so that it can play.

use std::any::Any;
use std::path::Path;

use dasapada_campaign::{Bundle, Snapshot, Store, is_campaign};
use dasapada_engine::{Agent, Player, Search};
use dasapada_net::{Encode, NetEvaluator, Network};
use dasapada_rules::{Variant, with_game};

use crate::{Error, Game};

/// The bytes of a search, unless the user sets another size.
pub(crate) const DEFAULT_MEMORY: usize = 128 << 20;
/// A search of unknown length has the constants of one with this many simulations.
const TYPICAL_SIMS: u32 = 10_000;

pub(crate) struct Trained {
    pub game: Game,
    /// How many games the network has learned from.
    pub experience: u64,
    /// The one that its campaign picked.
    pub best_search: Search,
    network: Network,
    settings: dasapada_search::Settings,
    /// Its type depends on the game's family.
    encoder: Box<dyn Any + Send + Sync>,
}

/// Reads `DIR@N` as a folder and a generation, unless the whole is a campaign's folder.
pub(crate) fn split_generation(name: &Path) -> (&Path, Option<u32>) {
    let parts = name.to_str().filter(|_| !is_campaign(name)).and_then(|name| name.rsplit_once('@'));
    let numbered =
        parts.and_then(|(folder, number)| Some((Path::new(folder), Some(number.parse().ok()?))));
    numbered.unwrap_or((name, None))
}

impl Trained {
    /// `name` is a bundle, a folder for its last network, or `DIR@N`.
    pub fn open(name: &Path) -> Result<Self, Error> {
        if crate::Bundle::is_named(name) {
            let Bundle { variant, weights, games, search, settings, .. } = Bundle::read(name)?;
            return Ok(Self::new(
                variant,
                Snapshot { network: Network::new(&weights), games },
                search,
                settings,
            ));
        }
        let (folder, number) = split_generation(name);
        let store = Store::read(folder)?;
        let snapshot = with_game!(&store.variant.rules, game => Snapshot::load(&store, game, &store.playable(number)?))?;
        Ok(Self::new(store.variant.clone(), snapshot, store.best_search()?, store.settings.search))
    }

    fn new(
        variant: Variant,
        snapshot: Snapshot,
        best_search: Search,
        settings: dasapada_search::Settings,
    ) -> Self {
        let encoder: Box<dyn Any + Send + Sync> =
            with_game!(&variant.rules, game => Box::new(game.encoder()));
        let Snapshot { network, games: experience } = snapshot;
        Self { game: Game(variant.into()), experience, best_search, network, settings, encoder }
    }

    /// With MCTS of so many simulations, or without those, with the best search.
    pub fn agent(&self, sims: Option<u32>) -> Agent<'_> {
        let settings = self.settings.with_sims(sims.unwrap_or(TYPICAL_SIMS));
        let search = if sims.is_some() { Search::Mcts } else { self.best_search };
        Agent {
            search,
            memory: Some(DEFAULT_MEMORY),
            ..Agent::new(&self.network, self.experience, settings)
        }
    }

    /// `game` is the one in `self.game`.
    pub fn player<'a, G: Encode<Encoder: 'static>>(
        &'a self,
        game: &'a G,
        agent: Agent<'a>,
    ) -> Box<dyn Player<G> + 'a> {
        agent.player(game, self.encoder::<G>())
    }

    pub fn evaluator<'a, G: Encode<Encoder: 'static>>(
        &'a self,
        game: &'a G,
    ) -> NetEvaluator<'a, G> {
        NetEvaluator::new(game, self.encoder::<G>(), &self.network)
    }

    fn encoder<G: Encode<Encoder: 'static>>(&self) -> &G::Encoder {
        self.encoder.downcast_ref().expect("the encoder is this game's")
    }
}
