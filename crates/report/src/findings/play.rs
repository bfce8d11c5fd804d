//! What the games were like, in words and tables.

use dasapada_rules::possessive;

use crate::model::{ForcedWin, IdlePiece, Report};
use crate::table::{Cell, Table};
use crate::wording::{count, interval, listed, percent};

pub(crate) const FORCED_DRAW: &str = "From the initial position, either side can force a draw.";

impl Report {
    pub(crate) fn piece_name(&self, letter: char) -> &str {
        let piece = self.rules.pieces.iter().find(|piece| piece.letter == letter);
        piece.map_or("piece", |piece| &piece.name)
    }

    pub(crate) fn endings_table(&self) -> Table {
        let mut columns = Table::of("endings", &self.play.endings)
            .column("ending", |row| Cell::Text(row.ending.replace('-', " ")))
            .column("share", |row| Cell::Share(row.share))
            .column("games", |row| Cell::Count(row.games));
        for (side, name) in self.sides().iter().enumerate() {
            columns = columns.column_if(!self.is_solitaire(), format!("won by {name}"), |row| {
                Cell::Count(row.wins[side])
            });
        }
        columns.finish()
    }

    pub(crate) fn lengths_table(&self) -> Table {
        Table::of("lengths", &self.play.lengths)
            .column("from ply", |bin| Cell::Count(bin.plies[0]))
            .column("to ply", |bin| Cell::Count(bin.plies[1]))
            .column("games", |bin| Cell::Count(bin.games))
            .finish()
    }

    pub(crate) fn length_sentence(&self) -> String {
        let [short, median, long] = self.play.length_deciles;
        let lengths = match self.quickest().unfinished() {
            0 => format!(
                "Half of the games are over by ply {median}, and eight in ten last from {short} to {long} plies."
            ),
            _ => format!(
                "Of the games, {}, and count with the length that they had reached. The median is {median} plies, and eight in ten ran for {short} to {long}.",
                self.quickest().stoppages()
            ),
        };
        format!(
            "{lengths} A player has {} legal moves on average.",
            interval(self.play.branching, 1, "")
        )
    }

    pub(crate) fn openings_table(&self) -> Table {
        Table::of("openings", &self.play.openings)
            .column("after ply", |row| Cell::Count(row.ply))
            .column("positions", |row| Cell::Count(row.positions))
            .column("effective", |row| Cell::Plain(Some(row.effective), 0))
            .column("effective, without extra noise", |row| Cell::Plain(row.effective_low_noise, 0))
            .finish()
    }

    pub(crate) fn first_moves_table(&self) -> Table {
        Table::of("first-moves", &self.play.first_moves)
            .column("first move", |row| Cell::Text(row.text.clone()))
            .column(format!("the mover's {}", self.payoff.unwrap_or("score")), |row| {
                self.result_cell(Some(row.score), row.payoff)
            })
            .column("games", |row| Cell::Count(row.games))
            .finish()
    }

    pub(crate) fn activity_table(&self) -> Table {
        Table::of("activity", &self.play.activity)
            .column("piece", |row| {
                Cell::Text(format!("{} {}", row.letter, self.piece_name(row.letter)))
            })
            .column("moves a game, each", |row| Cell::Figure(row.moves_each, 1))
            .column("never moves", |row| Cell::Share(row.never_moves))
            .finish()
    }

    pub(crate) fn idle_sentence(&self) -> String {
        let describe = |piece: &IdlePiece| {
            let owner = possessive(&self.players[piece.seat]);
            format!(
                "{owner} {} on {}, in {}",
                self.piece_name(piece.letter),
                piece.square,
                percent(Some(piece.never_moves))
            )
        };
        match &self.play.idle_pieces.iter().map(describe).collect::<Vec<_>>()[..] {
            [] => "No piece is shown to stay at home in most games.".into(),
            idle => format!(
                "These pieces hardly move, and stay at home in most games: {}.",
                listed(idle)
            ),
        }
    }

    pub(crate) fn forced_win_sentence(&self, win: &ForcedWin) -> String {
        let place = match (&win.set_up, win.after.join(" ")) {
            (None, moves) if moves.is_empty() => "From the initial position".into(),
            (None, moves) => format!("After {moves}"),
            (Some(fen), moves) if moves.is_empty() => format!("In the set-up {fen}"),
            (Some(fen), moves) => format!("In the set-up {fen}, after {moves}"),
        };
        format!(
            "{place}, there is a forced win for {}: {}.",
            self.sides()[win.seat],
            win.line.join(" ")
        )
    }

    /// A win that search has proven from the game's one initial position.
    pub(crate) fn proven_win(&self) -> Option<&ForcedWin> {
        self.play.forced_wins.iter().find(|win| win.set_up.is_none() && win.after.is_empty())
    }

    pub(crate) fn forced_win_sentences(&self) -> Vec<String> {
        let none = format!(
            "The solver proved no result from the initial position in {} positions, which doesn't rule out a forced win.",
            count(self.play.forced_win_sims)
        );
        let none = if self.play.forced_draw { FORCED_DRAW.into() } else { none };
        let wins = self.play.forced_wins.iter().map(|win| self.forced_win_sentence(win));
        let was_searched = self.proven_win().is_none() && self.play.forced_win_sims > 0;
        was_searched.then_some(none).into_iter().chain(wins).collect()
    }
}
