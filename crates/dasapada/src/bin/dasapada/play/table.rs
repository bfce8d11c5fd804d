//! A game between people and a network, with every ply kept so that it can be taken back.

use std::io::{self, Write};
use std::time::Duration;

use dasapada_campaign::{Advice, Adviser, Encode, Limits};
use dasapada_report::printable;
use dasapada_rules::random::{Random, throw};
use dasapada_rules::{Actor, Line, Player, Scores};

use crate::diagram::{Look, diagram};
use crate::positions::verdict;

const OVER: &str = "The game is over. You can `undo` or `quit`.";

#[derive(Clone, Copy)]
pub struct Effort {
    pub sims: Option<u32>,
    /// It applies if there is no number of simulations.
    pub time: Duration,
}

/// `Err` is a remark, after which the game is as it was.
pub type Change = Result<(), String>;

pub struct Table<'a, G: Encode> {
    line: Line<'a, G>,
    /// Each ply, with the line before it.
    past: Vec<(Line<'a, G>, G::Move)>,
    people: Vec<Player>,
    adviser: Adviser<'a, G>,
    effort: Effort,
    random: Random,
    /// The scores, if a person has resigned.
    resigned: Option<Scores>,
}

impl<'a, G: Encode> Table<'a, G> {
    pub fn new(
        game: &'a G,
        start: G::Position,
        people: Vec<Player>,
        adviser: Adviser<'a, G>,
        effort: Effort,
        random: Random,
    ) -> Self {
        Self {
            line: Line::new(game, start),
            past: Vec::new(),
            people,
            adviser,
            effort,
            random,
            resigned: None,
        }
    }

