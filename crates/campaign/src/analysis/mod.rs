//! From measured games to the report's figures.

mod balance;
mod description;
mod material;
mod play;
mod set_ups;
mod showcase;
mod summary;
mod trace;
mod values;

use dasapada_measure::Need;
use dasapada_net::Encode;
use dasapada_records::{GameRecord, Purpose};
use dasapada_report::{
    FORMAT, Losses, Piece, Precision, Provenance, Report, Shortfall, Target, Training, Warning,
};
use dasapada_rules::random::shown_start;
use dasapada_rules::survey::Territory;
use dasapada_selfplay::Arena;
use rayon::prelude::*;

use crate::error::At;
use crate::generation::GAMES;
use crate::learner::Snapshot;
use crate::measurements::{Basis, Measurement};
use crate::{Campaign, Error, Generation};
use material::Census;
use showcase::Showcase;

pub(crate) use balance::mean_score;
pub(crate) use set_ups::matrix_squares;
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

impl Campaign {
    fn summaries<G: Encode>(
        &self,
        game: &G,
        census: &Census<G>,
        measurement: &Measurement,
    ) -> Result<Vec<Summary>, Error> {
        let mut all = Vec::new();
        for part in &measurement.parts {
            let folder = self.part_folder(part);
            let (path, records) = (folder.join(GAMES), self.read_games(&folder)?);
            if !records.iter().map(|record| record.number).eq(part.numbers()) {
                return Err(Error::at(&path, "these are other games than its part.json names"));
            }
            let read =
                |record: GameRecord| Summary::read(game, census, self.seed, record).at(&path);
            all.extend(records.into_par_iter().map(read).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(all)
    }

    pub(crate) fn analyse<G: Encode>(&self, game: &G, target: Target) -> Result<Analysis, Error> {
        let others = self.other_seeds()?;
        let all_seeds: Vec<_> = self.with(&others).collect();
        let basis = Basis::required(&all_seeds)?;
        let (last, seeds) = (basis.measurements[0].generation, basis.measurements.len());
        let mut generations = self.generations()?;
        generations.retain(|generation| generation.number <= last.number);
        let (kit, start) = (game.kit(), shown_start(game));
        let territory = Territory::new(game, game.board(&start));
        let census = Census::new(game, &territory);
        let mut games = Games(Vec::new());
        for (seed, measurement) in all_seeds.iter().zip(&basis.measurements) {
            games.0.extend(seed.summaries(game, &census, measurement)?);
        }
        let (definition, measure) = (&self.variant.definition, &self.settings.measure);
        let headline = games.at(Purpose::Balance, measure.sims[0]);
        let mut rows: Vec<_> = measure
            .sims
            .iter()
            .map(|&sims| balance::row(game, sims, &games.at(Purpose::Balance, sims)))
            .collect();
        rows.retain(|row| row.games > 0 || row.sims == measure.sims[0]);
        // Rules may allow captures that never happen, and then there is no trade to put a price on.
        let no_captures = !games.0.iter().any(|game| game.has_capture);
        let (census, traded) = match no_captures {
            true => {
                (Census { kinds: Vec::new(), paired: Vec::new(), ..census }, &Games(Vec::new()))
            }
            false => (census, &games),
        };
        let (mut piece_values, values_need) = values::fit(&census, traded, &measure.sims, target);
        piece_values.no_captures = no_captures;
        let needs = [balance::need(game, &headline, target), values_need];

        let seconds = seconds_if_timed(&all_seeds, &basis)?;
        let pace = seconds.map(|_| basis.measurements[0].pace());
        let [scores, values] = needs.map(|need| shortfall(need, games.0.len(), pace));
        let (arena, network) = (Arena::new(game, self.seed), Snapshot::load(self, game, &last)?);
        let showcase = Showcase { arena: &arena, agent: network.agent(self.settings.search) };
        let mut play = play::describe(game, &headline, &games.of(Purpose::LowNoise));
        showcase.add_proofs(&mut play, &games.of(Purpose::Balance));
        let mut curve = games.of(Purpose::Match);
        curve.retain(|game| game.source.seed == self.seed);
        let piece = |&kind| {
            let (letter, name) = (kit[kind].letter, kit[kind].name.clone());
            Piece { letter, name, guess: definition.guesses.get(&letter.to_string()).copied() }
        };
        let report = Report {
            format: FORMAT,
            game: self.variant.id.clone(),
            name: definition.name.clone(),
            precision: Precision { target, scores, values },
            inventor: definition.inventor.clone(),
            source: definition.source.clone(),
            assumptions: definition.assumptions.clone(),
            claims: definition.claims.clone(),
            players: kit.seats.players(),
            teams: definition.teams,
            sides_differ: kit.symmetry().is_none() && game.seating().sides() > 1,
            payoff: game.payoff().map(|payoff| payoff.unit),
            pieces: census.kinds.iter().map(piece).collect(),
            seed: self.seed,
            seeds,
            training: Training {
                games: last.games,
                positions: last.positions,
                generations: last.number,
                losses: generations.iter().filter_map(losses).collect(),
            },
            trend: balance::trend(game.payoff(), &rows),
            noise: balance::noise(game, measure, &games),
            other_start: balance::other_start(
                game,
                &start,
                &rows[0],
                &games.of(Purpose::OtherStart),
            ),
            balance: rows,
            set_ups: set_ups::estimate(game, &headline),
            piece_values,
            play,
            depth: balance::depth(game, &measure.sims[1..], &games),
            learning_curve: balance::curve(game.payoff(), &curve),
            typical_games: showcase.typical_games(&games.of(Purpose::Balance)),
            rules: description::rules(&self.variant, game, &territory),
            provenance: Provenance { seconds, ..self.provenance(&basis) },
            ..Report::default()
        };
        let mut report = report.concluded();
        report.warnings.extend((seeds < all_seeds.len()).then(|| Warning {
            code: "seeds-left-out",
            text: format!(
                "The figures are from {seeds} of the campaign's {} seeds. The others have not been \
                 measured after the same training, as a run was stopped before its end.",
                all_seeds.len()
            ),
        }));
        Ok(Analysis { report, needs })
    }
}

/// The time that the work behind a report took, unless it was all counted in games. Such a
/// campaign's report is the same on every run.
fn seconds_if_timed(seeds: &[&Campaign], basis: &Basis) -> Result<Option<f64>, Error> {
    let (mut seconds, mut is_timed) = (0.0, false);
    for (seed, Measurement { generation, .. }) in seeds.iter().zip(&basis.measurements) {
        seconds += generation.seconds;
        for part in seed.parts()?.iter().filter(|part| part.generation <= generation.number) {
            seconds += part.seconds;
            is_timed |= part.timed || part.planned_seconds.is_some();
        }
    }
    Ok(is_timed.then_some(seconds))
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
