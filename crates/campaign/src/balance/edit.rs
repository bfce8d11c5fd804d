//! One small change to a game, and the game that it gives.

use dasapada_report::Place;
use dasapada_rules::definition::Definition;
use dasapada_rules::document::{Document, FileError};
use dasapada_rules::movement::Path;
use dasapada_rules::random::shown_start;
use dasapada_rules::{BoardGame, GameSpec, Piece, Seat, Square, Variant, possessive, with_game};
use serde::{Deserialize, Serialize};

/// A value that the user would give a key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sweep {
    pub key: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Edit {
    Sweep(Sweep),
    /// The other side moves first.
    Turn,
    /// What stands on a square, as a seat and a letter.
    Put(Place, Option<(usize, char)>),
    /// The contents of each pair of squares change places.
    Swap(Vec<[Place; 2]>),
    Move {
        letter: char,
        jumps: bool,
        betza: String,
        words: String,
    },
}

impl Sweep {
    /// The game as a file would give it that extends `game` with this key.
    pub fn apply(&self, game: &Variant) -> Result<Variant, FileError> {
        let place = format!("{}={}", self.key, self.value);
        let mut parent = Document::generated(&place, &game.definition.to_toml())?;
        parent.table.remove("format");
        Variant::with_changes(
            game.id.clone(),
            parent,
            Document::setting(&place, &self.key, &self.value)?,
        )
    }
}

fn compile(like: &Variant, definition: &Definition) -> Option<Variant> {
    Variant::from_toml(&like.id, &like.id, &definition.to_toml()).ok()
}

fn square(spec: &GameSpec, [file, rank]: Place) -> Square {
    spec.geometry.square(file, rank)
}

impl Edit {
    fn places(&self) -> Vec<Place> {
        match self {
            Self::Put(place, _) => vec![*place],
            Self::Swap(pairs) => pairs.concat(),
            _ => Vec::new(),
        }
    }

    /// Whether this may follow `earlier`. Then neither undoes the other, and their words stay true.
    pub fn may_follow(&self, earlier: &Self) -> bool {
        match (earlier, self) {
            (Self::Sweep(a), Self::Sweep(b)) => a.key != b.key,
            (_, Self::Sweep(_)) | (Self::Turn, Self::Turn) => false,
            (Self::Move { letter: a, .. }, Self::Move { letter: b, .. }) => a != b,
            _ => !self.places().iter().any(|place| earlier.places().contains(place)),
        }
    }

    /// The changed game with the change in words, unless it is no game or the same one.
    pub fn apply(&self, game: &Variant) -> Option<(Variant, String)> {
        let (changed, words) = match self {
            Self::Sweep(sweep) => {
                (sweep.apply(game).ok()?, format!("Set `{}` to `{}`.", sweep.key, sweep.value))
            }
            Self::Move { letter, jumps, betza, words } => {
                // A piece that is `like` this one stays as it was.
                let mut definition = game.definition.spelled_out().ok()?;
                let piece = definition.pieces.get_mut(&letter.to_string())?;
                let old = if *jumps { &mut piece.jumps } else { &mut piece.moves }
                    .replace(betza.clone())?;
                let (changed, kind) =
                    (compile(game, &definition)?, game.rules.spec().kind_of(*letter).ok()?);
                let [before, after] = [game, &changed].map(|it| &it.rules.spec()[kind]);
                let words = format!("The {} {words}: `{betza}` in place of `{old}`.", before.name);
                (dasapada_net::gait(before) != dasapada_net::gait(after)).then_some(())?;
                (changed, words)
            }
            _ => {
                let (start, words) = with_game!(&game.rules, rules => self.new_start(rules, game.definition.shuffle.is_some()))?;
                let definition = Definition {
                    start: Some(start),
                    array: None,
                    black_array: None,
                    ..game.definition.clone()
                };
                (with_same_defaults(game, compile(game, &definition)?)?, words)
            }
        };
        (!changed.definition.same_rules(&game.definition)).then_some((changed, words))
    }

