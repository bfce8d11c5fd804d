//! Checks on a definition's keys that need no compiled board.

use super::Family::{self, Chess, FourHanded, Jumping, Solitaire};
use super::{
    Baring, Definition, Endings, PartsBy, Perpetual, Promotion, Slide, Stalemate, is_default,
};
use crate::document::KeyError;

type Families = &'static [Family];

const CHESS: Families = &[Chess];
const JUMPING: Families = &[Jumping];
const FOUR: Families = &[FourHanded];
const JUMPS: Families = &[Jumping, Solitaire];
const DISPLACING: Families = &[Chess, FourHanded];
const TWO_COLOURS: Families = &[Chess, Jumping, Solitaire];
const TWO_RIVALS: Families = &[Chess, Jumping];
const RIVALS: Families = &[Chess, Jumping, FourHanded];

impl Definition {
    pub(crate) fn check_keys(&self) -> Result<(), KeyError> {
        self.check_family()?;
        self.endings.check()?;
        self.check_company()?;
        match (self.family, self.endings.stalemate == Stalemate::Pass) {
            (Chess, true) => Err("only a jumping or four-handed game has passes"),
            (FourHanded, false) => Err("a four-handed game needs this to be \"pass\""),
            _ => Ok(()),
        }
        .map_err(|cause| KeyError::new("endings.stalemate", cause))?;
        for (letter, guess) in &self.guesses {
            let cause = match (self.pieces.contains_key(letter), guess.is_finite()) {
                (false, _) => format!("no piece has the letter `{letter}`"),
                (_, false) => "a guess is a finite number".into(),
                _ => continue,
            };
            return Err(KeyError::new(format!("guesses.{letter}"), cause));
        }
        Ok(())
    }

