//! Between a session of one family of games, and the text and numbers that all families share.

use dasapada_engine::{History, Session};
use dasapada_formats::pgn::{Entry, Recordable, Scribe, network_name};
use dasapada_net::Encode;
use dasapada_report::printable;
use dasapada_rules::random::{shown_start, stream};
use dasapada_rules::{Actor, Seat};

use super::annotation::annotated;
use super::results::{Analysis, Limit, Ply, State};
use crate::built_in::CATALOG;
use crate::diagram::{Look, diagram, game_over, verdict};
use crate::trained::Trained;
use crate::{Error, Monitor, Outcome, Replay};

/// [`crate::Session`] documents these methods.
pub(super) trait AnySession: Send {
    fn set_people(&mut self, seats: &[usize]);
    fn is_persons_turn(&self) -> bool;
    fn state(&self) -> State;
    fn play(&mut self, text: &str) -> Result<(), Error>;
    fn advance(&mut self) -> Result<Option<Ply>, Error>;
    fn hint(&mut self) -> Result<Option<Analysis>, Error>;
    fn analyse(
        &mut self,
        limit: Limit,
        go_on: &mut dyn FnMut(&Analysis) -> bool,
    ) -> Result<Option<Analysis>, Error>;
    fn undo(&mut self) -> bool;
    fn resign(&mut self) -> Option<usize>;
    fn record(&self, trained: &Trained) -> String;
    fn diagram(&self, has_colour: bool) -> String;
    fn resume(&mut self, game: &Replay) -> Result<(), Error>;
    fn annotate(
        &mut self,
        trained: &Trained,
        game: &Replay,
        monitor: &Monitor,
    ) -> Result<String, Error>;
}

pub(super) fn begin<'a, G: Encode<Encoder: 'static> + Recordable>(
    trained: &'a Trained,
    game: &'a G,
    fen: Option<&str>,
    limit: Limit,
    seed: u64,
) -> Result<Box<dyn AnySession + 'a>, Error> {
    let (mut random, limits) = (stream(seed, "play", 0), limit.to_limits());
    let start = match fen.map(str::trim) {
        None => game.start(&mut random),
        Some("start" | "startpos") => shown_start(game),
        Some(fen) => game.parse_fen(fen).map_err(Error::new)?,
    };
    let player = trained.player(game, trained.agent(limits.nodes.map(|sims| sims as u32)));
    Ok(Box::new(Session::new(History::new(game, start, &[]), player, limits, random)))
}

impl<G: Encode + Recordable> AnySession for Session<'_, G> {
    fn set_people(&mut self, seats: &[usize]) {
        self.people = seats.iter().copied().map(Seat::new).collect();
    }

    fn is_persons_turn(&self) -> bool {
        self.is_persons_turn(self.history().line().position())
    }

    fn state(&self) -> State {
        let (game, position) = (self.history().line().game(), self.history().line().position());
        State {
            fen: game.fen(position),
            mover: self.mover().index(),
            people: self.people.iter().map(|seat| seat.index()).collect(),
            moves: game.move_texts(position, &self.legal_moves()),
            played: self.history().texts(),
            outcome: self.result().map(|(ending, scores)| Outcome {
                ending,
                scores: scores.map(|scores| scores.of(game.seating()).into()),
            }),
        }
    }

    fn play(&mut self, text: &str) -> Result<(), Error> {
        Session::play(self, text).map_err(Error::new)
    }

    fn advance(&mut self) -> Result<Option<Ply>, Error> {
        let (line, seat) = (self.history().line(), self.mover().index());
        let is_throw = line.game().actor(line.position()) == Actor::Chance;
        Ok(Session::advance(self).map_err(Error::new)?.map(|text| Ply { seat, text, is_throw }))
    }

    fn hint(&mut self) -> Result<Option<Analysis>, Error> {
        Ok(Session::hint(self)
            .map_err(Error::new)?
            .map(|found| Analysis::of(self.history(), &found, 0)))
    }

    fn analyse(
        &mut self,
        limit: Limit,
        go_on: &mut dyn FnMut(&Analysis) -> bool,
    ) -> Result<Option<Analysis>, Error> {
        let found = Session::analyse(self, &limit.to_limits(), &mut |history, found| {
            go_on(&Analysis::of(history, found, 0))
        });
        Ok(found.map_err(Error::new)?.map(|found| Analysis::of(self.history(), &found, 0)))
    }

    fn undo(&mut self) -> bool {
        Session::undo(self)
    }

    fn resign(&mut self) -> Option<usize> {
        Session::resign(self).map(Seat::index)
    }

    fn record(&self, trained: &Trained) -> String {
        let (history, (ending, scores)) = (self.history(), self.result().unzip());
        let (game, scores) = (history.line().game(), scores.flatten());
        let player = |seat| {
            if self.people.contains(&seat) { "?".into() } else { network_name(trained.experience) }
        };
        let entry = Entry {
            event: trained.game.name().into(),
            round: "-".into(),
            players: game.seating().seats().map(player).collect(),
            scores: scores.as_ref().map(|scores| scores.of(game.seating())),
            ending,
            start: history.start(),
            moves: history.moves(),
        };
        Scribe::new(&trained.game.0, &CATALOG).write(game, &entry)
    }

    fn resume(&mut self, game: &Replay) -> Result<(), Error> {
        let history = game.history(self.history().line().game())?;
        self.start_from(history);
        Ok(())
    }

    fn annotate(
        &mut self,
        trained: &Trained,
        replay: &Replay,
        monitor: &Monitor,
    ) -> Result<String, Error> {
        let history = replay.history(self.history().line().game())?;
        let judged = self.review(&history, &mut || !monitor.is_cancelled()).map_err(Error::new)?;
        monitor.check()?;
        Ok(annotated(trained, &history, &replay.tags, &judged))
    }

    fn diagram(&self, has_colour: bool) -> String {
        let (line, before) = (self.history().line(), self.history().positions().last());
        let (game, position) = (line.game(), line.position());
        let (spec, board) = (game.spec(), game.board(position));
        let before = game.board(before.as_ref().unwrap_or(position));
        let look = Look {
            is_turned: spec.seats.armies() == 2 && self.people == [Seat::BLACK],
            has_colour,
            marked: spec.geometry.squares_where(|at| board.get(at) != before.get(at)),
        };
        let mut notes = String::new();
        for seat in game.seating().seats() {
            let held = game.in_hand(position).filter(|piece| piece.player() == seat);
            let held: Vec<_> = held.map(|piece| spec[piece.kind()].letter.to_string()).collect();
            if !held.is_empty() {
                notes += &format!("{} holds {}\n", spec.player_name(seat), held.join(" "));
            }
        }
        notes += &match (line.outcome(), self.result()) {
            (Some(outcome), _) => verdict(game, outcome),
            (None, Some((ending, Some(scores)))) => game_over(game, ending, scores),
            _ => {
                let check = if game.is_check(position) { ", in check" } else { "" };
                format!("{} to move{check}", spec.player_name(self.mover()))
            }
        };
        format!("{}\n{}", diagram(game, board, look), printable(&notes))
    }
}
