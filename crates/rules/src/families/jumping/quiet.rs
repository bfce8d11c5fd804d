//! Moves that take nothing: steps, slides and chains of hops.

use super::JumpingGame;
use crate::definition::{Definition, Hops, Hurdles, Slide};
use crate::document::KeyError;
use crate::movement::{Mode, Path};
use crate::{Bitboard, Board, BySquare, GameSpec, Piece, Square};

/// What a game has beyond moves that may stop anywhere.
pub(super) struct Quiet {
    /// By type.
    rules: Vec<(Slide, Option<Hops>)>,
    /// By piece.
    ways: Vec<BySquare<Ways>>,
}

#[derive(Default)]
struct Ways {
    rays: Vec<Vec<Square>>,
    /// The square hopped, and the one behind it.
    hops: Vec<(Square, Square)>,
}

impl Quiet {
    pub fn compile(spec: &GameSpec, definition: &Definition) -> Result<Option<Self>, KeyError> {
        let mut rules = Vec::new();
        for (kind, (letter, piece)) in spec.kinds().zip(&definition.pieces) {
            let is_ray =
                |path: &Path| path.screens == 0 && path.steps.iter().all(|step| step.quiet);
            let paths = &spec[kind].paths;
            if piece.slide != Slide::Free && (paths.is_empty() || !paths.iter().all(is_ray)) {
                let cause = "this needs plain riders in `moves`, such as \"fB\"";
                return Err(KeyError::new(format!("pieces.{letter}.slide"), cause));
            }
            if piece.hops.as_ref().is_some_and(|hops| hops.most == Some(0)) {
                return Err(KeyError::new(
                    format!("pieces.{letter}.hops.most"),
                    "expected 1 or more",
                ));
            }
            rules.push((piece.slide, piece.hops.clone()));
        }
        if rules.iter().all(|rule| *rule == (Slide::Free, None)) {
            return Ok(None);
        }
        let ways = spec.by_piece_and_square(|piece, from| {
            let facing = spec.seats.facing(piece.player());
            let at = |offset| spec.geometry.offset(from, facing.on_board(offset));
            let ray = |path: &Path| path.steps.iter().map_while(|step| at(step.offset)).collect();
            let hop = |&(x, y): &(i32, i32)| at((x, y)).zip(at((2 * x, 2 * y)));
            let piece = &spec[piece.kind()];
            Ways {
                rays: piece.paths.iter().map(ray).collect(),
                hops: piece.hops.iter().filter_map(hop).collect(),
            }
        });
        Ok(Some(Self { rules, ways }))
    }

    /// Where one hop could end, on any board.
    pub fn hop_landings(&self, piece: Piece, from: Square) -> Bitboard {
        self.ways[piece.index()][from].hops.iter().map(|&(_, to)| to).collect()
    }

    /// `free` is where the piece's `moves` reach.
    fn targets(&self, board: &Board, from: Square, free: Bitboard) -> Bitboard {
        let piece = board.piece(from);
        let (slide, hops) = &self.rules[piece.kind().index()];
        let mut targets = free;
        if *slide != Slide::Free {
            targets = Bitboard::EMPTY;
            for ray in &self.ways[piece.index()][from].rays {
                let open = ray.iter().take_while(|&&square| free.contains(square)).count();
                let barred =
                    if *slide == Slide::Long { usize::from(open > 1) } else { open.max(1) - 1 };
                targets |= ray[barred..open].iter().copied().collect();
            }
        }
        hops.as_ref().map_or(targets, |hops| targets | self.hopped(board, from, hops))
    }

    fn hopped(&self, board: &Board, from: Square, hops: &Hops) -> Bitboard {
        let (piece, others) = (board.piece(from), board.occupied().without(from));
        let hurdles = match hops.over {
            Hurdles::Any => others,
            Hurdles::Friends => others & board.owned(piece.player()),
            Hurdles::Enemies => others & !board.owned(piece.player()),
        };
        let (mut reached, mut front) = (Bitboard::of(from), Bitboard::of(from));
        for _ in 0..hops.most.unwrap_or(u8::MAX) {
            let ways = front.into_iter().flat_map(|at| &self.ways[piece.index()][at].hops);
            front = ways.filter(|way| hurdles.contains(way.0)).map(|way| way.1).collect();
            front &= !others & !reached;
            if front.is_empty() {
                break;
            }
            reached |= front;
        }
        reached.without(from)
    }
}

impl JumpingGame {
    /// Whether [`Self::steps`] has any square.
    #[inline]
    pub fn can_step(&self, board: &Board, from: Square) -> bool {
        let reach = self.spec.tables.reach(board.piece(from), from, Mode::Quiet, board.occupied());
        !(reach & !board.occupied()).is_empty()
            || self
                .quiet
                .as_ref()
                .is_some_and(|quiet| !quiet.targets(board, from, Bitboard::EMPTY).is_empty())
    }
    /// Where the piece on `from` could go if there were no capture to make.
    #[inline]
    pub fn steps(&self, board: &Board, from: Square) -> Bitboard {
        let reach = self.spec.tables.reach(board.piece(from), from, Mode::Quiet, board.occupied());
        let free = reach & !board.occupied();
        self.quiet.as_ref().map_or(free, |quiet| quiet.targets(board, from, free))
    }
}