    /// Refuses keys that the family has no use for, as ignoring one would change the game.
    fn check_family(&self) -> Result<(), KeyError> {
        let (endings, goal) = (&self.endings, self.goal.clone().unwrap_or_default());
        let mut keys: Vec<(String, bool, Families)> = [
            ("dark_squares_only", self.dark_squares_only, JUMPS),
            ("goal", self.goal.is_some(), TWO_RIVALS),
            ("goal.full", goal.full, JUMPING),
            ("goal.loses", goal.loses, JUMPING),
            ("goal.move_limit", goal.move_limit.is_some(), JUMPING),
            ("goal.squares", goal.squares.is_some(), CHESS),
            ("goal.black_pieces", goal.black_pieces.is_some(), CHESS),
            ("goal.blocked", goal.blocked, CHESS),
            ("goal.safe", goal.safe, CHESS),
            ("goal.reply", goal.reply, CHESS),
            ("passing", self.passing.is_some(), CHESS),
            ("restrictions", !is_default(&self.restrictions), CHESS),
            ("endings.mated", !is_default(&endings.mated), CHESS),
            ("endings.stalemate_by_count", endings.stalemate_by_count, CHESS),
            ("endings.repetition", !is_default(&endings.repetition), CHESS),
            ("endings.draw_odds", endings.draw_odds.is_some(), CHESS),
            ("endings.progress", endings.progress.is_some(), CHESS),
            ("endings.check_limit", endings.check_limit > 0, CHESS),
            ("endings.attrition", endings.attrition.is_some(), CHESS),
            ("endings.counting", endings.counting.is_some(), CHESS),
            ("endings.countdowns", !endings.countdowns.is_empty(), JUMPING),
            ("endings.loses_without", endings.loses_without.is_some(), JUMPING),
            ("endings.wins_without", endings.wins_without.is_some(), JUMPING),
            ("endings.loses_at", endings.loses_at.is_some(), JUMPING),
            ("teams", self.teams, FOUR),
            ("dice", self.dice.is_some(), FOUR),
            ("stakes", self.stakes.is_some(), FOUR),
            ("endings.next_royal_only", endings.next_royal_only, FOUR),
            ("black_array", self.black_array.is_some(), TWO_COLOURS),
            ("walls", !self.walls.is_empty(), CHESS),
            ("parts", self.parts != PartsBy::None, CHESS),
            ("shuffle", self.shuffle.is_some(), CHESS),
            ("double_move", self.double_move.is_some(), CHESS),
            ("drops", self.drops.is_some(), CHESS),
            ("en_passant", self.en_passant, CHESS),
            ("castling", self.castling.is_some(), CHESS),
            ("endings.baring", endings.baring != Baring::None, CHESS),
            ("endings.stalemate_removal", endings.stalemate_removal, CHESS),
            ("endings.royal_capture", endings.royal_capture, CHESS),
            ("endings.extinction", endings.extinction.is_some(), CHESS),
            ("endings.duel", endings.duel.is_some(), CHESS),
            ("endings.few_pieces", endings.few_pieces.is_some(), CHESS),
            ("endings.perpetual_check", endings.perpetual_check != Perpetual::Draw, CHESS),
            ("endings.insufficient_material", endings.insufficient_material, CHESS),
            ("endings.repetitions", endings.repetitions > 0, RIVALS),
            ("endings.no_progress", endings.no_progress > 0, RIVALS),
            ("endings.stalemate", endings.stalemate != Stalemate::Draw, RIVALS),
        ]
        .map(|(key, set, families)| (key.into(), set, families))
        .into();
        for (table, promotion) in self.promotion_tables() {
            let own = [
                ("", true, RIVALS),
                (".changes_side", promotion.changes_side, JUMPING),
                (".far_file", promotion.far_file, FOUR),
                (".optional", promotion.optional, DISPLACING),
                (".lost_only", promotion.lost_only, DISPLACING),
                (".return_files", promotion.return_files.is_some(), CHESS),
                (".one_of_each", promotion.one_of_each, CHESS),
                (".other_colour", promotion.other_colour.is_some(), CHESS),
                (".other_rank_parity", promotion.other_rank_parity.is_some(), CHESS),
                (".unlike", promotion.unlike.is_some(), CHESS),
                (".most_new", promotion.most_new.is_some(), CHESS),
                (".most", !promotion.most.is_empty(), CHESS),
                (".squares", promotion.squares.is_some(), CHESS),
                (".side", promotion.side.is_some(), CHESS),
                (".leaving", promotion.leaving, CHESS),
                (".flip", promotion.flip, CHESS),
            ];
            keys.extend(own.map(|(key, set, of)| (format!("{table}{key}"), set, of)));
        }
        for (letter, piece) in &self.pieces {
            let own = [
                ("moves", piece.moves.is_some(), RIVALS),
                ("paths", !piece.paths.is_empty(), RIVALS),
                ("chains", !piece.chains.is_empty(), RIVALS),
                ("jumps", piece.jumps.is_some(), JUMPS),
                ("taken_by", piece.taken_by.is_some(), JUMPS),
                ("hops", piece.hops.is_some(), JUMPING),
                ("slide", piece.slide != Slide::Free, JUMPING),
                ("royal", piece.royal, DISPLACING),
                ("initial_files", piece.initial_files.is_some(), TWO_COLOURS),
                ("local", !piece.local.is_empty(), CHESS),
                ("immobile", piece.immobile, CHESS),
                ("region", piece.region.is_some(), CHESS),
                ("drop_squares", piece.drop_squares.is_some(), CHESS),
                ("timid", piece.timid, CHESS),
                ("escapes", piece.escapes, CHESS),
                ("overtakes", piece.overtakes, CHESS),
                ("mimics", piece.mimics, CHESS),
                ("petrifies", piece.petrifies.is_some(), CHESS),
            ];
            keys.extend(own.map(|(key, set, of)| (format!("pieces.{letter}.{key}"), set, of)));
        }
        match keys.iter().find(|(_, set, of)| *set && !of.contains(&self.family)) {
            Some((key, _, families)) => {
                let names: Vec<_> = families.iter().map(|&family| name(family)).collect();
                let cause = format!(
                    "only a game with `family = \"{}\"` has this",
                    names.join("\"` or `\"")
                );
                Err(KeyError::new(key, cause))
            }
            None => Ok(()),
        }
    }

