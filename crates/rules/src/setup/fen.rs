//! The parts of FEN that all families share.

use std::fmt::Display;

use super::placement::Placement;
use crate::{Kind, Piece, PieceType, Seat};

/// Why a text is not a position of some game.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct FenError {
    field: &'static str,
    cause: String,
}

impl FenError {
    pub fn new(field: &'static str, cause: impl Display) -> Self {
        Self { field, cause: cause.to_string() }
    }
}

/// For [`Fields::read_named`]: the game has no such field.
pub(crate) const TOO_MANY: &str = " is one field too many";

/// The fields of a FEN. Any after the first may be left out.
pub(crate) struct Fields<'a> {
    pub placement: &'a str,
    /// What stands in brackets after the placement, or in place of one more rank.
    pub hands: Option<&'a str>,
    pub mover: Seat,
    pub castling: &'a str,
    pub en_passant: &'a str,
    /// The checks still to be given, `3+3`, or those given so far, `+0+0`.
    pub checks: Option<&'a str>,
    /// A number in place of the en passant field: the plies of a count, which the clock then is.
    pub limit: Option<u16>,
    pub clock: u16,
    pub move_number: u16,
    /// What follows the six usual fields.
    pub extra: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    pub fn split(fen: &'a str, board: Placement, most_extra: usize) -> Result<Self, FenError> {
        let mut words = fen.trim_start_matches('\u{feff}').split_whitespace().peekable();
        let first = words.next().ok_or_else(|| FenError::new("board", "the FEN is empty"))?;
        let (placement, hands) = split_hands(first, board.geometry.ranks())?;
        let mover = words.next().map_or(Ok(Seat::WHITE), |text| side(text, board.armies))?;
        let is_count = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        let castling = words.next_if(|word| !is_count(word));
        let en_passant = words.next_if(|word| !is_count(word));
        let (checks, mut rest): (Vec<_>, Vec<_>) =
            words.partition(|word| word.contains('+') && !word.contains('='));
        if let [_, extra, ..] = checks[..] {
            return Err(FenError::new("last field", format!("`{extra}`{TOO_MANY}")));
        }
        let has_limit = castling.is_some()
            && en_passant.is_none()
            && rest.get(2).is_some_and(|word| is_count(word));
        let limit = has_limit.then(|| number("counting limit", rest.remove(0))).transpose()?;
        let mut rest = rest.into_iter();
        let fields = Self {
            placement,
            hands,
            mover,
            castling: castling.unwrap_or("-"),
            en_passant: en_passant.unwrap_or("-"),
            checks: checks.first().copied(),
            limit,
            clock: number("halfmove clock", rest.next().unwrap_or("0"))?,
            move_number: number("move number", rest.next().unwrap_or("1"))?.max(1),
            extra: rest.collect(),
        };
        match fields.extra.get(most_extra) {
            Some(field) => {
                Err(FenError::new("last field", format!("`{field}` is one field too many")))
            }
            None => Ok(fields),
        }
    }

    /// Refuses hands, castling and en passant, in a family that has none of them.
    pub fn without_chess_state(&self) -> Result<(), FenError> {
        let limit = self.limit.map_or_else(|| self.en_passant.into(), |limit| limit.to_string());
        let checks = self.checks.unwrap_or("-");
        for (field, value) in
            [("castling", self.castling), ("en passant", &limit), ("count of checks", checks)]
        {
            if value != "-" {
                let cause = format!("this game has no {field}, so expected `-`, not `{value}`");
                return Err(FenError::new(field, cause));
            }
        }
        self.without_hands()
    }

    /// Hands each field after the sixth to `read`, in lower case and in alphabetical order, as its
    /// name and what follows the `=`. An error from `read` continues a sentence that quotes the field.
    pub fn read_named(
        &self,
        mut read: impl FnMut(&str, &str) -> Result<(), &'static str>,
    ) -> Result<(), FenError> {
        let mut extra: Vec<_> = self.extra.iter().map(|field| field.to_lowercase()).collect();
        extra.sort();
        let mut previous = None;
        for field in &extra {
            match field.split_once('=') {
                None => Err(TOO_MANY),
                Some((name, _)) if previous.replace(name) == Some(name) => Err(" is given twice"),
                Some((name, value)) => read(name, value),
            }
            .map_err(|cause| FenError::new("last fields", format!("`{field}`{cause}")))?;
        }
        Ok(())
    }

    /// Refuses pieces in hand, in a game without drops.
    pub fn without_hands(&self) -> Result<(), FenError> {
        match self.hands {
            None | Some("" | "-") => Ok(()),
            Some(hands) => Err(FenError::new(
                "hands",
                format!("this game has no drops, so nobody can hold `{hands}`"),
            )),
        }
    }
}

/// The ranks of a first field, and the pieces in hand after them.
fn split_hands(field: &str, ranks: usize) -> Result<(&str, Option<&str>), FenError> {
    match (field.split_once('['), field.rsplit_once('/')) {
        (Some((board, hands)), _) => match hands.strip_suffix(']') {
            Some(hands) => Ok((board, Some(hands))),
            None => Err(FenError::new("hands", "expected `]` at the end")),
        },
        (None, Some((board, hands)))
            if board.split('/').count() == ranks
                && !hands.contains(|c: char| c.is_ascii_digit()) =>
        {
            Ok((board, Some(hands)))
        }
        _ => Ok((field, None)),
    }
}

/// Reads letters such as `NPp`, or `-` for none.
pub(crate) fn read_hand(types: &[PieceType], letters: &str) -> Result<Vec<Piece>, FenError> {
    let letters = if letters == "-" { "" } else { letters };
    let pieces = letters.chars().map(|letter| piece_of(types, letter));
    pieces.collect::<Result<_, _>>().map_err(|cause| FenError::new("hands", cause))
}

/// The piece with this letter, which is White's if in upper case.
pub(crate) fn piece_of(types: &[PieceType], letter: char) -> Result<Piece, String> {
    let player = if letter.is_ascii_uppercase() { Seat::WHITE } else { Seat::BLACK };
    Ok(Piece::new(player, kind_of(types, letter)?))
}

/// The names of the side to move, by the number of armies.
pub(crate) fn side_letters(armies: usize) -> &'static [&'static str] {
    if armies == 2 { &["w", "b"] } else { &["1", "2", "3", "4"] }
}

/// Reads the side to move.
pub fn side(text: &str, armies: usize) -> Result<Seat, FenError> {
    let letters = side_letters(armies);
    let seat = letters.iter().position(|letter| letter.eq_ignore_ascii_case(text));
    seat.map(Seat::new).ok_or_else(|| {
        FenError::new(
            "side to move",
            format!("expected `{}`, not `{text}`", letters.join("` or `")),
        )
    })
}

pub(crate) fn number(field: &'static str, text: &str) -> Result<u16, FenError> {
    text.parse().map_err(|_| {
        FenError::new(field, format!("expected a number from 0 to 65535, not `{text}`"))
    })
}

/// The type with this letter, in either case.
pub(super) fn kind_of(types: &[PieceType], letter: char) -> Result<Kind, String> {
    let found = types.iter().position(|piece| piece.letter == letter.to_ascii_uppercase());
    found.map(Kind::new).ok_or_else(|| {
        let letters: Vec<_> = types.iter().map(|piece| piece.letter.to_string()).collect();
        format!("no piece has the letter `{letter}`; the pieces are {}", letters.join(", "))
    })
}
