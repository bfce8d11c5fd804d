//! Piece values: the fits of results to material.

use std::collections::{BTreeMap, HashSet};

use dasapada_measure::{Estimate, Fit, Link, Need, Observed, Stretch, Width};
use dasapada_records::Purpose;
use dasapada_report::{
    Budget, Figures, Fits, Lead, Pairs, Phase, PieceValues, Ratios, Target, Worth,
};
use dasapada_rules::{BoardGame, Kind};
use rayon::prelude::*;

use super::Games;
use super::material::{Census, History, PHASES};
use super::summary::{Summary, Unfinished};

/// Fewer games than this give no fit, so they don't count toward the time that a budget had.
const FIRST_GAMES: usize = 25;
/// A piece that has no figure after this many games is not waited for.
const PATIENCE: usize = 10_000;
/// With fewer games, chance stretches a ratio's interval so much that the networks can't be blamed.
const FEWEST_TO_BLAME_NETWORKS: usize = 1000;
/// A piece that is worth less than this share of the unit is measured as exactly as if it were worth that.
const LEAST_RATIO: f64 = 0.5;
/// The same for the most that any piece adds to a score.
const LEAST_GAIN: f64 = 0.01;

/// The units that values are stated in, as places among the valued types.
struct Scales<'a, G> {
    census: &'a Census<'a, G>,
    commonest: Option<usize>,
    middling: Option<usize>,
}

/// The games of one fit.
struct Sample {
    ended: Vec<Observed>,
    unfinished: Vec<Observed>,
}

impl Sample {
    fn new(games: &[&Summary], stretches: impl Fn(&History) -> Vec<Stretch> + Sync) -> Self {
        let observe = |game: &&Summary| {
            let stretches = Some(stretches(game.history.as_ref()?)).filter(|it| !it.is_empty())?;
            Some(Observed { source: game.source, stretches })
        };
        let [ended, unfinished] = [true, false].map(|has_result| {
            let games = games.par_iter().filter(|game| game.scores.is_some() == has_result);
            games.filter_map(observe).collect()
        });
        Self { ended, unfinished }
    }

    fn in_play(games: &[&Summary]) -> Self {
        Self::new(games, |history| history.in_play.concat())
    }

    /// `None` if most of the games have no result.
    fn fit(&self, kinds: usize, link: Link) -> Option<Fit> {
        let fit =
            (self.unfinished.len() <= self.ended.len()).then(|| Fit::new(&self.ended, kinds, link));
        Some(fit??.allowing_for(&self.unfinished))
    }
}

/// The values at the search budget that had the most time, and what they need to meet `target`.
/// `middling` is the letter of that unit, if it is to be the same as in other values.
pub(super) fn fit<G: BoardGame>(
    census: &Census<G>,
    all: &Games,
    middling: Option<char>,
    target: Target,
) -> (PieceValues, Need) {
    let mut budgets = BTreeMap::<_, Vec<_>>::new();
    all.of(Purpose::PieceValues)
        .into_iter()
        .for_each(|game| budgets.entry(game.sims).or_default().push(game));
    let effort = |&(&sims, games): &(&u32, &Vec<_>)| {
        u64::from(sims) * games.len().saturating_sub(FIRST_GAMES) as u64
    };
    let main = budgets.iter().max_by_key(|budget| (effort(budget), budget.1.len()));
    let (sims, games) = main.map_or((0, Vec::new()), |(&sims, games)| (sims, games.clone()));
    let kinds = census.kinds.len();
    let fit = |sample: &Sample| sample.fit(kinds, census.link);
    let quiet = Sample::in_play(&games);
    let (headline, from_start) = rayon::join(
        || fit(&quiet),
        || fit(&Sample::new(&games, |history| history.at_start.clone())),
    );
    let mut scales = Scales::new(census, headline.as_ref());
    scales.middling =
        (0..kinds).find(|&index| Some(scales.letter(index)) == middling).or(scales.middling);
    let every: Vec<_> = (0..kinds).map(|index| (index, index)).collect();
    let [played, started] = [&headline, &from_start].map(|fit| scales.worth(fit.as_ref(), &every));

    let phase = |phase: usize| {
        let sample = Sample::new(&games, |history| history.in_play[phase].clone());
        Phase {
            phase: PHASES[phase].0,
            games: sample.ended.len(),
            worth: scales.worth(fit(&sample).as_ref(), &every),
        }
    };
    let budget = |(&own, games): (&u32, &Vec<&Summary>)| {
        let unfinished = games.iter().filter(|game| game.scores.is_none()).count();
        let worth = match own == sims {
            true => played.clone(),
            false => scales.worth(fit(&Sample::in_play(games)).as_ref(), &every),
        };
        Budget { sims: own, games: games.len(), unfinished, worth }
    };
    let by_budget = budgets.par_iter().map(budget).collect();
    let pairs = (!census.paired.is_empty()).then(|| {
        let fit = quiet.fit(kinds + census.paired.len(), census.link);
        let single: Vec<_> = census.paired.iter().map(|&index| (index, index)).collect();
        let bonus: Vec<_> = census.paired.iter().copied().zip(kinds..).collect();
        Pairs {
            single: scales.worth(fit.as_ref(), &single),
            bonus: scales.worth(fit.as_ref(), &bonus),
        }
    });

    let in_units_of = |unit: usize| {
        let ratio = |index: usize| {
            (scales.letter(index), headline.as_ref().and_then(|fit| fit.ratio(index, unit)))
        };
        (scales.letter(unit), (0..kinds).map(ratio).collect())
    };
    let has_burden = played
        .points
        .values()
        .chain(started.points.values())
        .flatten()
        .any(|points| points.high < 0.0);
    let lead = match census.game.payoff() {
        _ if kinds == 0 => None,
        Some(_) => Some(Lead::Payoff),
        None => Some(if has_burden { Lead::Points } else { Lead::Ratios }),
    };
    let need = match Unfinished::prevail(&games) {
        true => Need::Endings,
        false => scales.need(headline.as_ref(), lead == Some(Lead::Ratios), games.len(), target),
    };
    let Unfinished { capped, refused } = Unfinished::among(&games);
    let positions = quiet
        .ended
        .iter()
        .flat_map(|game| &game.stretches)
        .map(|stretch| u64::from(stretch.positions));
    let both = |in_play, at_start| Fits { in_play, at_start };
    let ratios =
        |unit: Option<usize>, fits| Ratios { unit: unit.map(|unit| scales.letter(unit)), fits };
    let values = PieceValues {
        lead,
        ratios: ratios(scales.commonest, both(played.ratios, started.ratios)),
        middling: ratios(scales.middling, both(played.middling, started.middling)),
        points: both(played.points, started.points),
        payoff: census.game.payoff().map(|_| both(played.payoff, started.payoff)),
        sims,
        games: games.len(),
        capped,
        refused,
        networks: games
            .iter()
            .filter(|game| game.scores.is_some())
            .map(|game| game.source)
            .collect::<HashSet<_>>()
            .len(),
        quiet_positions: positions.sum::<u64>() / census.viewers as u64,
        in_units_of: (0..kinds).map(in_units_of).collect(),
        by_phase: (0..PHASES.len()).into_par_iter().map(phase).collect(),
        by_budget,
        pairs,
        no_captures: false,
    };
    (values, need)
}

