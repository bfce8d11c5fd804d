//! Games in which pieces jump each other: draughts, races and solitaires.
//!
//! Between two sides, capturing is compulsory, and no piece is jumped twice. Unless the `captures`
//! keys say otherwise, the chain that takes the most pieces must be chosen, taken pieces stay on the
//! board until the move ends, and a pawn promotes only where its move ends. In a solitaire a move is
//! one jump, by and over either colour.

mod captures;
mod countdown;
mod course;
mod endings;
mod fen;
mod goal;
mod lanes;
mod men;
mod move_text;
mod numbering;
mod pdn_fen;
mod position;
mod priority;
mod quiet;
mod runs;
mod searchable;
mod threats;

pub use goal::Goal;
use lanes::Jumps;
use men::Men;
use numbering::Numbering;
pub use position::{Move, Position};
use quiet::Quiet;
pub use threats::Threats;

use crate::board::mix;
use crate::definition::{Captures, Definition, Endings, Notation, Priority};
use crate::document::KeyError;
use crate::families::start::initial_position;
use crate::movement::Pass;
use crate::random::Random;
use crate::{
    Actor, Bitboard, Board, BoardGame, FenError, Game, GameSpec, Kinds, MoveError, Outcome, Payoff,
    Piece, PieceType, Scores, Seat, Seating, Square, WIDE, specialised,
};

/// A compiled game of the jumping family, or a solitaire.
pub struct JumpingGame {
    spec: GameSpec,
    start: Position,
    jumps: Jumps,
    /// Whether any piece takes by jumping.
    has_jumps: bool,
    capture_keys: Captures,
    /// Whether those keys come to their defaults, for which there is a quicker search.
    has_usual_captures: bool,
    men: Men,
    run_limits: Vec<Option<u8>>,
    quiet: Option<Quiet>,
    /// `None` where every square is in play, and squares go by their coordinates.
    numbering: Option<Numbering>,
    notation: Notation,
    endings: Endings,
    /// The most pieces with which a countdown can run.
    most_counted: u16,
    long_diagonals: [Bitboard; 4],
    /// The types whose lasting moves are progress, in place of all moves of pawns.
    progress: Option<Kinds>,
    groups: Vec<endings::Group>,
    goal: Option<Goal>,
    distances: [Vec<u8>; 2],
}

/// Refuses moves and promotions that this family can't play.
fn check_pieces(spec: &GameSpec, definition: &Definition) -> Result<(), KeyError> {
    let leaves = |(x, y): (i32, i32)| definition.dark_squares_only && (x + y) % 2 != 0;
    let off_dark = "this would take the piece off the dark squares";
    for (kind, (letter, written)) in spec.kinds().zip(&definition.pieces) {
        let piece = &spec[kind];
        let faults = [
            (
                written.moves.as_ref().is_some_and(|moves| moves.contains(['c', 'e']))
                    || piece.steps().any(|step| step.pass == Pass::Victim),
                "moves",
                "in a jumping game captures go in `jumps`, so `c` and `e` have no meaning here",
            ),
            (piece.steps().any(|step| step.quiet && leaves(step.offset)), "moves", off_dark),
            (piece.jumps.iter().any(|leg| leaves(leg.leap)), "jumps", off_dark),
            (piece.hops.iter().copied().any(leaves), "hops.leaps", off_dark),
        ];
        if let Some((_, key, cause)) = faults.into_iter().find(|fault| fault.0) {
            return Err(KeyError::new(format!("pieces.{letter}.{key}"), cause));
        }
    }
    let mut covered = Kinds::NONE;
    for ((key, _), rule) in definition.promotion_tables().zip(spec.promotions.rules()) {
        if rule.to.len() > 1 {
            let cause = "in a jumping game a pawn becomes one type of piece: name it";
            return Err(KeyError::new(format!("{key}.to"), cause));
        }
        if let Some(kind) = (covered & rule.pieces).first() {
            let cause = format!(
                "`{}` promotes by another table too: give each its `pieces`",
                spec[kind].letter
            );
            return Err(KeyError::new(key, cause));
        }
        covered |= rule.pieces;
    }
    Ok(())
}

