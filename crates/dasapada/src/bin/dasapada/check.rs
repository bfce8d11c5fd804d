//! The commands that describe definitions.

use anyhow::Result;
use dasapada::internal;
use dasapada_report::printable;
use dasapada_rules::definition::{Baring, Endings, Stalemate};
use dasapada_rules::movement::Mode;
use dasapada_rules::random::stream;
use dasapada_rules::{
    Bitboard, Game, Kind, Kit, Piece, Player, Symmetry, Variant, perft, with_game,
};

use crate::arguments::GameName;
use crate::positions::diagram;

pub fn games() -> Result<String> {
    let catalog = internal::catalog();
    let width = catalog.ids().map(str::len).max().unwrap_or(0);
    let line = |id| {
        let definition = catalog.load(id)?.definition;
        let inventor =
            definition.inventor.map_or_else(String::new, |inventor| format!(" ({inventor})"));
        Ok(format!("{id:width$}  {:5}  {}{inventor}\n", definition.board, definition.name))
    };
    catalog.ids().map(line).collect()
}

pub fn check(game: &GameName) -> Result<String> {
    let variant = game.load()?;
    let (definition, kit) = (&variant.definition, variant.rules.kit());
    let mut lines = vec![format!("{}: the definition is valid", definition.name)];
    lines.extend(definition.inventor.iter().map(|inventor| format!("Inventor: {inventor}")));
    lines.push(format!("\n{}", with_game!(&variant.rules, game => diagram(game, kit.array()))));
    lines.extend(kit.kinds_in_play().map(|kind| piece(&variant, kind)));
    let unused: Vec<_> =
        kit.kinds().filter(|&kind| !kit.kinds_in_play().any(|used| used == kind)).collect();
    lines.extend(
        (!unused.is_empty())
            .then(|| format!("Defined, but never in play: {}", letters(kit, &unused))),
    );
    lines.push(String::new());
    lines.push(match kit.promotion_zone(Player::WHITE).first() {
        Some(square) if !kit.promotions().is_empty() => {
            format!(
                "Pawns promote on rank {} to: {}",
                kit.geometry.rank(square) + 1,
                letters(kit, kit.promotions())
            )
        }
        _ => "Nothing promotes".into(),
    });
    lines.extend(endings(with_game!(&variant.rules, game => game.endings())));
    let symmetry = match kit.symmetry() {
        Some(Symmetry::Mirror) => "Black's side is White's, mirrored",
        Some(Symmetry::HalfTurn) => "Black's side is White's, turned half round",
        None => "The two sides differ",
    };
    lines.push(symmetry.into());
    lines.push(with_game!(&variant.rules, game => {
        let start = game.start(&mut stream(0, "shown", 0));
        format!("First moves: {}", perft(game, &start, 1))
    }));
    lines.extend(definition.assumptions.iter().map(|assumption| format!("Assumed: {assumption}")));
    Ok(printable(&(lines.join("\n") + "\n")))
}

fn letters(kit: &Kit, kinds: &[Kind]) -> String {
    kinds.iter().map(|&kind| kit[kind].letter.to_string()).collect::<Vec<_>>().join(" ")
}

fn piece(variant: &Variant, kind: Kind) -> String {
    let kit = variant.rules.kit();
    let (piece_type, piece) = (&kit[kind], Piece::new(Player::WHITE, kind));
    let written = &variant.definition.pieces[&piece_type.letter.to_string()];
    let reach = |square| kit.tables.reach(piece, square, Mode::Quiet, Bitboard::EMPTY).len();
    let mobility =
        kit.geometry.squares().map(reach).sum::<usize>() as f64 / kit.geometry.area() as f64;
    let traits = [
        written.moves.as_ref().map(|moves| format!("moves {moves}")),
        (!written.paths.is_empty()).then(|| "follows bent paths".into()),
        written.jumps.as_ref().map(|jumps| format!("jumps {jumps}")),
        piece_type.royal.then(|| "royal".into()),
        piece_type.pawn.then(|| "a pawn".into()),
    ];
    let traits: Vec<_> = traits.into_iter().flatten().collect();
    format!(
        "{} {}: {}; on average {mobility:.1} moves on an empty board",
        piece_type.letter,
        piece_type.name,
        traits.join(", ")
    )
}

fn endings(endings: &Endings) -> Vec<String> {
    let stalemate = match endings.stalemate {
        Stalemate::Draw => "draws",
        Stalemate::StalematerWins => "loses",
        Stalemate::StalematedWins => "wins",
    };
    let mut lines = vec![format!("A stalemated side {stalemate}")];
    match endings.baring {
        Baring::None => {}
        Baring::Wins => lines.push("Baring the king wins".into()),
        Baring::WinsUnlessReturned => {
            lines.push("Baring the king wins, unless it bares back at once".into())
        }
    }
    let mut draws = Vec::new();
    draws.extend(
        (endings.repetitions > 0)
            .then(|| format!("a position that occurs {} times", endings.repetitions)),
    );
    draws.extend(
        (endings.no_progress > 0)
            .then(|| format!("{} moves without a capture or pawn move", endings.no_progress)),
    );
    draws.extend(endings.insufficient_material.then(|| "material that can't mate".into()));
    draws.extend(
        endings.countdowns.iter().map(|rule| {
            format!("{} moves with up to {} pieces against one", rule.moves, rule.pieces)
        }),
    );
    lines.extend((!draws.is_empty()).then(|| format!("Draws: {}", draws.join("; "))));
    lines
}
