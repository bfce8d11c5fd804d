//! The results of four-handed games: by the royal pieces left, or by stakes.

use super::{FourHandedGame, Position, SEATS};
use crate::definition::{Definition, Endings};
use crate::document::KeyError;
use crate::families::start::key_of;
use crate::{
    Board, BoardGame, Ending, Game, GameSpec, Kind, Outcome, Payoff, Scores, Seat, Square,
};

/// The others at the table.
const RIVALS: u16 = SEATS as u16 - 1;

pub(super) struct Stakes {
    /// By type.
    values: Vec<u16>,
    /// By type: the most that it, or anything that it may become, pays.
    dearest: Vec<u16>,
    /// What a sweep pays beyond the stakes of its three royal pieces.
    bonus: u16,
    /// Its ends are the most that one player could win, and as much lost.
    pub payoff: Payoff,
}

/// The most that the others' pieces on `board` could pay to `seat`.
fn spoils(dearest: &[u16], board: &Board, seat: Seat) -> u16 {
    let others = board.iter().filter(|(_, piece)| piece.player() != seat);
    others.map(|(_, piece)| dearest[piece.kind().index()]).sum()
}

impl Stakes {
    pub fn compile(spec: &GameSpec, definition: &Definition) -> Result<Option<Self>, KeyError> {
        let royals = spec.kinds_where(|piece| piece.royal);
        if spec.seats.seating.seats().any(|seat| (spec.array().kinds(seat) & royals).is_empty()) {
            let key = key_of(definition, Seat::WHITE);
            return Err(KeyError::new(key, "each of the four players needs a royal piece"));
        }
        let Some(keys) = &definition.stakes else {
            return Ok(None);
        };
        if definition.teams || definition.endings.next_royal_only {
            return Err(KeyError::new(
                "stakes",
                "this can't be combined with `teams` or `next_royal_only`",
            ));
        }
        let mut values = vec![0; spec.types().len()];
        for (letter, &value) in &keys.pieces {
            let kind = letter.parse().map_err(|_| "a piece's key is one letter".into());
            let kind = kind.and_then(|letter| spec.kind_of(letter));
            values[kind
                .map_err(|cause| KeyError::new(format!("stakes.pieces.{letter}"), cause))?
                .index()] = value.into();
        }
        let is_unpriced = |&kind: &Kind| !keys.pieces.contains_key(&spec[kind].letter.to_string());
        if let Some(kind) = spec.kinds_in_play().iter().find(is_unpriced) {
            let cause = format!("`{}` has no stake: give it one, or 0", spec[kind].letter);
            return Err(KeyError::new("stakes.pieces", cause));
        }
        let mut royal_stakes =
            (royals & spec.starting_kinds()).iter().map(|kind| values[kind.index()]);
        let royal = royal_stakes.next().unwrap_or(0);
        let bonus = match keys.sweep.map(|sweep| u16::from(sweep).checked_sub(RIVALS * royal)) {
            None => 0,
            Some(Some(bonus)) if royal_stakes.all(|other| other == royal) => bonus,
            Some(_) => {
                let cause =
                    "this needs one stake for all royal pieces, and pays three times that or more";
                return Err(KeyError::new("stakes.sweep", cause));
            }
        };
        let dearest = |kind: Kind| {
            let forms =
                spec.promotions.descendants([kind].into_iter().collect()).iter().chain([kind]);
            forms.map(|form| values[form.index()]).max().unwrap_or(0)
        };
        let dearest: Vec<_> = spec.kinds().map(dearest).collect();
        let most =
            spec.seats.seating.seats().map(|seat| spoils(&dearest, spec.array(), seat)).max();
        let most = f64::from(bonus + most.unwrap_or(0));
        if most == 0.0 {
            return Err(KeyError::new("stakes.pieces", "some piece must pay something"));
        }
        Ok(Some(Self {
            values,
            dearest,
            bonus,
            payoff: Payoff { unit: "stakes", worst: -most, best: most },
        }))
    }

    /// Pays the mover for `victim`. Its piece has left `from`, but `royals` doesn't yet say so.
    pub fn pay(&self, spec: &GameSpec, position: &mut Position, victim: Kind, from: Square) {
        let (seat, mut stake) = (position.mover.index(), self.values[victim.index()]);
        if spec[victim].royal {
            position.trophies[seat] += 1;
            let has_royal =
                position.royals.intersects(position.board.owned(position.mover).with(from));
            stake += if has_royal && position.trophies[seat] == RIVALS { self.bonus } else { 0 };
        }
        position.won[seat] = position.won[seat].saturating_add(stake);
    }

    /// Refuses a position from which a score could leave the range from 0 to 1.
    pub fn check(&self, position: &Position) -> Result<(), String> {
        let most = |seat: usize| {
            let bonus = if position.trophies[seat] < RIVALS { self.bonus } else { 0 };
            let left = bonus + spoils(&self.dearest, &position.board, Seat::new(seat));
            f64::from(position.won[seat]) + f64::from(left)
        };
        match (0..SEATS).all(|seat| most(seat) <= self.payoff.best) {
            true => Ok(()),
            false => Err(format!(
                "a player could win more than the {} that the game holds",
                self.payoff.best
            )),
        }
    }

    /// Each player's stakes, less the mean of the others'.
    #[inline]
    pub fn scores(&self, won: [u16; SEATS]) -> Scores {
        let won = won.map(f64::from);
        let total: f64 = won.iter().sum();
        Scores(
            won.map(|own| {
                self.payoff.score(own - (total - own) / f64::from(RIVALS)).clamp(0.0, 1.0)
            }),
        )
    }
}

impl FourHandedGame {
    pub fn endings(&self) -> &Endings {
        &self.endings
    }

    /// The result, if the royal pieces have ended the game.
    #[inline]
    pub(super) fn decided(&self, position: &Position) -> Option<Outcome> {
        let (seating, ending) = (self.seating(), Ending::RoyalCapture);
        if self.stakes.is_some() {
            let is_over = position.royals.is_empty() || position.trophies.contains(&RIVALS);
            return is_over
                .then(|| self.banked(position))
                .flatten()
                .map(|scores| Outcome { scores, ending });
        }
        let side = |royal| seating.side(position.board.piece(royal).player());
        let Some(winner) = position.royals.first().map(side) else {
            return Some(self.undecided(position, ending));
        };
        position.royals.into_iter().all(|royal| side(royal) == winner).then(|| {
            let wins = |seat| (seating.side(Seat::new(seat)) == winner).into();
            Outcome { scores: Scores(std::array::from_fn(wins)), ending }
        })
    }

    /// The result of a game that stops with no winner: the stakes stand, or the sides share the point.
    fn undecided(&self, position: &Position, ending: Ending) -> Outcome {
        let shared = Scores([1.0 / self.seating().sides() as f32; SEATS]);
        Outcome { scores: self.banked(position).unwrap_or(shared), ending }
    }

    pub(super) fn judge(&self, position: &Position, history: &[u64]) -> Option<Outcome> {
        self.decided(position).or_else(|| {
            let key = position.dice.is_empty().then(|| self.key(position))?;
            let draw = self.endings.standstill(&self.spec, position.clock, key, history)?;
            Some(self.undecided(position, draw.ending))
        })
    }
}
