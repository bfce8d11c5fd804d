//! From measured games to the report's figures.

mod balance;
mod description;
mod headline;
mod looks;
mod material;
mod play;
mod set_ups;
mod showcase;
mod summary;
mod trace;
mod values;

use dasapada_engine::Search;
use dasapada_formats::pgn::Recordable;
use dasapada_measure::Need;
use dasapada_net::Encode;
use dasapada_records::{GameRecord, Purpose};
use dasapada_report::{
    FORMAT, Losses, Parent, Piece, PieceValues, Precision, Provenance, Report, Shortfall, Target,
    Training, Warning,
};
use dasapada_rules::random::shown_start;
use dasapada_rules::survey::Territory;
use dasapada_rules::with_game;
use dasapada_selfplay::{Arena, ReplayError};
use rayon::prelude::*;

use crate::effort;
use crate::error::{At, Error, Remedy};
use crate::monitor::Monitor;
use crate::settings::Settings;
use crate::snapshot::Snapshot;
use crate::store::{Campaign, Generation, Measurement, Store};
use headline::CrossPlay;
use material::Census;
use showcase::Showcase;

pub(crate) use balance::{mean_score, row as balance_row};
pub use description::{describe, picture};
pub(crate) use set_ups::matrix_set_ups;
pub(crate) use showcase::can_be_solved;
pub(crate) use summary::{Summary, Unfinished};

pub(crate) struct Analysis {
    pub report: Report,
    /// What the scores and the piece values need, to be as exact as was asked.
    pub needs: [Need; 2],
}

/// The measured games of every seed, in order.
struct Games(Vec<Summary>);

impl Games {
    fn of(&self, purpose: Purpose) -> Vec<&Summary> {
        self.0.iter().filter(|game| game.purpose == purpose).collect()
    }

    fn at(&self, purpose: Purpose, sims: u32) -> Vec<&Summary> {
        self.0.iter().filter(|game| game.purpose == purpose && game.sims == sims).collect()
    }
}

/// Fits the measured games that a report rests on.
pub(crate) fn analyse(
    campaign: &Campaign,
    target: Target,
    monitor: &Monitor,
) -> Result<Analysis, Error> {
    let (pooled, folder) = (campaign.pooled()?, campaign.folder());
    if pooled.is_empty() {
        campaign.first().last_trained()?;
        let cause = "the latest network has not been measured";
        return Err(Error::refused(folder, cause, Remedy::Measure(folder.into())));
    }
    let mut analysis =
        with_game!(&campaign.first().variant.rules, game => fit(game, &pooled, target, monitor))?;
    let (seeds, all) = (pooled.len(), campaign.seeds().len());
    analysis.report.warnings.extend((seeds < all).then(|| Warning {
        code: "seeds-left-out",
        text: format!(
            "The figures are from {seeds} of the campaign's {all} seeds. The others have not been \
             measured after the same training, as a run was stopped before its end."
        ),
    }));
    Ok(analysis)
}

/// The report on the games that have been measured so far, which is not stored.
pub fn report_so_far(campaign: &Campaign, monitor: &Monitor) -> Result<Report, Error> {
    Ok(analyse(campaign, Target::default(), monitor)?.report)
}

/// Whether a report is of earlier networks than some seed's latest.
pub fn is_behind(campaign: &Campaign, report: &Report) -> Result<bool, Error> {
    let last = |seed: &Store| Ok(seed.generations()?.last().map_or(0, |last| last.number));
    let latest = campaign.seeds().iter().map(last).collect::<Result<Vec<_>, Error>>()?;
    Ok(latest != report.provenance.generations)
}

