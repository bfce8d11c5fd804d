//! Which generations' networks play the measured games.

use dasapada_net::{Encode, Weights};

use crate::error::{At, Error};
use crate::snapshot::Snapshot;
use crate::store::{Field, Generation, Store, is_landmark};

/// The learning curve's networks, by their share of the last one's games.
const CURVE: [f64; 7] = [0.0, 0.03, 0.08, 0.16, 0.3, 0.5, 0.75];

/// The networks of one seed's measured games.
pub(crate) struct Lineup {
    /// The last one first.
    pub late: Vec<Snapshot>,
    /// Those of the learning curve.
    pub earlier: Vec<Snapshot>,
    /// As the seed's [`Field`] lists them.
    pub rivals: Vec<Snapshot>,
}

impl Lineup {
    pub fn load<G: Encode>(game: &G, store: &Store, field: &Field) -> Result<Self, Error> {
        let generations = measuring_networks(store, game.seating().sides())?;
        let [late, earlier] = generations.map(|list| Snapshot::load_all(store, game, &list));
        let rival = |((_, file), &(_, games)): (&(_, Vec<u8>), &(u32, u64))| {
            let weights = Weights::from_bytes(file, &store.variant.id, game.encoder().as_ref());
            Ok(Snapshot::new((&weights.at(store.folder())?, games)))
        };
        let rivals =
            field.files.iter().zip(&field.rivals).map(rival).collect::<Result<_, Error>>()?;
        Ok(Self { late: late?, earlier: earlier?, rivals })
    }
}

/// The late ones, the last first, and the earlier ones of the learning curve.
pub(crate) fn measuring_networks(
    store: &Store,
    sides: usize,
) -> Result<[Vec<Generation>; 2], Error> {
    let (wanted, mut kept) = (store.settings.measure.networks, store.generations()?);
    let ends = [Some(0), kept.last().map(|last| last.number)];
    kept.retain(|it| {
        ends.contains(&Some(it.number)) || (is_landmark(it.number, wanted) && store.has_network(it))
    });
    Ok([late_networks(&kept, wanted), curve_networks(&kept, sides)])
}

/// Up to `wanted` networks, the last one first, spread over the last quarter of the generations.
/// None has seen fewer than half of the games.
fn late_networks(generations: &[Generation], wanted: usize) -> Vec<Generation> {
    let Generation { number, games, .. } = generations.last().copied().unwrap_or_default();
    let quarter = generations.iter().filter(|it| number - it.number < (number + 1) / 4).count();
    let recent = generations.iter().rev().take(wanted.max(quarter));
    let late: Vec<_> = recent.filter(|generation| 2 * generation.games >= games).collect();
    let count = wanted.min(late.len());
    (0..count).map(|index| *late[index * late.len() / count]).collect()
}

/// The earlier networks that play the last, the untrained one first. Where there is nobody to play
/// against, the last takes its turn with them.
fn curve_networks(generations: &[Generation], sides: usize) -> Vec<Generation> {
    let Some((last, earlier)) = generations.split_last() else {
        return Vec::new();
    };
    let nearest = |share: &f64| {
        earlier
            .iter()
            .min_by_key(|generation| generation.games.abs_diff((share * last.games as f64) as u64))
    };
    let mut networks: Vec<Generation> = CURVE.iter().filter_map(nearest).copied().collect();
    networks.extend((sides == 1).then_some(last));
    networks.dedup_by_key(|generation| generation.number);
    networks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_generations_are_landmarks_but_enough_are_late() {
        let generation = |number| Generation { number, games: number.into(), ..Default::default() };
        for (wanted, last) in [(8, 63), (8, 64), (8, 1023), (8, 1400), (16, 5000)] {
            let kept = (0..=last).filter(|&number| number == last || is_landmark(number, wanted));
            let kept: Vec<_> = kept.map(generation).collect();
            let late = late_networks(&kept, wanted);
            assert!(late.len() == wanted && late.iter().all(|it| 4 * it.number > 3 * last));
            assert!(kept.len() <= 4 * wanted * (last.ilog2() as usize - 3) + 1, "{last}");
        }
    }
}
