//! The few sentences that a report begins with.

use dasapada_measure::{Bracket, Estimate};
use dasapada_rules::possessive;

use super::learning::Learning;
use super::play::FORCED_DRAW;
use crate::model::{Balance, Finding, Report, Shortfall, Verdict};
use crate::wording::{count, duration, interval, number, percent};

/// One learner's interval leaves out the luck of learning, so a side's score must be clear of an equal
/// share by this much more.
const LUCK_OF_LEARNING: f64 = 0.05;
/// The same where few of the learners count, since they are then known to differ widely.
const LUCK_OF_THE_BEST: f64 = 0.15;

/// Fewer games than this don't go round the learners, and show no lead.
pub(crate) const FEWEST_GAMES: usize = 16;

/// How much more than its interval a score is in doubt, for the luck that so few learners can't show.
/// It is in points of a win, and so is nothing for a score that stands for a payoff.
pub(crate) fn allowance(learners: usize, few_count: bool, is_payoff: bool) -> f64 {
    match learners {
        _ if is_payoff => 0.0,
        ..2 => LUCK_OF_LEARNING,
        _ if few_count => LUCK_OF_THE_BEST,
        _ => 0.0,
    }
}

impl Shortfall {
    /// A sentence on how much more measuring would meet the target, if any amount would.
    pub(crate) fn remedy(&self, unfinished: usize) -> Option<String> {
        let games = count(self.more_games?);
        let more = match self.more_seconds.map(duration) {
            Some(time) => format!("{time} more of measuring ({games} games)"),
            None => format!("{games} more measured games"),
        };
        // More games narrow only the part of an interval that is chance.
        let ending = if unfinished > 0 { " and nearly all games end" } else { "" };
        Some(format!("If the learners agree{ending}, about {more} would be enough"))
    }
}

impl Report {
    pub(crate) fn find_verdict(&self) -> Verdict {
        let (row, sides) = (self.headline(), self.sides().len());
        let value = |seat: usize| row.scores[seat].map_or(0.0, |score| score.value);
        let best = (0..sides).rev().max_by(|&a, &b| value(a).total_cmp(&value(b))).unwrap_or(0);
        let worst = (0..sides).min_by(|&a, &b| value(a).total_cmp(&value(b))).unwrap_or(0);
        let is_alone = self.headline.learners < 2;
        let stands_out = |seat: usize, allowance: f64| {
            let score =
                row.scores[seat].filter(|_| self.headline.proven || row.games >= FEWEST_GAMES);
            row.bracket(score).is_some_and(|score| {
                let score = self.among_sides(score).estimate;
                score.distance_from(self.fair_score()).low > allowance
            })
        };
        let allowance =
            allowance(self.headline.learners, self.few_learners_count(), self.payoff.is_some());
        let (leads, trails) = (stands_out(best, allowance), stands_out(worst, allowance));
        let seat =
            self.proven_win().map_or(if trails && !leads { worst } else { best }, |win| win.seat);
        let score = row.scores[seat];
        let finding = match self.precision.scores {
            _ if sides == 1 => Finding::Solitaire,
            _ if self.proven_win().is_some() => Finding::ForcedWin,
            _ if self.play.forced_draw => Finding::ForcedDraw,
            _ if leads && self.is_lead_fading() => Finding::NetworksDisagree,
            _ if leads => Finding::Favoured,
            _ if trails => Finding::Handicapped,
            _ if row.games > 0 && row.unfinished() == row.games => Finding::NoResults,
            _ if row.is_mostly_unfinished() => Finding::Unfinished,
            Some(Shortfall { unfinished: true, .. }) => Finding::Unfinished,
            None if is_alone || self.few_learners_count() => Finding::NetworksDisagree,
            None if score.is_some() => Finding::Even,
            Some(Shortfall { more_games: None, .. }) => Finding::NetworksDisagree,
            _ => Finding::NotEnoughGames,
        };
        let duel = score.filter(|_| sides == 2 && !self.headline.proven);
        // A side that may win every game has a lead of no known size.
        let pawns = duel.filter(|score| score.high < 1.0).and_then(|score| self.in_pawns(score));
        let verdict = Verdict {
            finding,
            seat,
            score,
            elo: duel.map(Estimate::elo),
            pawns,
            ..Verdict::default()
        };
        let doubt = match self.learning() {
            Learning::TooLittle => Some(
                "The network has learned too little for these figures to describe skilled play.",
            ),
            Learning::Unproven => {
                Some("The network is not shown to play better than an untrained one.")
            }
            Learning::Enough => None,
        };
        // Quick play can't speak for the armies if it has the wrong side ahead.
        let is_ahead = |row: &Balance| row.scores[0].map(|score| score.value > self.fair_score());
        let sentences = [
            self.unfinished_sentence(),
            self.lead_sentence(&verdict),
            self.strength_sentence()
                .filter(|_| self.headline.still_moving && !self.headline.proven),
            self.other_start_sentence().filter(|_| is_ahead(self.quickest()) == is_ahead(row)),
            self.set_ups_sentence(),
            self.character_sentence(),
            doubt.map(String::from),
        ];
        let plain = self.plain_sentence(&verdict);
        Verdict { plain, sentences: sentences.into_iter().flatten().collect(), ..verdict }
    }

