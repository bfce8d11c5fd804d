//! Piece values from an outside engine's play, beside a campaign's own.

use dasapada_measure::{Bracket, Estimate};
use serde::Serialize;

use crate::findings::values::Scale;
use crate::model::{Figures, Piece, PieceValues, Report, to_json};
use crate::table::{Cell, Table};
use crate::wording::{count, listed, terminal_text};

#[derive(Clone, Debug, Serialize)]
pub struct CrossCheck {
    pub format: u32,
    pub game: String,
    /// Its name and its budget for a move.
    pub engine: String,
    pub pieces: Vec<Piece>,
    /// From the engine's games, in the units of `own`.
    pub piece_values: PieceValues,
    /// As in the campaign's report.
    pub own: PieceValues,
}

impl CrossCheck {
    pub fn to_json(&self) -> String {
        to_json(self)
    }

    pub fn to_text(&self) -> String {
        let [own, theirs] = [&self.own, &self.piece_values].map(|values| Report {
            pieces: self.pieces.clone(),
            piece_values: values.clone(),
            ..Report::default()
        });
        let mut lines = vec![format!(
            "{} played {} of the starts of the campaign's {} games with uneven material.",
            self.engine,
            count(self.piece_values.games),
            count(self.own.games)
        )];
        let their_scales = theirs.scales();
        let in_play = |scale: &Scale| {
            let same = their_scales.iter().find(|other| other.key == scale.key);
            [scale.fits.in_play.clone(), same.map(|it| it.fits.in_play.clone()).unwrap_or_default()]
        };
        for scale in own.scales() {
            let [ours, theirs] = in_play(&scale);
            let cell = |figures: &Figures, piece: &Piece| Cell::Figure(figure(figures, piece), 2);
            let table = Table::of("cross-check", own.ranked_pieces())
                .column("piece", |piece| Cell::Text(format!("{} {}", piece.letter, piece.name)))
                .column("the campaign's play", |piece| cell(&ours, piece))
                .column("the engine's play", |piece| cell(&theirs, piece));
            lines.push(format!("\nPiece values in play, in {}", scale.unit));
            lines.extend(table.finish().to_lines());
        }
        lines.extend(
            own.steadiest_scale().map(|scale| self.agreement(&scale.unit, in_play(&scale))),
        );
        lines.push(
            "Intervals are 95%. The engine's games are no part of the campaign or its report."
                .into(),
        );
        terminal_text(&lines)
    }

    fn agreement(&self, unit: &str, [ours, theirs]: [Figures; 2]) -> String {
        let is_open = self.own.unfinished() + self.piece_values.unfinished() > 0;
        let differs = |piece: &Piece| {
            let bracket = |figures| Some(Bracket::of_figure(figure(figures, piece)?, is_open));
            let difference = bracket(&ours)?.minus(bracket(&theirs)?).one_of(self.pieces.len());
            Some((!difference.estimate.contains(0.0)).then(|| format!("the {}", piece.name)))
        };
        let compared: Vec<_> = self.pieces.iter().filter_map(differs).collect();
        match &compared.iter().flatten().cloned().collect::<Vec<_>>()[..] {
            _ if compared.is_empty() => "\nThe games are too few to compare the values.".into(),
            [] => format!("\nIn {unit}, the two are not shown to differ on any piece."),
            pieces => format!("\nIn {unit}, the two clearly differ on {}.", listed(pieces)),
        }
    }
}

fn figure(figures: &Figures, piece: &Piece) -> Option<Estimate> {
    figures.get(&piece.letter).copied().flatten()
}
