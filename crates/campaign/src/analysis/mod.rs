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
    FORMAT, Losses, Piece, Precision, Provenance, Report, Shortfall, Target, Training,
};
use dasapada_rules::random::shown_start;
use dasapada_rules::survey::Territory;
use dasapada_selfplay::Arena;
use rayon::prelude::*;

use crate::error::At;
use crate::generation::GAMES;
use crate::learner::Snapshot;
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
    /// The games that were measured with this seed's latest networks.
    fn summaries<G: Encode>(&self, game: &G, census: &Census<G>) -> Result<Vec<Summary>, Error> {
        let (latest, mut all) = (self.generations()?.last().map(|last| last.number), Vec::new());
        for part in self.parts()?.iter().filter(|part| Some(part.generation) == latest) {
            let folder = self.part_folder(part);
            let path = folder.join(GAMES);
            let read =
                |record: GameRecord| Summary::read(game, census, self.seed, record).at(&path);
            let games: Result<Vec<_>, _> =
                self.read_games(&folder)?.into_par_iter().map(read).collect();
            all.extend(games?);
        }
        Ok(all)
    }

    pub(crate) fn analyse<G: Encode>(&self, game: &G, target: Target) -> Result<Analysis, Error> {
        let ((generations, last), others) = (self.trained_generations()?, self.other_seeds()?);
        let (kit, start) = (game.kit(), shown_start(game));
        let territory = Territory::new(game, game.board(&start));
        let census = Census::new(game, &territory);
        let by_seed = self
            .with(&others)
            .map(|seed| seed.summaries(game, &census))
            .collect::<Result<Vec<_>, _>>()?;
        let (own_games, seeds) =
            (by_seed[0].len(), by_seed.iter().filter(|games| !games.is_empty()).count());
        if own_games == 0 {
            return Err(Error::at(
                &self.disk.root,
                "the latest network has not been measured; use `dasapada measure`",
            ));
        }
        let games = Games(by_seed.into_iter().flatten().collect());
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

        let seconds = self.seconds_if_timed(&others)?;
        let pace = seconds.map(|_| self.pace()).transpose()?;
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
            provenance: Provenance {
                measured_games: games.0.len() as u64,
                seconds,
                ..self.provenance([last.games, own_games as u64], seeds)
            },
            ..Report::default()
        };
        Ok(Analysis { report: report.concluded(), needs })
    }

    /// The time that the stored work took, unless it was all counted in games. Such a campaign's
    /// report is the same on every run.
    fn seconds_if_timed(&self, others: &[Self]) -> Result<Option<f64>, Error> {
        let is_timed =
            self.parts()?.iter().any(|part| part.timed || part.planned_seconds.is_some());
        is_timed.then(|| self.with(others).map(Self::seconds).sum()).transpose()
    }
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
