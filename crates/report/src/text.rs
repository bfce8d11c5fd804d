//! The summary for a terminal.

use std::path::Path;

use crate::model::Report;
use crate::wording::terminal_text;

impl Report {
    pub fn to_text(&self) -> String {
        self.to_text_for(None)
    }

    /// With the campaign's `folder`, a command that the text suggests works from anywhere that the
    /// folder's path does.
    pub fn to_text_for(&self, folder: Option<&Path>) -> String {
        let mut lines = vec![self.name.clone()];
        lines.extend(self.verdict.sentences.iter().cloned());
        lines.push(format!("\n{}", self.balance_heading()));
        if self.headline.by_strength.is_empty() {
            lines.extend(self.balance_table().to_lines());
            lines.extend(self.trend_sentence());
        } else {
            lines.extend(self.strength_table().to_lines());
            lines.push(self.players_sentence());
            lines.extend(self.best_learners_sentence());
            lines
                .extend(self.strength_sentence().filter(|it| !self.verdict.sentences.contains(it)));
        }
        lines.extend(self.depth_sentence());
        if let Some(scale) = self.scales().first() {
            lines.push(format!("\nPiece values, in {}", scale.unit));
            lines.extend(self.value_table(scale).to_lines());
            lines.push(self.values_sentence());
        }
        lines.extend(self.unvalued_sentences().iter().map(|sentence| format!("\n{sentence}")));
        lines.push(format!("\n{}", self.training_sentence()));
        lines.extend(self.untrained_sentence());
        lines.push(self.scope_sentence());
        lines.extend(self.warnings.iter().map(|warning| format!("Warning: {}", warning.text)));
        let advice = self.measuring_advice(folder);
        lines.extend(advice.map(|(sentence, command)| format!("{sentence}\n  {command}")));
        lines.extend(self.assumptions.iter().map(|assumption| format!("Assumed: {assumption}")));
        terminal_text(&lines)
    }
}