    pub(crate) fn score_target(&self) -> String {
        match (self.payoff, self.precision.target.points) {
            (None, points) => format!("±{points} points"),
            (Some(_), points) => format!("±{}% of one game's standard deviation", 2.0 * points),
        }
    }

    /// The first sentence of the verdict, if most games have no result.
    fn unfinished_sentence(&self) -> Option<String> {
        let row = Some(self.headline()).filter(|row| row.is_mostly_unfinished())?;
        let opening = match row.unfinished() == row.games {
            true => "No game from the initial position reached a result",
            false => "Most games don't end",
        };
        Some(format!("{opening}: {}.", row.stoppages()))
    }

    /// The number of pawns that would give the same lead, by the in-play fit.
    fn in_pawns(&self, score: Estimate) -> Option<Estimate> {
        let values = &self.piece_values;
        let pawn = (*values.points.in_play.get(&values.ratios.unit?)?)?;
        let Bracket { estimate, span } = self.headline().bracket(Some(score))?;
        let lead = Bracket { estimate: estimate.log_odds(), span: span.log_odds() };
        let pawn = pawn.map(|points| 0.5 + points / 100.0).log_odds();
        lead.over(Bracket::of_figure(pawn, values.unfinished() > 0))
    }

    fn lead_sentence(&self, verdict: &Verdict) -> Option<String> {
        let (row, side) = (self.strongest_games(), &self.sides()[verdict.seat]);
        let result = self.seat_cell(row, verdict.seat).shown();
        let mut figures = match self.payoff {
            Some(unit) => format!("{} payoff is {result} {unit}", possessive(side)),
            None => format!("{} score is {result}", possessive(side)),
        };
        if verdict.elo.is_some() {
            figures += &format!(", or {} Elo", interval(verdict.elo, 0, ""));
        }
        if let (Some(_), Some(unit)) = (verdict.pawns, self.piece_values.ratios.unit) {
            figures += &format!(
                ", which is worth {} of one {}",
                number(verdict.pawns),
                self.piece_name(unit)
            );
        }
        let measured =
            row.scores[verdict.seat].map(|_| format!(" In the measured games {figures}."));
        let measured = measured.unwrap_or_default();
        Some(match verdict.finding {
            Finding::Solitaire => {
                verdict.score?;
                format!("The network ends with {result} {}.", self.payoff.unwrap_or_default())
            }
            Finding::ForcedWin => {
                let proof = self.forced_win_sentence(self.proven_win()?);
                format!("The game is solved. {proof}{measured}")
            }
            Finding::ForcedDraw => format!("The game is solved. {FORCED_DRAW}{measured}"),
            Finding::NoResults => return None,
            Finding::Unfinished if row.is_mostly_unfinished() => {
                "The rest can't say who is favoured, as that depends on how those would end. The game may need a rule that ends it, such as a draw by repetition.".into()
            }
            Finding::Unfinished => format!(
                "Too many games don't end to say who is favoured: {}. However they would end, {figures}.",
                row.stoppages()
            ),
            Finding::Handicapped => format!("The game is against {side}. {figures}."),
            Finding::Favoured if self.headline.learners < 2 => format!(
                "In one learner's play the game favours {side}, though a side that is harder to learn may look worse than it is. {figures}."
            ),
            Finding::Favoured => format!("The game favours {side}. {figures}."),
            Finding::Even => {
                format!("No side is shown to be favoured. {figures}.")
            }
            Finding::NetworksDisagree if self.is_lead_fading() => {
                format!("Deeper search takes away {} lead, so it is too soon to say who is favoured. {figures}.", possessive(side))
            }
            Finding::NetworksDisagree if row.mostly_repeats() => {
                format!("The games follow too few lines to say who is favoured. {figures}.")
            }
            Finding::NetworksDisagree if self.headline.learners < 2 => {
                format!("One learner is too few to say who is favoured in so close a game. {figures}.")
            }
            Finding::NetworksDisagree => {
                format!("The learners disagree too much to say who is favoured. {figures}.")
            }
            Finding::NotEnoughGames => {
                let remedy = self.precision.scores.and_then(|it| it.remedy(row.unfinished()));
                let so_far = verdict.score.map(|_| format!(" So far {figures}."));
                let remedy = remedy.map(|remedy| format!(" {remedy} for {}.", self.score_target()));
                format!(
                    "Not enough games to say who is favoured.{}{}",
                    so_far.unwrap_or_default(),
                    remedy.unwrap_or_default()
                )
            }
        })
    }

    /// Says how often games are drawn, and how long they last.
    fn character_sentence(&self) -> Option<String> {
        let row = Some(self.strongest_games()).filter(|row| !row.is_mostly_unfinished())?;
        let bound = if row.unfinished() > 0 { "at least " } else { "" };
        let length = format!("A game lasts {bound}{:.0} plies on average.", row.mean_plies?);
        let Some(draws) = row.bracket(row.draws).filter(|_| self.payoff.is_none()) else {
            return Some(length);
        };
        let [fewest, most] = [draws.span.low, draws.span.high].map(|share| match share {
            ..0.1 => "Draws are rare",
            ..0.3 => "Most games are decisive",
            ..0.6 => "Draws are common",
            _ => "The game is drawish",
        });
        let words = if fewest == most { most } else { "Unfinished games blur the share of draws" };
        Some(format!("{words} at this strength: {} are drawn. {length}", percent(row.draws)))
    }
}
