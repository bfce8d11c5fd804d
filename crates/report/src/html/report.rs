//! The page for one game.

use maud::Markup;

use super::page::{Layout, Page, Rendered};
use super::{board, charts, overview, viewer};
use crate::model::{Balance, Equilibrium, Lead, MCTS, Piece, Report};
use crate::table::{Cell, Table};
use crate::wording::{UNKNOWN, budget, count, duration, percent};

/// A side's set-ups are all drawn in the matrix up to this number. Of more, only the best few are.
const WHOLE_MATRIX: usize = 30;
const PART_OF_MATRIX: usize = 20;

impl Report {
    pub fn render(&self) -> Rendered {
        let mut page = Page::default();
        let credit: Vec<_> =
            [&self.inventor, &self.source].into_iter().flatten().map(String::as_str).collect();
        let warnings: Vec<_> = self.warnings.iter().map(|warning| warning.text.clone()).collect();
        page.layout = Layout::Folded;
        page.glyphs_of(&self.rules);
        page.title(&self.name)
            .note(&credit.join(" · "))
            .add(overview::overview(self))
            .verdict(&self.verdict.sentences, &warnings);
        if let Some((sentence, command)) = self.measuring_advice(None) {
            page.note(sentence).code(&command);
        }
        page.note(&format!(
            "{} \"{UNKNOWN}\" marks a figure that the games played can't support.",
            self.scope_sentence()
        ));
        self.values_section(&mut page);
        for sentence in self.unvalued_sentences() {
            page.note(&sentence);
        }
        self.balance_section(&mut page);
        self.play_section(&mut page);
        if !self.typical_games.is_empty() {
            page.section("Typical games").text("Of the games that ended, one of middling length for each common result. The curve is the network's own evaluation, without search.");
            for game in &self.typical_games {
                page.add(viewer::game(self, game));
            }
        }
        self.learning_section(&mut page);
        self.rules_section(&mut page);
        self.provenance_section(&mut page);
        page.finish(&format!("{}: balance report", self.name))
    }

    fn values_section(&self, page: &mut Page) {
        let (scales, values) = (self.scales(), &self.piece_values);
        let (Some(lead), Some(steadiest)) = (scales.first(), self.steadiest_scale()) else {
            return;
        };
        page.section("What the pieces are worth").text(&format!(
            "Values are in {}. {}",
            lead.unit,
            self.values_sentence()
        ));
        let card = |piece: &Piece| {
            let guess = lead.guess_in_words(piece);
            let value = Cell::Figure(lead.fits.in_play[&piece.letter], 2).shown();
            (piece.letter, std::iter::once(value).chain(guess).collect())
        };
        page.add(board::cards(&self.rules, self.ranked_pieces().into_iter().map(card).collect()));
        page.add(charts::piece_values(self, lead)).table(&self.value_table(lead));
        page.note("\"In play\" relates each game's result to the material in its quiet positions. \"At start\" relates it to the material that the game began with, which the players didn't choose. Score points are what one more piece adds to an even game's score, out of 100.");
        for scale in &scales[1..] {
            page.folded(&format!("The same in {}", scale.unit), |page| {
                page.add(charts::piece_values(self, scale)).table(&self.value_table(scale))
            });
        }
        if values.lead == Some(Lead::Ratios) {
            page.folded("Each piece in units of each other", |page| {
                page.table(&self.exchange_table())
            });
        }
        page.subsection("By phase").text(&format!(
            "In {}. The opening lasts while over 60% of the array is on the board, and the ending begins below 35%.", steadiest.unit
        ));
        page.table(&self.phase_table(&steadiest));
        if let Some(pairs) = &values.pairs {
            page.subsection("Pairs of colour-bound pieces").text(&format!(
                "In {}. Two on unlike colours are worth twice one alone, and the bonus.",
                lead.unit
            ));
            page.table(&self.pairs_table(lead, pairs));
        }
        if values.by_budget.len() > 1 {
            page.subsection("By search budget").text(&format!(
                "In {}. Most of the time went to the games at {} simulations.",
                steadiest.unit, values.sims
            ));
            page.table(&self.budget_table(&steadiest));
        }
    }

    /// A chart of the results at each of some budgets.
    fn results_chart(&self, budgets: &[(String, &Balance)]) -> Markup {
        (if self.is_solitaire() { charts::reached } else { charts::results })(self, budgets)
    }

