//! Games that end when a side is down to so many pieces. With `check`, the last of those pieces are
//! pseudo-royal instead: they may not be left attacked.

use super::{ChessGame, Move, MoveKind, Position};
use crate::definition::{self, Fate};
use crate::document::KeyError;
use crate::{
    Bitboard, Board, BoardGame, Ending, GameSpec, Kind, Kinds, Outcome, Piece, Seat, Square,
};

pub(super) struct Attrition {
    keys: definition::Attrition,
    /// Each set of types is counted by itself.
    groups: Vec<Kinds>,
    /// The types that are counted one by one.
    named: Kinds,
    /// For each group, those types together with the counted ones that they promote to.
    heirs: Vec<Kinds>,
}

impl Attrition {
    pub fn compile(spec: &GameSpec, keys: &definition::Attrition) -> Result<Self, KeyError> {
        let key = "endings.attrition.pieces";
        let named = spec.read_optional_kinds(key, &keys.pieces)?;
        let mut groups: Vec<_> = named.iter().map(Kinds::of).collect();
        groups.extend(keys.army.then(|| spec.kinds().collect::<Kinds>()));
        if groups.is_empty() {
            return Err(KeyError::new(
                key,
                "name the types that are counted, or set `army = true`",
            ));
        }
        if keys.check && (keys.result != Fate::Loses || keys.opponent > 0 || keys.reply) {
            let cause = "these pieces are mated and never taken, so `result`, `opponent` and `reply` don't apply";
            return Err(KeyError::new("endings.attrition.check", cause));
        }
        let heirs =
            groups.iter().map(|&group| group | (spec.promotions.descendants(group) & named));
        Ok(Self { keys: keys.clone(), heirs: heirs.collect(), groups, named })
    }

    /// The pieces of `player`'s of which it can't lose another.
    fn last_pieces(&self, board: &Board, player: Seat) -> Bitboard {
        let groups = self.groups.iter().map(|&group| board.find_any(player, group));
        let last = groups.filter(|squares| squares.len() <= usize::from(self.keys.left) + 1);
        last.fold(Bitboard::EMPTY, |all, squares| all | squares)
    }
}

impl ChessGame {
    /// In a game of attrition, the pieces of which `player` can't lose another.
    pub fn last_pieces(&self, board: &Board, player: Seat) -> Option<Bitboard> {
        self.attrition.as_ref().map(|rule| rule.last_pieces(board, player))
    }

    pub(super) fn pseudo_royal_rule(&self) -> Option<&Attrition> {
        self.attrition.as_ref().filter(|rule| rule.keys.check)
    }

    /// The pieces that `player` may not leave attacked, though they are not royal.
    pub(super) fn pseudo_royals(&self, board: &Board, player: Seat) -> Bitboard {
        self.pseudo_royal_rule().map_or(Bitboard::EMPTY, |rule| rule.last_pieces(board, player))
    }

    pub(super) fn is_pseudo_royal(&self, kind: Kind) -> bool {
        self.pseudo_royal_rule().is_some_and(|rule| rule.named.contains(kind))
    }

    pub(super) fn is_pseudo_royal_attacked(&self, board: &Board, player: Seat) -> bool {
        self.pseudo_royals(board, player)
            .into_iter()
            .any(|pseudo_royal| self.is_attacked(board, pseudo_royal))
    }

    /// The pseudo-royal pieces on `board`, which is the board after `mv`, given those before it.
    ///
    /// A dropped piece of a counted type is always pseudo-royal. If a promotion other than a flip
    /// gives a side a spare piece of such a type, none of that type is pseudo-royal.
    pub(super) fn pseudo_royals_after(
        &self,
        position: &Position,
        mut pseudo_royals: Bitboard,
        mv: Move,
        board: &Board,
        lands: Option<Square>,
    ) -> Bitboard {
        let (Some(rule), Some(lands)) = (self.pseudo_royal_rule(), lands) else {
            return pseudo_royals;
        };
        let kind = board.piece(lands).kind();
        let is_dropped = matches!(mv.kind, MoveKind::Drop(_));
        if pseudo_royals.contains(mv.from) || (is_dropped && rule.named.contains(kind)) {
            pseudo_royals = pseudo_royals.without(mv.from).with(lands);
        }
        if mv.promotion.is_some() && rule.named.contains(kind) && !self.is_flip(position, mv) {
            let others = position.board.find(Piece::new(position.mover, kind));
            let is_spare = others.len() > usize::from(rule.keys.left);
            pseudo_royals =
                if is_spare { pseudo_royals & !others } else { pseudo_royals.with(lands) };
        }
        pseudo_royals
    }

    /// Whether `mv` promotes a pseudo-royal piece to a type that is not counted.
    pub(super) fn gives_up_pseudo_royal(&self, position: &Position, mv: Move) -> bool {
        let Some((rule, becomes)) = self.pseudo_royal_rule().zip(mv.promotion) else {
            return false;
        };
        let piece = position.board.piece(mv.from);
        rule.named.contains(piece.kind())
            && !rule.named.contains(becomes)
            && position.board.find(piece).len() <= usize::from(rule.keys.left) + 1
    }

    /// Check doesn't protect a pseudo-royal piece from en passant, nor one that was already attacked when
    /// another's promotion or a set-up position made it the last. A side that loses it so has lost.
    pub(super) fn pseudo_royal_lost(&self, position: &Position) -> Option<Outcome> {
        let (rule, side) = (self.pseudo_royal_rule()?, position.mover);
        let is_down = |&group: &Kinds| {
            let count = |board: &Board| board.find_any(side, group).len();
            count(&position.board) <= rule.keys.left.into()
                && count(self.spec.array()) > rule.keys.left.into()
        };
        let is_lost = rule.heirs.iter().any(is_down);
        is_lost.then(|| Outcome::win(side.opponent(), Ending::Extinction))
    }

    /// The result if a side is down to its count. The side that has just moved is judged first.
    pub(super) fn worn_out(&self, position: &Position) -> Option<Outcome> {
        let Attrition { keys, groups, .. } =
            self.attrition.as_ref().filter(|rule| !rule.keys.check)?;
        let count = |side: Seat, group: Kinds| {
            let is_counted = |piece: &Piece| piece.player() == side && group.contains(piece.kind());
            position.board.find_any(side, group).len()
                + self.in_hand(position).filter(is_counted).count()
        };
        [position.mover.opponent(), position.mover].into_iter().find_map(|side| {
            let needed =
                usize::from(keys.opponent) + usize::from(keys.reply && side == position.mover);
            let is_down = |&&group: &&Kinds| {
                count(side, group) <= keys.left.into() && count(side.opponent(), group) >= needed
            };
            let ending = match groups.iter().find(is_down)?.len() {
                1 => Ending::Extinction,
                _ if keys.left == 0 => Ending::NoPieces,
                _ => Ending::FewPieces,
            };
            Some(keys.result.of(side, ending))
        })
    }
}
