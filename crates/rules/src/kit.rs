//! What every family is played with: a board, piece types with their moves, and an array.

use std::ops::Index;

use crate::array::read_array;
use crate::definition::{Definition, Family};
use crate::document::KeyError;
use crate::movement::Tables;
use crate::{Bitboard, Board, Geometry, Kind, Piece, PieceType, Player, Square, Symmetry, fen};

const PLAYERS: [Player; 2] = [Player::WHITE, Player::BLACK];

/// The compiled board and pieces of a game. Indexing by [`Kind`] gives a [`PieceType`].
pub struct Kit {
    pub geometry: Geometry,
    pub tables: Tables,
    types: Vec<PieceType>,
    array: Board,
    promotions: Vec<Kind>,
    promotion_zones: [Bitboard; 2],
    symmetry: Option<Symmetry>,
    pawns_only_advance: bool,
}

impl Kit {
    pub(crate) fn compile(definition: &Definition) -> Result<Self, KeyError> {
        let geometry: Geometry =
            definition.board.parse().map_err(|cause| KeyError::new("board", cause))?;
        let types = definition.pieces.iter().map(|(key, piece)| PieceType::compile(key, piece));
        let types = types.collect::<Result<Vec<_>, _>>()?;
        let array = read_array(definition, geometry, &types)?;
        let mut tables = Tables::new(types.len());
        for (kind, piece_type) in types.iter().enumerate() {
            for piece in PLAYERS.map(|player| Piece::new(player, Kind::new(kind))) {
                let ranks: Vec<_> =
                    array.find(piece).into_iter().map(|square| geometry.rank(square)).collect();
                let home =
                    geometry.squares().filter(|&square| ranks.contains(&geometry.rank(square)));
                tables.add(geometry, piece, &piece_type.paths, home.collect());
            }
        }
        // Castling names files, and Black's left is White's right, so each rules out one symmetry.
        let candidates = [
            (
                Symmetry::Mirror,
                types.iter().all(PieceType::is_even_handed) && definition.family == Family::Chess,
            ),
            (Symmetry::HalfTurn, definition.castling.is_none()),
        ];
        let symmetry = candidates.into_iter().find_map(|(symmetry, possible)| {
            (possible && array.swapped(geometry, symmetry) == array).then_some(symmetry)
        });
        let promotion_zones = [Bitboard::EMPTY; 2];
        let pawns_only_advance = types
            .iter()
            .filter(|piece| piece.pawn)
            .flat_map(PieceType::steps)
            .all(|step| !step.quiet || step.offset.1 > 0);
        let mut kit = Self {
            geometry,
            tables,
            types,
            array,
            promotions: Vec::new(),
            promotion_zones,
            symmetry,
            pawns_only_advance,
        };
        kit.compile_promotion(definition)?;
        Ok(kit)
    }

    fn compile_promotion(&mut self, definition: &Definition) -> Result<(), KeyError> {
        let Some(promotion) = &definition.promotion else {
            return Ok(());
        };
        let geometry = self.geometry;
        let rank = promotion.rank.map_or(geometry.ranks(), usize::from);
        if !(2..=geometry.ranks()).contains(&rank) {
            return Err(KeyError::new(
                "promotion.rank",
                format!("expected a rank from 2 to {}", geometry.ranks()),
            ));
        }
        self.promotion_zones = PLAYERS.map(|player| {
            geometry
                .squares()
                .filter(|&square| geometry.relative_rank(player, square) + 1 >= rank)
                .collect()
        });
        let ordinary = |kind: Kind| !self[kind].royal && !self[kind].pawn;
        let kinds = match &promotion.to {
            Some(letters) => self.read_kinds("promotion.to", letters)?,
            None => self.kinds().filter(|&kind| ordinary(kind) && self.starts_with(kind)).collect(),
        };
        if let Some(&kind) = kinds.iter().find(|&&kind| !ordinary(kind)) {
            let cause =
                format!("a pawn can't become `{}`, which is royal or a pawn", self[kind].letter);
            return Err(KeyError::new("promotion.to", cause));
        }
        if kinds.is_empty() && self.kinds().any(|kind| self[kind].pawn && self.starts_with(kind)) {
            let cause = "pawns have nothing to become: name pieces in `promotion.to`, or set `promotion = false`";
            return Err(KeyError::new("promotion", cause));
        }
        self.promotions = kinds;
        Ok(())
    }