impl JumpingGame {
    pub(crate) fn compile(definition: &Definition) -> Result<Self, KeyError> {
        #[rustfmt::skip]
        let Definition {
            ref captures, notation, ref endings, ref goal,
            // `GameSpec` and the parts of this family read these, or the family has no such key.
            extends: _, name: _, inventor: _, source: _, assumptions: _, claims: _, family: _,
            players: _, teams: _, board: _, walls: _, parts: _, betza: _, array: _, black_array: _,
            start: _, shuffle: _, double_move: _, dice: _, drops: _, en_passant: _, passing: _,
            castling: _, restrictions: _, promotion: _, promotions: _, stakes: _, pieces: _,
            guesses: _, wraps: _, pass: _, gating: _, explosions: _, custodian: _, walling: _,
            flips: _, connect: _, placing: _, dark_squares_only: _, light_corner: _,
        } = *definition;
        let spec = GameSpec::compile(definition)?;
        check_pieces(&spec, definition)?;
        priority::check(&spec, definition)?;
        let Captures { promote_at_once, remove_at_once, no_turning_back, priority: _ } = *captures;
        let progress = endings.progress.as_ref();
        let progress = progress.map(|letters| spec.read_kinds("endings.progress", letters));
        let mut endings = endings.clone();
        endings.countdowns.sort_by_key(|countdown| countdown.pieces);
        let goal = goal.as_ref().map(|keys| Goal::compile(&spec, keys)).transpose()?;
        let mut game = Self {
            start: Position::EMPTY,
            jumps: Jumps::compile(&spec, definition)?,
            has_jumps: spec.types().iter().any(|piece| !piece.jumps.is_empty()),
            capture_keys: captures.clone(),
            has_usual_captures: captures.priorities() == [Priority::MostPieces]
                && !(promote_at_once || remove_at_once || no_turning_back),
            men: Men::default(),
            run_limits: runs::limits(definition)?,
            quiet: Quiet::compile(&spec, definition)?,
            numbering: Numbering::compile(spec.geometry, definition)?,
            notation,
            most_counted: countdown::most_pieces(&endings.countdowns)?,
            long_diagonals: countdown::long_diagonals(spec.geometry),
            progress: progress.transpose()?,
            groups: endings::groups(&spec, &endings)?,
            distances: goal::distances(&spec, goal.as_ref()),
            goal,
            endings,
            spec,
        };
        if game.quiet.is_none() && game.jumps.takes_anything() {
            let suits = |piece: &PieceType| piece.pawn || game.is_solitaire();
            let unlimited = game.spec.kinds().filter(|&kind| game.run_limit(kind).is_none());
            game.men = Men::derive(&game.spec, game.spec.kinds_where(suits) & unlimited.collect());
        }
        game.start =
            initial_position(&game, definition, |board| game.position(board, game.start.mover))?;
        Ok(game)
    }

    #[inline]
    pub fn is_solitaire(&self) -> bool {
        self.spec.seats.seating.players() == 1
    }

    /// Whether advancing pieces matters more than usual, so that a network needs inputs for it.
    pub fn is_race(&self) -> bool {
        #[rustfmt::skip]
        let Self {
            ref quiet, ref goal,
            // A network sees these through `run` and `countdown`.
            run_limits: _, most_counted: _, long_diagonals: _,
            // These need no inputs of their own.
            has_jumps: _, capture_keys: _, has_usual_captures: _, notation: _, progress: _,
            spec: _, start: _, jumps: _, men: _, numbering: _, endings: _, groups: _, distances: _,
        } = *self;
        goal.is_some() || quiet.is_some()
    }

    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_ref()
    }

    /// The steps along ranks and files that a piece of `player`'s on `square` has still to go.
    #[inline]
    pub fn distance(&self, player: Seat, square: Square) -> usize {
        self.distances[player.index() % 2][square.index()].into()
    }

    /// Whether the game goes on with a move that takes nothing. If it goes on with a capture, those
    /// are appended to `moves`.
    #[inline(always)]
    fn must_step<const WORDS: usize>(&self, position: &Position, moves: &mut Vec<Move>) -> bool {
        self.decided::<WORDS>(position).is_none()
            && self.captures::<WORDS>(position, Some(moves)) == Ok(false)
    }

    /// The mover's pieces whose steps are found one by one.
    #[inline(always)]
    fn walkers(&self, position: &Position) -> Bitboard {
        self.unspent(position, position.mover) & !position.men
    }

    #[inline(always)]
    fn list_moves<const WORDS: usize>(&self, position: &Position, moves: &mut Vec<Move>) {
        let (board, first) = (&position.board, moves.len());
        if self.is_solitaire() {
            let all = board.manned();
            self.jumps.between::<WORDS>(
                board,
                all & (self.men.posts::<WORDS>(position, all) | !position.men),
                all,
                #[inline(always)]
                |from, jump| {
                    for to in jump.landings.squares::<WORDS>() {
                        moves.push(Move::new(from, to, jump.victim));
                    }
                },
            );
        } else if self.must_step::<WORDS>(position, moves) {
            self.men.list_steps::<WORDS>(position, moves);
            for from in self.walkers(position).squares::<WORDS>() {
                for to in self.steps::<WORDS>(board, from).squares::<WORDS>() {
                    moves.push(Move::quiet(from, to));
                }
            }
            if moves.len() == first && self.may_pass(position) {
                moves.push(Move::PASS);
            }
        }
    }

    #[inline(always)]
    fn count<const WORDS: usize>(&self, position: &Position, scratch: &mut Vec<Move>) -> usize {
        if !self.must_step::<WORDS>(position, scratch) {
            return scratch.len();
        }
        let mut count = 0;
        for (targets, _) in self.men.steps::<WORDS>(position) {
            count += targets.len();
        }
        for from in self.walkers(position).squares::<WORDS>() {
            count += self.steps::<WORDS>(&position.board, from).len();
        }
        if count == 0 { self.may_pass(position).into() } else { count }
    }

    /// The pieces that `player` moves.
    #[inline(always)]
    fn army(&self, board: &Board, player: Seat) -> Bitboard {
        if self.is_solitaire() { board.manned() } else { board.owned(player) }
    }
}

