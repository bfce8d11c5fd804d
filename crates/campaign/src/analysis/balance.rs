//! Scores: by seat, and of earlier networks against the last.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use dasapada_measure::mean;
use dasapada_records::{GameRecord, Purpose};
use dasapada_report::{Balance, CurvePoint};
use dasapada_rules::Seating;

/// A measured game, without its moves.
pub(super) struct Summary {
    pub purpose: Purpose,
    pub sims: u32,
    networks: Vec<u64>,
    scores: Option<Vec<f32>>,
    ending: String,
    plies: usize,
    /// Equal for games with the same start and moves.
    fingerprint: u64,
}

impl Summary {
    pub fn new(record: &GameRecord) -> Self {
        let mut hasher = DefaultHasher::new();
        (&record.start, &record.moves).hash(&mut hasher);
        Self {
            purpose: record.purpose,
            sims: record.sims,
            networks: record.networks.clone(),
            scores: record.scores.clone(),
            ending: record.ending.clone(),
            plies: record.moves.len(),
            fingerprint: hasher.finish(),
        }
    }
}

pub(super) fn row(sims: u32, seating: Seating, games: &[&Summary]) -> Balance {
    let finished: Vec<_> =
        games.iter().filter_map(|game| Some((game.networks[0], game.scores.as_deref()?))).collect();
    let mean_of = |figure: &dyn Fn(&[f32]) -> f32| {
        mean(
            &finished
                .iter()
                .map(|&(network, scores)| (network, figure(scores).into()))
                .collect::<Vec<_>>(),
        )
    };
    let is_draw = |scores: &[f32]| scores.iter().all(|&score| score == scores[0]);
    let is_win = |scores: &[f32], seat: usize| {
        !is_draw(scores) && scores.iter().all(|&score| score <= scores[seat])
    };
    let per_game = |total: f64| (!games.is_empty()).then(|| total / games.len() as f64);
    let capped = games.len() - finished.len();
    let with_capped = |seat: usize| {
        let total: f64 = finished.iter().map(|(_, scores)| f64::from(scores[seat])).sum();
        Some([per_game(total)?, per_game(total + capped as f64)?])
    };
    let mut endings = BTreeMap::new();
    games.iter().for_each(|game| *endings.entry(game.ending.clone()).or_default() += 1);
    let seats = || 0..seating.players();
    Balance {
        sims,
        games: games.len(),
        distinct_games: games.iter().map(|game| game.fingerprint).collect::<HashSet<_>>().len(),
        capped,
        networks: games.iter().map(|game| game.networks[0]).collect::<HashSet<_>>().len(),
        scores: seats().map(|seat| mean_of(&|scores| scores[seat])).collect(),
        wins: seats().map(|seat| mean_of(&|scores| is_win(scores, seat).into())).collect(),
        draws: mean_of(&|scores| is_draw(scores).into()),
        scores_with_capped: seats().map(with_capped).collect(),
        mean_plies: per_game(games.iter().map(|game| game.plies as f64).sum()),
        endings,
    }
}

/// In each match the earlier network is the one that has learned from fewer games.
pub(super) fn curve<'a>(matches: impl Iterator<Item = &'a Summary>) -> Vec<CurvePoint> {
    let mut results = BTreeMap::<u64, Vec<Option<f32>>>::new();
    for game in matches {
        if let Some((seat, &network)) =
            game.networks.iter().enumerate().min_by_key(|&(_, network)| network)
        {
            results
                .entry(network)
                .or_default()
                .push(game.scores.as_ref().map(|scores| scores[seat]));
        }
    }
    let point = |(network, results): (u64, Vec<Option<f32>>)| {
        let finished: Vec<_> =
            results.iter().flatten().map(|&score| (network, score.into())).collect();
        CurvePoint {
            training_games: network,
            games: results.len(),
            capped: results.len() - finished.len(),
            score: mean(&finished),
        }
    };
    results.into_iter().map(point).collect()
}