    pub fn line(&self) -> &Line<'a, G> {
        &self.line
    }

    pub fn moves(&self) -> Vec<G::Move> {
        self.past.iter().map(|&(_, mv)| mv).collect()
    }

    /// The scores if there is a result, and the name of the ending if the game is over.
    pub fn result(&self) -> (Option<Scores>, Option<&'static str>) {
        match self.line.outcome() {
            Some(outcome) => (outcome.result().ok(), Some(outcome.ending.name())),
            None => (self.resigned, self.resigned.map(|_| "resignation")),
        }
    }

    /// The mover's side gives up its share of the result to the other sides. A solitaire ends with
    /// the men that are left. Returns who resigned, which is nobody if the game was over.
    pub fn resign(&mut self) -> Option<Player> {
        let (game, position) = (self.line.game(), self.line.position());
        let (seating, seat) = (game.seating(), game.viewer(position));
        let sides = seating.sides() as f32;
        let mut scores = game.banked(position).unwrap_or(Scores::DRAW);
        if let (1, Some(payoff)) = (seating.sides(), game.payoff()) {
            let men = game.board(position).occupied().len() as f64;
            scores.0.fill(((men - payoff.worst) / (payoff.best - payoff.worst)) as f32);
        } else {
            if game.payoff().is_none() {
                scores.0.fill(1.0 / sides);
            }
            let gain = scores[seat] / (sides - 1.0);
            for other in seating.seats() {
                let is_loser = seating.side(other) == seating.side(seat);
                scores.0[other.index()] =
                    if is_loser { 0.0 } else { (scores[other] + gain).min(1.0) };
            }
        }
        self.resigned = self.line.outcome().is_none().then_some(scores);
        self.resigned.map(|_| seat)
    }

    fn text(&self, mv: G::Move) -> String {
        self.line.game().move_text(self.line.position(), mv)
    }

    fn play(&mut self, mv: G::Move) {
        self.past.push((self.line.clone(), mv));
        self.line.play(mv);
    }

    fn is_persons_turn(&self, line: &Line<G>) -> bool {
        matches!(line.game().actor(line.position()), Actor::Player(mover) if self.people.contains(&mover))
    }

    /// `None` once the game is over.
    fn advice(&mut self) -> Option<Advice<G::Move>> {
        let (Effort { sims, time }, choices) = (self.effort, self.line.moves().len());
        let time = sims.is_none().then_some(if choices > 1 { time } else { Duration::ZERO });
        let limits =
            Limits { nodes: sims.map(u64::from), time, depth: None, mate: None, moves: None };
        (choices > 0).then(|| self.adviser.advise(&self.line, &limits, &mut |_| true))?
    }

    /// Lets the network, or the dice, make the next ply.
    pub fn delegate(&mut self, out: &mut impl Write) -> io::Result<Change> {
        let game = self.line.game();
        let who = game.kit().player_name(game.viewer(self.line.position()));
        let (verb, mv) = match (self.advice(), throw(&self.line, &mut self.random)) {
            (Some(advice), _) => ("plays", advice.pv[0]),
            (None, Some(throw)) => ("throws", throw),
            (None, None) => return Ok(Err(OVER.into())),
        };
        writeln!(out, "{}", printable(&format!("{who} {verb} {}", self.text(mv))))?;
        self.play(mv);
        Ok(Ok(()))
    }

    /// Plays on until a person is to move or the game is over, and shows the position.
    pub fn resume(&mut self, out: &mut impl Write) -> io::Result<()> {
        while !self.is_persons_turn(&self.line) && self.delegate(out)?.is_ok() {}
        let (game, position) = (self.line.game(), self.line.position());
        let (kit, board) = (game.kit(), game.board(position));
        let before = self.past.last().map_or(board, |(line, _)| game.board(line.position()));
        let look = Look {
            is_turned: kit.seats.armies() == 2 && self.people == [Player::BLACK],
            has_colour: console::colors_enabled()
                && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty()),
            marked: kit.geometry.squares_where(|at| board.get(at) != before.get(at)),
        };
        let mut notes = Vec::new();
        for seat in game.seating().seats() {
            let held = game.in_hand(position).filter(|piece| piece.player() == seat);
            let held: Vec<_> = held.map(|piece| kit[piece.kind()].letter.to_string()).collect();
            notes.extend(
                (!held.is_empty())
                    .then(|| format!("{} holds {}", kit.player_name(seat), held.join(" "))),
            );
        }
        notes.push(match self.line.outcome() {
            Some(outcome) => verdict(game, outcome),
            None => {
                let check = if game.is_check(position) { ", in check" } else { "" };
                format!("{} to move{check}", kit.player_name(game.viewer(position)))
            }
        });
        writeln!(out, "\n{}\n{}", diagram(game, board, look), printable(&notes.join("\n")))
    }

    pub fn enter(&mut self, text: &str) -> Change {
        let legal = self.line.moves();
        if legal.is_empty() {
            return Err(OVER.into());
        }
        let found = self.line.game().find_recorded(self.line.position(), &legal, text);
        self.play(found.map_err(|error| error.to_string())?);
        Ok(())
    }

    /// Goes back to the last position in which a person was to move.
    pub fn undo(&mut self) -> Change {
        let last = self.past.iter().rposition(|(line, _)| self.is_persons_turn(line));
        self.line = self
            .past
            .drain(last.ok_or("There is no move of yours to take back.")?..)
            .next()
            .expect("it was found")
            .0;
        Ok(())
    }

    /// The legal moves, or those whose text starts with a square.
    pub fn list(&self, square: Option<&str>) -> String {
        let mut texts = self.line.game().move_texts(self.line.position(), &self.line.moves());
        if texts.is_empty() {
            return OVER.into();
        }
        let is_from = |text: &String, square: &str| {
            text.to_lowercase()
                .strip_prefix(square)
                .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        texts.retain(|text| square.is_none_or(|square| is_from(text, square)));
        texts.sort();
        if texts.is_empty() { "No legal move starts there.".into() } else { texts.join(" ") }
    }

    pub fn hint(&mut self) -> String {
        let Some(Advice { pv, score, plies_left, .. }) = self.advice() else {
            return OVER.into();
        };
        let outlook = match self.line.game().payoff() {
            Some(payoff) => format!("{:.1} {}", payoff.of_mean(score.into()), payoff.unit),
            None => format!("a score of {:.0}%", 100.0 * score),
        };
        let verb = if plies_left.is_some() { "has proven" } else { "expects" };
        format!("Hint: {}. The network {verb} {outlook} for you.", self.text(pv[0]))
    }
}
