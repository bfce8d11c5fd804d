//! A match between two networks, two search budgets or two armies, or against an outside engine.

mod players;

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use dasapada_engine::Agent;
use dasapada_measure::{Estimate, Source};
use dasapada_net::Encode;
use dasapada_records::write_games;
use dasapada_report::{FORMAT, MatchResult};
use dasapada_rules::{Imbalance, Seat, with_game};
use dasapada_selfplay::{Arena, Book, Played, play_numbered};

use crate::analysis::{Summary, Unfinished, mean_score};
use crate::budget::{Budget, Clock};
use crate::error::{At, Error, Remedy};
use crate::files::NewFile;
use crate::meter::Meter;
use crate::monitor::{Monitor, Stage};
use crate::positions::Positions;
pub(crate) use players::engine_name;
pub use players::{Contestant, Opponent};

/// A match against the clock stops here, as it holds its results in memory.
const MOST_GAMES: u64 = 1_000_000;

pub struct Match<'a> {
    pub first: Contestant<'a>,
    pub second: Opponent<'a>,
    /// What the first has and the second lacks, and the other way round.
    pub imbalance: Option<&'a str>,
    pub positions: Option<&'a Positions>,
    pub budget: Budget,
    pub seed: u64,
    /// A Parquet file for the games.
    pub save: Option<&'a Path>,
}