    /// Reads a set of piece letters, such as `QRBN`, which is the value of `key`.
    pub(crate) fn read_kinds(&self, key: &str, letters: &str) -> Result<Vec<Kind>, KeyError> {
        let letters = letters.chars().filter(|&c| !c.is_whitespace() && c != ',');
        let kinds =
            letters.map(|letter| fen::kind_of(&self.types, letter)).collect::<Result<Vec<_>, _>>();
        let mut kinds = kinds.map_err(|cause| KeyError::new(key, cause))?;
        kinds.sort_unstable();
        kinds.dedup();
        Ok(kinds)
    }

    pub fn types(&self) -> &[PieceType] {
        &self.types
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.types.len()).map(Kind::new)
    }

    /// The pieces at the start of a game.
    pub fn array(&self) -> &Board {
        &self.array
    }

    pub fn starts_with(&self, kind: Kind) -> bool {
        self.array.iter().any(|(_, piece)| piece.kind() == kind)
    }

    /// The types that can appear in a game. A definition may inherit others.
    pub fn kinds_in_play(&self) -> impl Iterator<Item = Kind> {
        self.kinds().filter(|&kind| self.starts_with(kind) || self.promotions.contains(&kind))
    }

    /// What a pawn may become.
    pub fn promotions(&self) -> &[Kind] {
        &self.promotions
    }

    /// Where `player`'s pawns promote.
    #[inline]
    pub fn promotion_zone(&self, player: Player) -> Bitboard {
        self.promotion_zones[player.index()]
    }

    /// How the board turns when the sides are swapped, if that leaves the game unchanged.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// If so, no position from before a pawn move can come again.
    #[inline]
    pub(crate) fn pawns_only_advance(&self) -> bool {
        self.pawns_only_advance
    }

    pub fn player_name(&self, player: Player) -> &'static str {
        if player == Player::WHITE { "White" } else { "Black" }
    }

    /// A piece in words, for errors: "White's knight on g1".
    pub(crate) fn describe(&self, piece: Piece, square: Square) -> String {
        let owner = self.player_name(piece.player());
        format!("{owner}'s {} on {}", self[piece.kind()].name, self.geometry.name(square))
    }

    /// Refuses a pawn on a square where it would have promoted.
    pub(crate) fn check_pawns(&self, board: &Board) -> Result<(), String> {
        let overdue = |&(square, piece): &(Square, Piece)| {
            self[piece.kind()].pawn && self.promotion_zone(piece.player()).contains(square)
        };
        match board.iter().find(overdue) {
            Some((square, piece)) => {
                Err(format!("{} would have promoted", self.describe(piece, square)))
            }
            None => Ok(()),
        }
    }

    /// Why `mover` can't play anything from `from`, if the square itself is the reason.
    pub(crate) fn wrong_origin(
        &self,
        board: &Board,
        mover: Player,
        from: Square,
    ) -> Option<String> {
        match board.get(from) {
            None => Some(format!("there is no piece on {}", self.geometry.name(from))),
            Some(piece) if piece.player() != mover => Some(format!(
                "that is {}, and {} is to move",
                self.describe(piece, from),
                self.player_name(mover)
            )),
            Some(_) => None,
        }
    }
}

impl Index<Kind> for Kit {
    type Output = PieceType;
    #[inline]
    fn index(&self, kind: Kind) -> &PieceType {
        &self.types[kind.index()]
    }
}