    fn strongest_play_part(&self, page: &mut Page) {
        let rows = self.headline.by_strength.iter().map(|row| (row.budget(), &row.balance));
        let rows: Vec<_> = rows.collect();
        page.text(&self.players_sentence())
            .add(self.results_chart(&rows))
            .table(&self.strength_table());
        if let Some(sentence) = self.strength_sentence() {
            let score = |(budget, row): &(String, &Balance)| charts::Score {
                label: budget.clone(),
                estimate: row.scores[0],
                par: self.fair_score(),
                games: row.games - row.unfinished(),
            };
            let scores: Vec<_> = rows.iter().map(score).collect();
            page.subsection("With deeper search").text(&sentence);
            if self.payoff.is_none() {
                page.add(charts::scores(&scores, &format!("the score of {}", self.sides()[0])));
            }
        }
        if !self.headline.pairings.is_empty() {
            let all_count =
                || "No learner is shown to have failed on either side, so all count.".into();
            page.subsection("Learner against learner")
                .text(&self.best_learners_sentence().unwrap_or_else(all_count))
                .folded(&format!("The score of {} in each pairing", self.sides()[0]), |page| {
                    page.table(&self.pairings_table())
                });
        }
    }

    fn balance_section(&self, page: &mut Page) {
        let text = match self.payoff {
            _ if self.is_solitaire() => "The solve command may do better.".into(),
            Some(unit) => format!(
                "A seat's payoff is its {unit} less the mean of the others', so a fair seat gets 0."
            ),
            None => format!("A win scores 100% and a draw {:.0}%.", 100.0 * self.fair_score()),
        };
        page.section(self.balance_heading())
            .text(&format!("Games from the initial position. {text}"));
        if !self.headline.by_strength.is_empty() {
            self.strongest_play_part(page);
        }
        let rows = self.balance.iter().map(|row| (budget(MCTS, row.sims), row));
        page.subsection("In quick play").text(&format!(
            "Here one network has every side, and noise varies its moves. That flattens a lead, or gives it to the side that is easier to play. {}",
            self.trend_sentence().unwrap_or_default()
        ));
        page.add(self.results_chart(&rows.collect::<Vec<_>>())).table(&self.balance_table());
        let is_warned_of = |note: &String| self.warnings.iter().any(|it| it.text == *note);
        if let Some(sentence) = self.unfinished_note().filter(|note| !is_warned_of(note)) {
            page.note(&sentence);
        }
        page.subsection("With less noise, and more")
            .text(&self.noise_sentence())
            .table(&self.noise_table());
        if let Some(other) = &self.other_start {
            page.subsection("The army, or the move?")
                .text(&self.other_start_sentence().unwrap_or_default())
                .table(&self.other_start_table(other));
        } else if self.sides_differ {
            page.note("The sides differ, but the worth of moving first is not told apart from that of the army here. That takes two sides, either of which can start.");
        }
        if let (Some(set_ups), Some(sentence)) = (&self.set_ups, self.set_ups_sentence()) {
            page.subsection("Choosing set-ups in secret").text(&sentence);
            if !set_ups.armies.is_empty() {
                page.text("Whether a trade pays: each choice of pieces, in any order, against a set-up that is drawn at random.")
                    .table(&self.armies_table(set_ups));
            }
            if let Some(equilibrium) = &set_ups.equilibrium {
                self.equilibrium_part(page, &set_ups.orders, equilibrium);
            }
        }
    }

    fn equilibrium_part(
        &self,
        page: &mut Page,
        orders: &[Vec<String>; 2],
        equilibrium: &Equilibrium,
    ) {
        let shown = [0, 1].map(|side| {
            let mut shown = equilibrium.ranked(side);
            shown.truncate(if shown.len() > WHOLE_MATRIX { PART_OF_MATRIX } else { WHOLE_MATRIX });
            shown.sort_unstable();
            shown
        });
        let names =
            [0, 1].map(|side| shown[side].iter().map(|&it| orders[side][it].clone()).collect());
        let row = |&row: &usize| shown[1].iter().map(|&it| equilibrium.matrix[row][it]).collect();
        page.add(charts::matrix(&self.sides(), &names, &Vec::from_iter(shown[0].iter().map(row))));
        if names != *orders {
            page.note(&format!(
                "Of {} set-ups against {}, these are the likeliest to be worth choosing. The whole matrix is in set-up-matrix.csv.",
                orders[0].len(),
                orders[1].len()
            ));
        }
        page.note("Orders run from file a. Each entry rests on few games, so it is drawn toward what its row and column suggest.");
        for (side, name) in self.sides().iter().enumerate() {
            let summary = format!(
                "The best mix for {name}, which scores {} against its best reply",
                percent(Some(equilibrium.guaranteed[side]))
            );
            page.folded(&summary, |page| {
                page.table(&self.mix_table(side, &orders[side], equilibrium))
            });
        }
        let cells = (0..orders[0].len())
            .flat_map(|row| (0..orders[1].len()).map(move |column| [row, column]));
        page.attach(
            &Table::of("set-up-matrix", cells)
                .column("first side's order", |cell| Cell::Text(orders[0][cell[0]].clone()))
                .column("second side's order", |cell| Cell::Text(orders[1][cell[1]].clone()))
                .column("first side's score", |cell| {
                    Cell::Share(Some(equilibrium.matrix[cell[0]][cell[1]]))
                })
                .finish(),
        );
    }