impl Match<'_> {
    pub fn play(&self, monitor: &Monitor) -> Result<MatchResult, Error> {
        let first = self.first.store;
        if let Opponent::Network(Contestant { store: second, .. }) = self.second
            && !first.variant.definition.same_rules(&second.variant.definition)
        {
            let (ours, theirs) = (first.folder(), second.folder());
            let cause = format!("its rules differ from those of {}", ours.display());
            return Err(Error::refused(
                theirs,
                cause,
                Remedy::Compare([ours.into(), theirs.into()]),
            ));
        }
        if first.variant.rules.spec().seats.seating.sides() == 1 {
            return Err(Error::at(
                first.folder(),
                "a solitaire has nobody to play a match against",
            ));
        }
        with_game!(&first.variant.rules, game => self.play_games(game, monitor))
    }

    fn play_games<G: Encode>(&self, game: &G, monitor: &Monitor) -> Result<MatchResult, Error> {
        let (a, wrong) = (&self.first, |cause: String| Error::Argument("imbalance", cause));
        let imbalance = self
            .imbalance
            .map(|text| Imbalance::parse(game.spec(), text))
            .transpose()
            .map_err(wrong)?;
        let given = self.positions.map(|positions| positions.read(game)).transpose()?;
        if given.is_some() && imbalance.is_some() {
            return Err(wrong(
                "this changes the initial position, so it can't go with others".into(),
            ));
        }
        // A question about budgets or material is not about one network, so several answer it.
        let turns = matches!(self.second, Opponent::Network(b) if std::ptr::eq(a.store, b.store) && a.generation.or(b.generation).is_none());
        let ours = a.networks(game, turns)?;
        let theirs = self.second.ready(game, &a.store.variant.id, turns)?;
        let mut players = [ours.name.clone(), theirs.name()];
        for (player, pieces) in
            players.iter_mut().zip(imbalance.iter().flat_map(|it| it.names(game.spec())))
        {
            *player += &format!(", with {pieces} that the other lacks");
        }

        let is_abandoned = &|| monitor.is_cancelled();
        let arena = Arena { is_abandoned, ..Arena::new(game, self.seed) };
        let sides = game.seating().sides() as u64;
        let start = |side: usize, random: &mut _| match &imbalance {
            Some(imbalance) => imbalance.start(game, Seat::new(side), random).map_err(wrong),
            None => Ok(game.start(random)),
        };
        (0..sides as usize)
            .try_for_each(|side| start(side, &mut arena.opening_stream(0)).map(drop))?;
        let (meter, played) = (
            Meter::new(Stage::Playing, Clock::after(0.0), 0, self.budget.to_play(), monitor),
            AtomicU64::new(0),
        );
        let book =
            Book::new(Agent { time: None, ..ours.agent(0) }, a.store.settings.measure.book_margin);
        let failed = AtomicBool::new(false);
        let go_on = |number| {
            !failed.load(Ordering::Relaxed)
                && !monitor.is_cancelled()
                && (number == 0 || number % sides > 0 || number < meter.end().min(MOST_GAMES))
        };
        let play = |number| {
            let (opening, side) = (number / sides, (number % sides) as usize);
            let (agent, settings) = (ours.agent(opening), &a.store.settings.selfplay);
            let start = start(side, &mut arena.opening_stream(opening))?;
            let random = &mut arena.opening_stream(!opening);
            let player = |own| {
                if own == side { Ok(arena.player(agent)) } else { theirs.player(&arena, opening) }
            };
            let players: Result<Vec<_>, _> = (0..sides as usize).map(player).collect();
            let Played { record, .. } = players
                .and_then(|mut players| {
                    let Some(given) = &given else {
                        return arena.match_game_from(
                            number,
                            start,
                            &mut players,
                            settings,
                            random,
                        );
                    };
                    // Each is first played as it stands, and then from openings, so that games differ.
                    let (start, is_repeat) = (
                        given[opening as usize % given.len()].clone(),
                        opening >= given.len() as u64,
                    );
                    arena.match_game_at(
                        number,
                        (start, is_repeat.then_some(&book)),
                        &mut players,
                        settings,
                        random,
                    )
                })
                .at(theirs.place())?;
            meter.report(played.fetch_add(1, Ordering::Relaxed) + 1);
            let source = Source { seed: 0, network: agent.experience };
            let summary = Summary { source, ..Summary::new(0, &record) };
            Ok::<_, Error>((summary, self.save.map(|_| record)))
        };
        // Tried first, so that a bad path doesn't cost the match.
        self.save.map(NewFile::create).transpose()?;
        let games = play_numbered(0..u64::MAX, go_on, |number| {
            play(number).inspect_err(|_| failed.store(true, Ordering::Relaxed))
        });
        let (games, records): (Vec<_>, Vec<_>) = games.into_iter().collect::<Result<_, _>>()?;
        monitor.check()?;
        let (reached, count) = (games.len() / sides as usize, given.as_ref().map_or(0, Vec::len));
        if reached < count {
            monitor.tell(format!("the budget reached only the first {reached} of the {count} positions; all of them take {} games", count * sides as usize));
        }
        if let Some(path) = self.save {
            let records: Vec<_> = records.into_iter().flatten().collect();
            let mut file = NewFile::create(path)?;
            file.write_all(&write_games(&a.store.variant.id, &records)).at(path)?;
            file.finish()?;
        }
        Ok(self.result(game, players, &games.iter().collect::<Vec<_>>()))
    }

    fn result<G: Encode>(&self, game: &G, players: [String; 2], games: &[&Summary]) -> MatchResult {
        let sides = game.seating().sides();
        let side = |game: &Summary| game.number as usize % sides;
        let by_opening = Summary::by_opening(games, sides);
        let [score, payoff] = mean_score(game.payoff(), &by_opening);
        let finished = || games.iter().filter(|game| game.scores.is_some());
        let wins = finished().filter(|game| game.winner(sides) == Some(side(game))).count();
        let draws = finished()
            .filter(|game| game.winner(sides).is_none() && game.is_top(side(game)))
            .count();
        let total: f64 = games.iter().filter_map(|game| game.score(side(game))).sum();
        let Unfinished { capped, refused } = Unfinished::among(games);
        MatchResult {
            format: FORMAT,
            game: self.first.store.variant.id.clone(),
            players,
            seed: self.seed,
            networks: games.iter().map(|game| game.source).collect::<HashSet<_>>().len(),
            games: games.len(),
            distinct_games: games
                .iter()
                .map(|game| (game.fingerprint, side(game)))
                .collect::<HashSet<_>>()
                .len(),
            openings: by_opening.iter().filter(|(_, [least, most])| least == most).count(),
            capped,
            refused,
            wins,
            draws,
            losses: finished().count() - wins - draws,
            score,
            score_with_capped: [0, capped + refused]
                .map(|won| (total + won as f64) / games.len() as f64),
            elo: score.filter(|_| sides == 2).map(Estimate::elo),
            payoff,
            par: if game.payoff().is_some() { 0.5 } else { 1.0 / sides as f64 },
        }
    }
}