impl<'a, G: BoardGame> Scales<'a, G> {
    fn new(census: &'a Census<'a, G>, in_play: Option<&Fit>) -> Self {
        let (spec, kinds) = (census.game.spec(), &census.kinds);
        let in_array =
            |kind: Kind| spec.array().iter().filter(|(_, piece)| piece.kind() == kind).count();
        let commonest =
            (0..kinds.len()).max_by_key(|&index| (in_array(kinds[index]), spec[kinds[index]].pawn));
        let worth = |index: usize| Some((in_play?.gain(index)?.value, index));
        let mut others: Vec<_> =
            (0..kinds.len()).filter(|&index| Some(index) != commonest).filter_map(worth).collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        let middling = others.get(others.len().saturating_sub(1) / 2).map(|&(_, index)| index);
        Self { census, commonest, middling }
    }

    fn letter(&self, index: usize) -> char {
        self.census.game.spec()[self.census.kinds[index]].letter
    }

    /// `columns` are pairs of a type and the weight that is shown under its letter.
    fn worth(&self, fit: Option<&Fit>, columns: &[(usize, usize)]) -> Worth {
        let figures = |figure: &dyn Fn(&Fit, usize) -> Option<Estimate>| -> Figures {
            columns
                .iter()
                .map(|&(index, column)| {
                    (self.letter(index), fit.and_then(|fit| figure(fit, column)))
                })
                .collect()
        };
        let ratios = |unit: Option<usize>| figures(&|fit, column| fit.ratio(column, unit?));
        // One more piece adds `rivals` to the difference, and only a linear fit has more than one.
        let gains = |whole: f64| {
            figures(&|fit, column| {
                Some(fit.gain(column)?.map(|gain| gain * f64::from(self.census.rivals) * whole))
            })
        };
        Worth {
            ratios: ratios(self.commonest),
            middling: ratios(self.middling),
            points: gains(100.0),
            payoff: self
                .census
                .game
                .payoff()
                .map(|payoff| gains(payoff.best - payoff.worst))
                .unwrap_or_default(),
        }
    }

    /// The target is for ratios to the middling piece, a pawn's aside unless it is the only one.
    /// Where there are no ratios, it is for the gains, as a share of the largest.
    fn need(&self, fit: Option<&Fit>, has_ratios: bool, games: usize, target: Target) -> Need {
        let (kinds, ended) = (self.census.kinds.len(), fit.map(|fit| fit.allowing_for(&[])));
        let narrow = ended.as_ref().map(Fit::between_games);
        let width = |index: usize| {
            let fits = [fit?, ended.as_ref()?, narrow.as_ref()?];
            let each = |figure: &dyn Fn(&Fit) -> Option<Estimate>| {
                Some([figure(fits[0])?, figure(fits[1])?, figure(fits[2])?])
            };
            let unit = self.middling.filter(|_| has_ratios);
            let largest = (0..kinds)
                .filter_map(|index| fits[0].gain(index))
                .fold(LEAST_GAIN, |most, gain| most.max(gain.value.abs()));
            let (figures, size) = match each(&|fit| fit.ratio(index, unit?)) {
                Some(ratios) => (ratios, ratios[0].value.abs().max(LEAST_RATIO)),
                None => (each(&|fit| fit.gain(index))?, largest),
            };
            let wanted = size * target.percent / 100.0;
            let [shown, whole, between_games] = figures.map(|figure| figure.margin() / wanted);
            let between_games =
                if games < FEWEST_TO_BLAME_NETWORKS { whole } else { between_games };
            Some(Width { whole, between_games, unfinished: shown - whole })
        };
        let counted = (0..kinds).filter(|&index| Some(index) != self.commonest || kinds <= 2);
        Need::of(counted.map(width).filter(|width| width.is_some() || games < PATIENCE))
    }
}
