//! A stated difference in material, such as a queen against an archbishop and a pawn.

use rand::seq::IteratorRandom;

use crate::random::Random;
use crate::{Board, BoardGame, GameSpec, Kind, Piece, Seat};

const ATTEMPTS: usize = 100;

/// The pieces that each of two parties has, and the other lacks.
#[derive(Clone, Debug)]
pub struct Imbalance([Vec<Kind>; 2]);

impl Imbalance {
    /// Reads `Q:A+P`, `Q vs 2N+B` or `:N`.
    pub fn parse(spec: &GameSpec, text: &str) -> Result<Self, String> {
        let is_divider = |word: &str| ["vs", "vs.", "against"].contains(&&*word.to_lowercase());
        let words = text.split_whitespace().map(|word| if is_divider(word) { ":" } else { word });
        let text: String = words.collect();
        let [first, second] = text.split(':').collect::<Vec<_>>()[..] else {
            return Err(
                "expected two lists of piece letters around a colon, such as \"Q:R+N\"".into()
            );
        };
        let lists = [read_list(spec, first)?, read_list(spec, second)?];
        if spec.seats.seating.players() != 2 {
            Err("an imbalance needs a game of two players".into())
        } else if let Some(&kind) = lists[0].iter().find(|kind| lists[1].contains(kind)) {
            Err(format!("`{}` is on both sides", spec[kind].letter))
        } else if lists.iter().all(Vec::is_empty) {
            Err("no piece is named".into())
        } else {
            Ok(Self(lists))
        }
    }

    /// Each party's pieces by name: "archbishop + pawn", or "nothing".
    pub fn names(&self, spec: &GameSpec) -> [String; 2] {
        self.0.each_ref().map(|kinds| match kinds.is_empty() {
            true => "nothing".into(),
            false => kinds.iter().map(|&kind| &*spec[kind].name).collect::<Vec<_>>().join(" + "),
        })
    }

    /// An initial position in which `holder` is the first party.
    ///
    /// Each party ends with just so many more of its types than the other, whatever the arrays hold.
    /// A piece is taken from the other side's array, any of its type alike. If there is none left
    /// there, its owner gets one more, on a square that it has lost a piece from.
    pub fn start<G: BoardGame>(
        &self,
        game: &G,
        holder: Seat,
        random: &mut Random,
    ) -> Result<G::Position, String> {
        for _ in 0..ATTEMPTS {
            let mut board = game.board(&game.start(random)).clone();
            self.arrange(game.spec(), &mut board, holder, random)?;
            if let Some(start) =
                game.start_with(board).filter(|start| game.outcome(start, &[]).is_none())
            {
                return Ok(start);
            }
        }
        let name = game.spec().player_name(holder);
        Err(format!("with the first of these for {name}, the start is illegal or the game is over"))
    }

    fn arrange(
        &self,
        spec: &GameSpec,
        board: &mut Board,
        holder: Seat,
        random: &mut Random,
    ) -> Result<(), String> {
        let (array, mut extra) = (board.clone(), Vec::new());
        let lead = |piece: Piece| {
            let count = |player| array.find(Piece::new(player, piece.kind())).len() as isize;
            count(piece.player()) - count(piece.player().opponent())
        };
        for (kinds, owner) in self.0.iter().zip([holder, holder.opponent()]) {
            for (index, &kind) in kinds.iter().enumerate() {
                let piece = Piece::new(owner, kind);
                let wanted = kinds.iter().filter(|&&other| other == kind).count() as isize;
                if kinds[..index].contains(&kind) {
                    continue;
                }
                let missing = wanted - lead(piece);
                let loser = if missing < 0 { owner } else { owner.opponent() };
                for _ in 0..missing.abs() {
                    match board.find(Piece::new(loser, kind)).into_iter().choose(random) {
                        Some(square) => drop(board.take(square)),
                        None => extra.push(piece),
                    }
                }
            }
        }
        for piece in extra {
            let (owner, empty) = (piece.player(), spec.playing & !board.occupied());
            let mut free = array.owned(owner) & empty;
            // An army that is short of a type has no place for it, so it goes as far back as it can.
            if free.is_empty() && lead(piece) < 0 {
                let rank = |at| spec.relative_rank(owner, at);
                let rearmost = empty.into_iter().map(rank).min();
                free = empty.into_iter().filter(|&at| Some(rank(at)) == rearmost).collect();
            }
            let square = free.into_iter().choose(random).ok_or_else(|| {
                format!(
                    "{} has no {} left to take away, and {} no freed square to add one on",
                    spec.player_name(owner.opponent()),
                    spec[piece.kind()].name,
                    spec.player_name(owner)
                )
            })?;
            board.put(square, piece);
        }
        Ok(())
    }
}

/// Letters, each after an optional count from 1 to 9.
fn read_list(spec: &GameSpec, text: &str) -> Result<Vec<Kind>, String> {
    let (mut kinds, mut signs) = (Vec::new(), text.chars().filter(|sign| !"+,".contains(*sign)));
    while let Some(sign) = signs.next() {
        let (count, letter) = match sign.to_digit(10).filter(|&count| count > 0) {
            Some(count) => {
                (count, signs.next().ok_or_else(|| format!("expected a letter after `{sign}`"))?)
            }
            None => (1, sign),
        };
        let kind = spec.kind_of(letter)?;
        if !spec.valued().contains(kind) {
            return Err(format!(
                "no side can have more of `{}` than the other in this game",
                spec[kind].letter
            ));
        }
        kinds.extend(std::iter::repeat_n(kind, count as usize));
    }
    Ok(kinds)
}