impl Game for JumpingGame {
    type Position = Position;
    type Move = Move;

    fn seating(&self) -> Seating {
        self.spec.seats.seating
    }

    fn start(&self, _: &mut Random) -> Position {
        self.start.clone()
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        Actor::Player(position.mover)
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        specialised!(self.spec.geometry, WORDS => self.list_moves::<WORDS>(position, moves));
    }

    #[inline]
    fn count_moves(&self, position: &Position, scratch: &mut Vec<Move>) -> usize {
        if self.is_solitaire() {
            self.moves(position, scratch);
            return scratch.len();
        }
        specialised!(self.spec.geometry, WORDS => self.count::<WORDS>(position, scratch))
    }

    fn advance(&self, position: &mut Position, mv: Move) {
        // One word would save next to nothing over two here.
        match self.spec.geometry.words() {
            ..=2 => self.apply::<2>(position, mv),
            _ => self.apply::<WIDE>(position, mv),
        }
    }

    #[inline(always)]
    fn play_into(&self, position: &Position, mv: Move, next: &mut Position) {
        if self.spec.geometry.words() <= 2 {
            next.copy_from::<2>(position);
            self.apply::<2>(next, mv);
        } else {
            next.clone_from(position);
            self.advance(next, mv);
        }
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        position.board.key()
            ^ mix(1 << 32 | position.mover.index() as u64)
            ^ runs::key(position.runs)
    }

    fn outcome(&self, position: &Position, history: &[u64]) -> Option<Outcome> {
        self.judge(position, history)
    }
}

impl BoardGame for JumpingGame {
    #[inline]
    fn spec(&self) -> &GameSpec {
        &self.spec
    }

    fn board<'a>(&self, position: &'a Position) -> &'a Board {
        &position.board
    }

    #[inline]
    fn payoff(&self) -> Option<Payoff> {
        self.is_solitaire().then(|| self.men_left())
    }

    fn captures_from(&self, piece: Piece, from: Square) -> Vec<(Square, Square)> {
        let mut captures = Vec::new();
        let holes = self.spec.array().blocked();
        for victim in self.spec.geometry.all() & !holes {
            let prey = Bitboard::of(victim);
            self.jumps.each::<WIDE>(piece, from, prey, prey | holes, |jump| {
                captures.extend(jump.landings.into_iter().map(|to| (victim, to)));
            });
        }
        captures
    }

    fn hops_from(&self, piece: Piece, from: Square) -> Bitboard {
        self.quiet.as_ref().map_or(Bitboard::EMPTY, |quiet| quiet.hop_landings(piece, from))
    }

    fn start_with(&self, board: Board) -> Option<Position> {
        let is_manned = Seat::BOTH.iter().all(|&side| !self.army(&board, side).is_empty());
        self.position(board, self.start.mover).ok().filter(|_| is_manned)
    }

    fn handed_over(&self, start: &Position) -> Option<Position> {
        (!self.is_solitaire()).then(|| Position { mover: start.mover.opponent(), ..start.clone() })
    }

    fn head_start(&self, random: &mut Random) -> Option<Position> {
        let (board, move_number) =
            self.goal.as_ref()?.head_start(&self.spec, &self.distances, random)?;
        Some(Position { move_number, ..self.start_with(board)? })
    }

    fn standing(&self, position: &Position) -> Option<Scores> {
        self.goal.as_ref()?;
        let to_go =
            |side| position.board.owned(side).into_iter().map(move |at| self.distance(side, at));
        let [white, black] = Seat::BOTH.map(|side| to_go(side).sum::<usize>() as f32);
        let lead = (black - white) / f32::from(position.pieces);
        Some(Scores::split(Seat::WHITE, 0.5 + lead.tanh() / 2.0))
    }

    fn square_number(&self, square: Square) -> Option<u8> {
        Some(self.written_numbers()?.number(square)).filter(|_| self.spec.playing.contains(square))
    }

    fn move_number(&self, position: &Position) -> u16 {
        position.move_number
    }

    fn fen(&self, position: &Position) -> String {
        self.write_fen(position)
    }

    fn parse_fen(&self, fen: &str) -> Result<Position, FenError> {
        self.read_fen(fen)
    }

    fn squares_of(&self, position: &Position, mv: Move) -> Vec<Square> {
        let route = (!mv.taken.is_empty()).then(|| self.route(position, mv, None)).flatten();
        route.unwrap_or_else(|| if mv == Move::PASS { Vec::new() } else { vec![mv.from, mv.to] })
    }

    fn move_text(&self, position: &Position, mv: Move) -> String {
        let mut legal = Vec::new();
        if !mv.taken.is_empty() {
            self.moves(position, &mut legal);
        }
        self.write_move(position, &legal, mv)
    }

    fn move_texts(&self, position: &Position, legal: &[Move]) -> Vec<String> {
        legal.iter().map(|&mv| self.write_move(position, legal, mv)).collect()
    }

    fn find_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, MoveError> {
        self.read_move(position, legal, text)
    }
}