fn fit<G: Encode + Recordable>(
    game: &G,
    pooled: &[(&Store, Measurement)],
    target: Target,
    monitor: &Monitor,
) -> Result<Analysis, Error> {
    let (store, last, seeds) = (pooled[0].0, pooled[0].1.generation, pooled.len());
    let mut generations = store.generations()?;
    generations.retain(|generation| generation.number <= last.number);
    let (spec, start) = (game.spec(), shown_start(game));
    let territory = Territory::new(game, game.board(&start));
    let census = Census::new(game, &territory);
    let mut games = Games(Vec::new());
    for (seed, measurement) in pooled {
        for part in &measurement.parts {
            monitor.check()?;
            let (path, records) = (seed.games_file(part), seed.measured_games(part)?);
            let read = |record| Summary::read(game, &census, seed.seed, record).at(&path);
            games.0.extend(records.into_par_iter().map(read).collect::<Result<Vec<_>, _>>()?);
        }
    }
    let (definition, measure) = (&store.variant.definition, &store.settings.measure);
    let (cross_play, games) =
        CrossPlay::new(&mut games, game.seating().sides(), store.plan(&last)?);
    let quick = games.at(Purpose::Balance, measure.sims[0]);
    let mut rows: Vec<_> = measure
        .sims
        .iter()
        .map(|&sims| balance::row(game, sims, &games.at(Purpose::Balance, sims)))
        .collect();
    rows.retain(|row| row.games > 0 || row.sims == measure.sims[0]);
    // Rules may allow captures that never happen, and then there is no trade to put a price on.
    let no_captures = !games.0.iter().any(|game| game.has_capture);
    let (census, traded) = match no_captures {
        true => (Census { kinds: Vec::new(), paired: Vec::new(), ..census }, &Games(Vec::new())),
        false => (census, games),
    };
    let (mut piece_values, values_need) = values::fit(&census, traded, None, target);
    piece_values.no_captures = no_captures;
    let (visited, proof) = store.attempt()?.map_or((0, None), |it| (it.visited, it.proof));
    let (headline, scores_need) =
        cross_play.headline(game, &rows[0], seeds, proof.as_ref(), target);
    let needs = [scores_need, values_need];

    let provenance = provenance(pooled)?;
    let pace = provenance.seconds.map(|_| pooled[0].1.pace());
    let [scores, values] = needs.map(|need| shortfall(need, games.0.len(), pace));
    let (arena, network) = (Arena::new(game, store.seed), Snapshot::load(store, game, &last)?);
    let showcase = Showcase { arena: &arena, agent: network.agent(store.settings.search) };
    let mut play = play::describe(game, &quick, &games.of(Purpose::LowNoise));
    showcase.add_proofs(&mut play, proof.as_ref(), &games.of(Purpose::Balance));
    play.forced_win_sims = visited.min(effort::solving(&store.settings, &last, seeds));
    let typical_games = match cross_play.strongest() {
        [] => showcase.typical_games(&quick, Search::Mcts),
        strongest => showcase.typical_games(strongest, cross_play.search_of(strongest[0])),
    };
    let mut curve = games.of(Purpose::Match);
    curve.retain(|game| game.source.seed == store.seed);
    let piece = |&kind| {
        let (letter, name) = (spec[kind].letter, spec[kind].name.clone());
        Piece { letter, name, guess: definition.guesses.get(&letter.to_string()).copied() }
    };
    let report = Report {
        format: FORMAT,
        game: store.variant.id.clone(),
        name: definition.name.clone(),
        headline,
        precision: Precision { target, scores, values },
        inventor: definition.inventor.clone(),
        source: definition.source.clone(),
        assumptions: definition.assumptions.clone(),
        claims: definition.claims.clone(),
        players: spec.seats.players(),
        teams: definition.teams,
        sides_differ: spec.symmetry().is_none() && game.seating().sides() > 1,
        payoff: game.payoff().map(|payoff| payoff.unit),
        pieces: census.kinds.iter().map(piece).collect(),
        seed: store.seed,
        seeds,
        training: Training {
            games: last.games,
            positions: last.positions,
            generations: last.number,
            losses: generations.iter().filter_map(losses).collect(),
        },
        trend: balance::trend(game.payoff(), &rows),
        noise: balance::noise(game, measure, games),
        other_start: balance::other_start(game, &start, &rows[0], &games.of(Purpose::OtherStart)),
        balance: rows,
        set_ups: set_ups::estimate(game, &quick),
        piece_values,
        play,
        depth: balance::depth(game, &measure.sims[1..], games),
        learning_curve: balance::curve(game.payoff(), &curve),
        typical_games,
        rules: description::rules(&store.variant, game, &territory),
        parent: store.parent.as_ref().map(|it| Parent {
            folder: it.folder.clone(),
            game: it.game.clone(),
            name: it.name.clone(),
            games: it.games,
            learners: it.learners,
        }),
        provenance,
        ..Report::default()
    };
    Ok(Analysis { report: report.concluded(), needs })
}

/// The same fits for another player's games from uneven material, in the units of `own`.
pub(crate) fn fit_values<G: Encode>(
    game: &G,
    records: &[GameRecord],
    own: &PieceValues,
) -> Result<PieceValues, ReplayError> {
    let start = shown_start(game);
    let territory = Territory::new(game, game.board(&start));
    let census = Census::new(game, &territory);
    let read = |record: &GameRecord| Summary::read(game, &census, 0, record.clone());
    let games = Games(records.par_iter().map(read).collect::<Result<_, _>>()?);
    Ok(values::fit(&census, &games, own.middling.unit, Target::default()).0)
}

fn provenance(pooled: &[(&Store, Measurement)]) -> Result<Provenance, Error> {
    let (mut seconds, mut is_timed) = (0.0, false);
    for (seed, Measurement { generation, .. }) in pooled {
        seconds += generation.seconds;
        for part in seed.parts()?.iter().filter(|part| part.generation <= generation.number) {
            seconds += part.seconds;
            is_timed |= part.timed || part.planned_seconds.is_some();
        }
    }
    let (store, first) = &pooled[0];
    let only =
        first.parts.iter().map(|part| part.only).reduce(|a, b| a.filter(|_| a == b)).flatten();
    Ok(Provenance {
        version: env!("CARGO_PKG_VERSION"),
        measured_games: pooled.iter().map(|(_, it)| it.games).sum(),
        generations: pooled.iter().map(|(_, it)| it.generation.number).collect(),
        // A campaign that is all counted in games has the same report on every run.
        seconds: is_timed.then_some(seconds),
        command: store.rerun_command(first.generation.games, first.games, pooled.len(), only),
        settings: (store.settings != Settings::default()).then(|| store.settings.to_toml()),
    })
}

fn shortfall(need: Need, games: usize, pace: Option<f64>) -> Option<Shortfall> {
    let more_games = match need {
        Need::Nothing => return None,
        Need::Networks | Need::Endings => None,
        Need::Games(factor) => Some((games as f64 * (factor - 1.0)).ceil() as u64),
    };
    Some(Shortfall {
        more_games,
        more_seconds: more_games.zip(pace).map(|(games, pace)| games as f64 / pace),
        unfinished: need == Need::Endings,
    })
}

fn losses(generation: &Generation) -> Option<Losses> {
    Some(Losses {
        games: generation.games,
        value: generation.value_loss?,
        policy: generation.policy_loss?,
    })
}
