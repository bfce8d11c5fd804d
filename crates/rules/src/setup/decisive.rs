//! The pieces whose loss ends a game, and the others, which have a value.

use super::GameSpec;
use crate::definition::{Definition, Family};
use crate::document::KeyError;
use crate::{Kind, Kinds, Piece, Seat};

impl GameSpec {
    pub(super) fn read_decisive(&mut self, definition: &Definition) -> Result<(), KeyError> {
        let endings = &definition.endings;
        let mut named = Kinds::NONE;
        for (key, letters) in
            [("endings.extinction", &endings.extinction), ("endings.duel", &endings.duel)]
        {
            let kinds = match letters.as_deref().unwrap_or_default() {
                "*" => self.starting_kinds,
                letters => self.read_kinds(key, letters)?,
            };
            if let Some(kind) = (kinds - self.starting_kinds).first() {
                let cause =
                    format!("no side starts with `{}`, so none can lose it", self[kind].letter);
                return Err(KeyError::new(key, cause));
            }
            named |= kinds;
        }
        self.vital = Seat::BOTH.map(|player| {
            let held = self.starting_hand.iter().filter(|piece| piece.player() == player);
            named & (self.array.kinds(player) | held.map(|piece| piece.kind()).collect())
        });
        self.decisive = named
            | self.read_group("endings.loses_without", &endings.loses_without)?
            | self.read_group("endings.wins_without", &endings.wins_without)?;
        if let Some(rule) = &endings.attrition {
            self.counted =
                (self.read_optional_kinds("endings.attrition.pieces", &rule.pieces)?, rule.left);
            self.decisive |= self.counted.0;
        }
        // One of four players plays on without a king.
        if definition.family != Family::FourHanded {
            self.decisive |= self.kinds_where(|piece| piece.royal);
        }
        Ok(())
    }

    /// Reads letters of which some side must start with at least one, if `key` is set.
    pub(crate) fn read_group(
        &self,
        key: &str,
        letters: &Option<String>,
    ) -> Result<Kinds, KeyError> {
        let kinds = self.read_optional_kinds(key, letters)?;
        match letters.is_some() && (kinds & self.starting_kinds).is_empty() {
            true => Err(KeyError::new(key, "no side starts with any of these pieces")),
            false => Ok(kinds),
        }
    }

    /// The types of each of which `player` must keep at least one.
    #[inline]
    pub fn vital(&self, player: Seat) -> Kinds {
        self.vital[player.index() % 2]
    }

    /// How many pieces of this type a side needs, for the game to go on.
    pub fn needed(&self, kind: Kind) -> usize {
        let (counted, left) = self.counted;
        usize::from(self.decisive.contains(kind))
            + if counted.contains(kind) { left.into() } else { 0 }
    }

    /// The types that have a value: those of which one side can have more than another while the
    /// game goes on. A race has none.
    pub fn valued(&self) -> Kinds {
        let is_single = |&kind: &Kind| {
            let count = |player| self.array.find(Piece::new(player, kind)).len();
            Seat::BOTH.into_iter().all(|player| count(player) <= self.needed(kind))
        };
        let single: Kinds = self.decisive.iter().filter(is_single).collect();
        let plural = self.kinds_in_play() - single;
        if self.has_captures { plural | self.promotions.of(plural) } else { Kinds::NONE }
    }
}