    /// The initial position as FEN, and the change in words.
    fn new_start<G: BoardGame>(&self, game: &G, is_shuffled: bool) -> Option<(String, String)> {
        let (spec, mut board) = (game.spec(), game.spec().array().clone());
        let name =
            |at| game.square_number(at).map_or(spec.geometry.name(at), |number| number.to_string());
        let kind_name = |piece: Piece| &spec[piece.kind()].name;
        let owner = |piece: Piece| spec.player_name(piece.player());
        let man = |piece, at| {
            format!("{} {} on {}", possessive(owner(piece)), kind_name(piece), name(at))
        };
        let words = match self {
            Self::Put(place, new) => {
                let at = square(spec, *place);
                let new = new.and_then(|(seat, letter)| {
                    Some(Piece::new(Seat::new(seat), spec.kind_of(letter).ok()?))
                });
                let old = board.get(at).map(|_| board.take(at));
                new.inspect(|&piece| board.put(at, piece));
                match (old, new) {
                    (Some(old), Some(new)) => {
                        format!("Replace {} with one {}.", man(old, at), kind_name(new))
                    }
                    (Some(old), None) => format!("Take away {}.", man(old, at)),
                    (None, new) => format!(
                        "Give {} one more {}, on {}.",
                        owner(new?),
                        kind_name(new?),
                        name(at)
                    ),
                }
            }
            Self::Swap(pairs) => {
                let mut sentences = Vec::new();
                for [from, to] in pairs.iter().map(|pair| pair.map(|place| square(spec, place))) {
                    let [piece, other] = [from, to].map(|at| board.get(at).map(|_| board.take(at)));
                    board.put(to, piece?);
                    other.inspect(|&other| board.put(from, other));
                    sentences.push(match other {
                        Some(other) => format!(
                            "Swap {} with the {} on {}.",
                            man(piece?, from),
                            kind_name(other),
                            name(to)
                        ),
                        None => format!("Move {} to {}.", man(piece?, from), name(to)),
                    });
                }
                sentences.join(" ")
            }
            _ => {
                let start = game.handed_over(&if is_shuffled {
                    game.start_with(board)?
                } else {
                    shown_start(game)
                })?;
                let dasapada_rules::Actor::Player(first) = game.actor(&start) else { return None };
                return Some((
                    game.fen(&start),
                    format!("{} moves first.", spec.player_name(first)),
                ));
            }
        };
        Some((game.fen(&game.start_with(board)?), words))
    }
}

/// What pawns promote to, and where they have a double step, follow from the array unless they are set.
/// This sets them as they were in `before`, so that a changed array changes nothing else.
fn with_same_defaults(before: &Variant, after: Variant) -> Option<Variant> {
    let (old, new, mut definition) =
        (before.rules.spec(), after.rules.spec(), after.definition.clone());
    let tables = definition.promotion.iter_mut().chain(definition.promotions.values_mut());
    for (table, (was, is)) in tables.zip(old.promotions.rules().iter().zip(new.promotions.rules()))
    {
        if was.to != is.to {
            table.to = Some(old.letters(was.to).replace(' ', ""));
        }
    }
    let has_moved_home = |spec: &GameSpec, piece: Piece| {
        let matters = !old.array().find(piece).is_empty()
            && old[piece.kind()].paths.iter().any(Path::starts_at_home);
        matters && old.home(piece) != spec.home(piece)
    };
    for piece in old.pieces().filter(|&piece| has_moved_home(new, piece)) {
        let ranks =
            old.home(piece).into_iter().map(|at| old.relative_rank(piece.player(), at) as u8 + 1);
        let ranks = std::collections::BTreeSet::from_iter(ranks);
        definition.pieces.get_mut(&old[piece.kind()].letter.to_string())?.initial_ranks =
            Some(ranks.into_iter().collect());
    }
    if definition == after.definition {
        return Some(after);
    }
    compile(before, &definition)
        .filter(|pinned| !old.pieces().any(|piece| has_moved_home(pinned.rules.spec(), piece)))
}