    fn play_section(&self, page: &mut Page) {
        let row = self.quickest();
        page.section("What the games are like").text(&format!(
            "From the {} games of quick play at {} simulations.",
            count(row.games),
            row.sims
        ));
        page.subsection("How they end").table(&self.endings_table());
        page.subsection("How long they are")
            .text(&self.length_sentence())
            .add(charts::lengths(&self.play.lengths))
            .attach(&self.lengths_table());
        page.subsection("Openings").text("The effective number says how many equally likely positions would vary as much. It can't pass the number of games, and fewer were played without the extra noise.").table(&self.openings_table());
        if !self.play.first_moves.is_empty() {
            page.subsection("The best first moves").text("Ranked by the low end of the interval. Moves whose intervals overlap may well be in another order.").table(&self.first_moves_table());
        }
        if !self.is_solitaire() && !self.rules.only_placing {
            page.subsection("How much the pieces move")
                .text(&self.idle_sentence())
                .table(&self.activity_table());
        }
        if !self.is_solitaire() {
            page.titled_list("Forced wins", &self.forced_win_sentences());
        }
        if let Some(sentence) = self.depth_sentence() {
            page.subsection("Does skill matter?").text(&sentence).table(&self.depth_table());
        }
    }

    fn learning_section(&self, page: &mut Page) {
        page.section("How it learned").text(&format!(
            "{} The chart has earlier networks {} the last, with the same openings. A curve that is still well short of the last network's level late on means that more time would give a stronger player, and perhaps other figures.",
            self.training_sentence(),
            if self.is_solitaire() { "beside" } else { "against" }
        ));
        page.add(charts::learning_curve(self))
            .folded("The figures", |page| page.table(&self.curve_table()));
    }

    fn rules_section(&self, page: &mut Page) {
        let rules = &self.rules;
        let unvalued = rules
            .pieces
            .iter()
            .filter(|piece| self.pieces.iter().all(|valued| valued.letter != piece.letter));
        let moves: Vec<_> = rules
            .pieces
            .iter()
            .map(|piece| format!("{} {}: {}", piece.letter, piece.name, piece.moves))
            .collect();
        page.section("The rules")
            .text(&format!("The board has {} files and {} ranks.", rules.files, rules.ranks));
        if !rules.only_placing {
            page.add(board::cards(
                rules,
                unvalued.map(|piece| (piece.letter, Vec::new())).collect(),
            ));
        }
        page.list(&moves).list(&rules.sentences);
        page.titled_list("Assumptions", &self.assumptions)
            .titled_list("What the source claims", &self.claims);
        page.folded("The definition", |page| page.code(&rules.definition));
    }

    fn provenance_section(&self, page: &mut Page) {
        let made = &self.provenance;
        let time = made.seconds.map(|seconds| format!(", in {}", duration(seconds.floor())));
        let seeds = (self.seeds > 1).then(|| format!(" for the first of {} learners", self.seeds));
        page.section("To reproduce it").text(&format!(
            "Dasapada {} made this with seed {}, {} training games{} and {} measured games{}. In the campaign's folder, run:",
            made.version, self.seed, count(self.training.games), seeds.unwrap_or_default(), count(made.measured_games), time.unwrap_or_default()
        ));
        page.code(&made.command);
        page.note("On the same kind of machine that gives these very figures, if the campaign had one seed and learned in one go. Otherwise it gives an independent check. report.json has every figure, and the folder \"tables\" has the tables as CSV.");
        if let Some(settings) = &made.settings {
            page.folded("The settings", |page| page.code(settings));
        }
    }
}