    /// Refuses mechanisms that are defined for plain turns only, beside those that change the turn.
    fn check_company(&self) -> Result<(), KeyError> {
        let (endings, drops) = (&self.endings, self.drops.clone().unwrap_or_default());
        let first = |keys: &[(&'static str, bool)]| keys.iter().find(|key| key.1).map(|key| key.0);
        let plain = first(&[
            ("restrictions", !is_default(&self.restrictions)),
            ("passing", self.passing.is_some()),
            ("goal", self.goal.is_some() && self.family == Chess),
            ("drops.no_checks", drops.no_checks),
            ("drops.mate_loses", drops.mate_loses.is_some()),
            ("endings.attrition", endings.attrition.is_some()),
            ("endings.check_limit", endings.check_limit > 0),
            ("endings.counting", endings.counting.is_some()),
            ("endings.progress", endings.progress.is_some()),
        ]);
        let unusual = first(&[
            ("double_move", self.double_move.is_some()),
            ("endings.stalemate_removal", endings.stalemate_removal),
            ("endings.royal_capture", endings.royal_capture),
            ("endings.few_pieces", endings.few_pieces.is_some()),
        ]);
        let dropped = self.pieces.iter().find(|(_, piece)| piece.drop_squares.is_some());
        if let (Some((letter, _)), None) = (dropped, &self.drops) {
            return Err(KeyError::new(
                format!("pieces.{letter}.drop_squares"),
                "this needs `drops`",
            ));
        }
        match plain.zip(unusual) {
            Some((key, other)) => Err(KeyError::new(key, format!("this can't go with `{other}`"))),
            None if self.passing.is_some() && !self.en_passant => {
                Err(KeyError::new("passing", "this needs `en_passant = true`"))
            }
            None => Ok(()),
        }
    }

    /// Every promotion table, with its key.
    pub(crate) fn promotion_tables(&self) -> impl Iterator<Item = (String, &Promotion)> {
        let named =
            self.promotions.iter().map(|(name, table)| (format!("promotions.{name}"), table));
        self.promotion.iter().map(|table| ("promotion".to_owned(), table)).chain(named)
    }
}

fn name(family: Family) -> &'static str {
    ["chess", "jumping", "solitaire", "four-handed"][family as usize]
}

impl Endings {
    fn check(&self) -> Result<(), KeyError> {
        let wrong = |key: &str, cause: &str| Err(KeyError::new(format!("endings.{key}"), cause));
        if self.repetitions == 1 {
            return wrong(
                "repetitions",
                "every position occurs once: use 2 or more, or 0 for no such draw",
            );
        }
        if self.few_pieces.is_some_and(|rule| rule.moves == 0) {
            return wrong("few_pieces.moves", "expected 1 or more");
        }
        if let Some(rule) = self.few_pieces.filter(|rule| rule.runs_on || rule.long_diagonal) {
            let key = if rule.runs_on { "few_pieces.runs_on" } else { "few_pieces.long_diagonal" };
            return wrong(key, "only the `countdowns` of a jumping game have this");
        }
        let stalemate_wins = !matches!(self.stalemate, Stalemate::Draw | Stalemate::Pass);
        if self.stalemate_by_count && !stalemate_wins {
            return wrong("stalemate_by_count", "say who wins in `stalemate`");
        }
        if self.repetitions == 0 && !is_default(&self.repetition) {
            return wrong("repetition", "say after how many times in `repetitions`");
        }
        for (key, score, decisive) in [
            ("stalemate_score", self.stalemate_score, stalemate_wins),
            ("baring_score", self.baring_score, self.baring != Baring::None),
        ] {
            match score {
                Some(score) if !(score > 0.5 && score <= 1.0) => {
                    return wrong(key, "the winner scores more than 0.5, and at most 1");
                }
                Some(_) if !decisive => {
                    return wrong(
                        key,
                        "this ending has no winner here: give it one, or set this key to `false`",
                    );
                }
                _ => {}
            }
        }
        match self.perpetual_check {
            Perpetual::Draw if self.checks_running > 0 => {
                wrong("checks_running", "say who wins in `perpetual_check`, or set this to 0")
            }
            Perpetual::Draw => Ok(()),
            _ if self.royal_capture => {
                wrong("perpetual_check", "there is no check with `royal_capture`")
            }
            _ if self.repetitions == 0 && self.checks_running == 0 => {
                wrong("perpetual_check", "this needs `repetitions` or `checks_running`")
            }
            _ => Ok(()),
        }
    }
}
