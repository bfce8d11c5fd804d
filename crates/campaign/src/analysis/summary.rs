//! What the analysis keeps of each measured game.

use std::hash::{DefaultHasher, Hash, Hasher};

use dasapada_measure::{Meeting, Source};
use dasapada_records::{GameRecord, Purpose};
use dasapada_rules::BoardGame;
use dasapada_selfplay::{PLY_CAP, ReplayError};

use super::material::{Census, History};
use super::trace::Trace;

/// The moves of games from the initial position are kept if they are among the first so many games, or this short.
const KEPT_GAMES: u64 = 20_000;
pub(super) const SHORT_GAME: usize = 24;

pub(crate) struct Summary {
    pub number: u64,
    pub purpose: Purpose,
    pub sims: u32,
    /// Of the first seat.
    pub source: Source,
    pub networks: Vec<u64>,
    /// By seat, in a game for the headline.
    pub learners: Vec<u64>,
    pub scores: Option<Vec<f32>>,
    pub ending: String,
    pub plies: usize,
    /// Equal for games with the same start and moves.
    pub fingerprint: u64,
    /// Whether any player lost a piece. False unless the game was replayed.
    pub has_capture: bool,
    /// Of a game with uneven material.
    pub history: Option<Box<History>>,
    /// Of any game without uneven material.
    pub trace: Option<Box<Trace>>,
    pub record: Option<Box<GameRecord>>,
}

impl Summary {
    /// The result alone.
    pub fn new(seed: u64, record: &GameRecord) -> Self {
        let mut hasher = DefaultHasher::new();
        (&record.start, &record.moves).hash(&mut hasher);
        Self {
            number: record.number,
            purpose: record.purpose,
            sims: record.sims,
            source: Source { seed, network: record.networks.first().copied().unwrap_or(0) },
            networks: record.networks.clone(),
            learners: record.learners.iter().map(|&learner| learner.into()).collect(),
            scores: record.scores.clone(),
            ending: record.ending.clone(),
            plies: record.moves.len(),
            fingerprint: hasher.finish(),
            has_capture: false,
            history: None,
            trace: None,
            record: None,
        }
    }

    /// Replays a game, which also checks the record.
    pub(super) fn read<G: BoardGame>(
        game: &G,
        census: &Census<G>,
        seed: u64,
        record: GameRecord,
    ) -> Result<Self, ReplayError> {
        let mut summary = Self::new(seed, &record);
        if record.purpose == Purpose::PieceValues {
            let history = census.follow(&record)?;
            (summary.has_capture, summary.history) = (history.has_capture, Some(Box::new(history)));
        } else {
            let trace = Trace::follow(game, &record)?;
            (summary.has_capture, summary.trace) = (trace.has_capture, Some(Box::new(trace)));
        }
        let is_kept = record.number < KEPT_GAMES || record.moves.len() <= SHORT_GAME;
        let is_shown = matches!(record.purpose, Purpose::Balance | Purpose::Headline);
        summary.record = (is_shown && is_kept).then(|| Box::new(record));
        Ok(summary)
    }

    pub fn score(&self, seat: usize) -> Option<f64> {
        Some(self.scores.as_ref()?[seat].into())
    }

    /// The least and the most that `seat` scored, or could have if the game has no result.
    pub fn score_range(&self, seat: usize) -> (Source, [f64; 2]) {
        self.range(self.score(seat))
    }

    /// The same for any figure from 0 to 1, which is `None` if the game's end would decide it.
    pub fn range(&self, figure: Option<f64>) -> (Source, [f64; 2]) {
        (self.source, figure.map_or([0.0, 1.0], |figure| [figure; 2]))
    }

    /// Who played this game for the headline, which has so many `sides`.
    pub fn meeting(&self, sides: usize) -> Meeting<'_> {
        Meeting { learners: &self.learners[..sides], line: self.fingerprint }
    }

    /// Whether nobody scored more than `seat`.
    pub fn is_top(&self, seat: usize) -> bool {
        self.scores.as_ref().is_some_and(|scores| scores.iter().all(|&score| score <= scores[seat]))
    }

    /// The one side with the best score, of several.
    pub fn winner(&self, sides: usize) -> Option<usize> {
        let mut top = (0..sides).filter(|&side| self.is_top(side));
        top.next().filter(|_| sides > 1 && top.next().is_none())
    }

    /// The range of the mean score, for each opening, of a player that took each side in turn. The
    /// games of an opening aren't independent, so it is the unit.
    pub fn by_opening(games: &[&Self], sides: usize) -> Vec<(Source, [f64; 2])> {
        let opening = |game: &Self| (game.source.seed, game.number / sides as u64);
        let mean = |block: &[&Self]| {
            let ranges =
                || block.iter().map(|game| game.score_range(game.number as usize % sides).1);
            let end = |end: usize| ranges().map(|ends| ends[end]).sum::<f64>() / sides as f64;
            (block.len() == sides).then(|| (block[0].source, [0, 1].map(end)))
        };
        games.chunk_by(|a, b| opening(a) == opening(b)).filter_map(mean).collect()
    }
}

/// The games that have no result, by why.
pub(crate) struct Unfinished {
    pub capped: usize,
    pub refused: usize,
}

impl Unfinished {
    pub fn among(games: &[&Summary]) -> Self {
        let unfinished = || games.iter().filter(|game| game.scores.is_none());
        let capped = unfinished().filter(|game| game.ending == PLY_CAP).count();
        Self { capped, refused: unfinished().count() - capped }
    }

    /// Whether most of `games` have no result, and enough to show that more would have none either.
    pub fn prevail(games: &[&Summary]) -> bool {
        let unfinished = games.iter().filter(|game| game.scores.is_none()).count();
        unfinished >= 10 && 2 * unfinished > games.len()
    }
}

/// A figure from each game that has it, with the game's network.
pub(super) fn figures(
    games: &[&Summary],
    figure: impl Fn(&Summary) -> Option<f64>,
) -> Vec<(Source, f64)> {
    games.iter().filter_map(|game| Some((game.source, figure(game)?))).collect()
}
