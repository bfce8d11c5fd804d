//! Lines of play to show: typical games, and wins that search can prove.

use std::collections::BTreeSet;

use dasapada_engine::Search;
use dasapada_formats::pgn::{Recordable, numbered};
use dasapada_net::Encode;
use dasapada_records::GameRecord;
use dasapada_report::{ForcedWin, Frame, Play, TypicalGame};
use dasapada_rules::random::stream;
use dasapada_rules::{Actor, BoardGame, Game, GameState, Scores};
use dasapada_search::alphabeta;
use dasapada_selfplay::{Agent, Arena, moves_of};

use super::description::picture;
use super::summary::{SHORT_GAME, Summary};
use crate::store::Proof;

/// A result is shown if it ends this share of the games.
const COMMON: f64 = 0.03;
/// So many of the shortest games are searched for traps, with so many simulations.
const TRAPS: usize = 12;
const TRAP_SIMS: u32 = 1000;
/// A trap is worth showing if it is sprung within so many plies.
const TRAP_PLIES: usize = 10;

/// Whether every game starts from the same position.
fn has_one_start(game: &impl Game) -> bool {
    let key = |number| game.key(&game.start(&mut stream(0, "shown", number)));
    (1..64).all(|number| key(number) == key(0))
}

/// Whether a result of the solver's would be that of the whole game.
pub(crate) fn can_be_solved(game: &impl BoardGame) -> bool {
    alphabeta::suits(game) && game.payoff().is_none() && has_one_start(game)
}

pub(super) struct Showcase<'a, G: Encode> {
    pub arena: &'a Arena<'a, G>,
    /// The last network.
    pub agent: Agent<'a>,
}

impl<'a, G: Encode + Recordable> Showcase<'a, G> {
    /// Every position of a record that has been checked, with its history.
    fn lines(&self, record: &GameRecord) -> Option<Vec<GameState<'a, G>>> {
        let mut line =
            GameState::new(self.arena.game, self.arena.game.parse_fen(&record.start).ok()?);
        let mut lines = vec![line.clone()];
        for mv in &record.moves {
            line.play_text(mv).ok()?;
            lines.push(line.clone());
        }
        Some(lines)
    }

    /// For each common result, the game of median length among those with its commonest ending.
    pub fn typical_games(&self, games: &[&Summary], search: Search) -> Vec<TypicalGame> {
        let sides = self.arena.game.seating().sides();
        let pool: Vec<_> = games.iter().copied().filter(|game| game.record.is_some()).collect();
        let typical = |winner: Option<usize>| {
            let ended = pool.iter().filter(|game| game.scores.is_some());
            let mut alike: Vec<_> = ended.filter(|game| game.winner(sides) == winner).collect();
            alike.sort_by_key(|game| (&game.ending, game.plies));
            let commonest =
                alike.chunk_by(|a, b| a.ending == b.ending).max_by_key(|run| run.len())?;
            let record = commonest[commonest.len() / 2].record.as_ref()?;
            (alike.len() as f64 >= COMMON * pool.len() as f64)
                .then(|| self.annotate(record, search, winner))?
        };
        (0..sides).map(Some).chain([None]).filter_map(typical).collect()
    }

    fn annotate(
        &self,
        record: &GameRecord,
        search: Search,
        winner: Option<usize>,
    ) -> Option<TypicalGame> {
        let (game, lines, mut judge) =
            (self.arena.game, self.lines(record)?, self.arena.searcher(&self.agent));
        let evaluation = |line: &GameState<G>| {
            let scores = line
                .outcome()
                .map_or_else(|| judge.evaluate(line.position()).scores(), |outcome| outcome.scores);
            let figure =
                |&score: &f32| game.payoff().map_or(score.into(), |payoff| payoff.of(score));
            scores.0[..game.seating().sides()]
                .iter()
                .map(|score| (1e3 * figure(score)).round() / 1e3)
                .collect()
        };
        let (start, moves) = moves_of(game, record).ok()?;
        let texts = std::iter::once(String::new()).chain(numbered(game, &start, &moves));
        let frame = |(line, written): (&GameState<G>, String)| {
            let held = game
                .in_hand(line.position())
                .map(|piece| game.spec()[piece.kind()].letter_for(piece.player()));
            let placement = game.fen(line.position()).split([' ', '[']).take(1).collect();
            Frame { written, placement, hands: held.collect() }
        };
        Some(TypicalGame {
            sims: record.sims,
            search: search.to_string(),
            start: record.start.clone(),
            moves: record.moves.clone(),
            ending: record.ending.clone(),
            winner,
            evaluations: lines.iter().map(evaluation).collect(),
            frames: lines.iter().zip(texts).map(frame).collect(),
            last: picture(game.spec(), game.board(lines.last()?.position())),
        })
    }

    /// Adds to `play` the `proof` from the initial position, and short of a win the traps that the
    /// shortest games fell into.
    pub fn add_proofs(&self, play: &mut Play, proof: Option<&Proof>, games: &[&Summary]) {
        let (is_fixed, sides) = (has_one_start(self.arena.game), self.arena.game.seating().sides());
        let records = || games.iter().filter_map(|game| Some((game, game.record.as_deref()?)));
        play.forced_draw = proof.is_some_and(|proof| proof.score == 0.5);
        if let Some(Proof { score, line }) = proof.filter(|_| !play.forced_draw) {
            let seat = usize::from(*score < 0.5);
            play.forced_wins = vec![ForcedWin { seat, line: line.clone(), ..ForcedWin::default() }];
            return;
        }
        let mut short: Vec<_> = records()
            .filter(|(game, _)| game.plies <= SHORT_GAME && game.winner(sides).is_some())
            .collect();
        short.sort_by_key(|(game, _)| (game.plies, game.fingerprint));
        short.dedup_by_key(|(game, _)| game.fingerprint);
        let trap = |(_, record): (_, &GameRecord)| {
            let earlier = self.lines(record)?.into_iter().enumerate().rev().skip(1);
            let (ply, win) = earlier
                .map_while(|(ply, line)| Some((ply, self.as_win(self.solve(line, TRAP_SIMS)?)?)))
                .last()?;
            let set_up = (!is_fixed).then(|| record.start.clone());
            (ply <= TRAP_PLIES).then(|| ForcedWin {
                set_up,
                after: record.moves[..ply].into(),
                ..win
            })
        };
        let mut traps: Vec<_> = short.into_iter().take(TRAPS).filter_map(trap).collect();
        traps.sort_by_key(|trap| (trap.after.len(), trap.after.clone(), trap.set_up.clone()));
        // Many lines lead into one trap, and the shortest stands for them.
        let mut seen = BTreeSet::new();
        traps.retain(|trap| seen.insert(trap.line.clone()));
        play.forced_wins = traps;
    }

    /// The result that search proves here, with its line for as long as search still sees it.
    fn solve(&self, mut line: GameState<G>, sims: u32) -> Option<(Scores, Vec<String>)> {
        let (game, mut search) = (self.arena.game, self.agent.settings.with_sims(sims));
        search.candidates = usize::MAX;
        let (mut searcher, random) = (
            self.arena.searcher(&Agent { settings: search, ..self.agent }),
            &mut stream(0, "proof", 0),
        );
        let (mut proven, mut moves) = (None::<Scores>, Vec::new());
        while line.outcome().is_none()
            && game.actor(line.position()) != Actor::Chance
            && moves.len() < SHORT_GAME
        {
            let choice = searcher.search(&line, 0.0, random);
            if !choice.solved {
                break;
            }
            proven.get_or_insert(choice.values.scores());
            moves.push(game.move_text(line.position(), choice.mv));
            line.play(choice.mv);
        }
        Some((proven?, moves))
    }

    fn as_win(&self, (scores, moves): (Scores, Vec<String>)) -> Option<ForcedWin> {
        // With dice or more rivals, an exact value is not a certain win.
        let game = self.arena.game;
        let has_chance = game.actor(&game.start(&mut stream(0, "proof", 0))) == Actor::Chance;
        let is_winner = |&seat: &usize| scores.0[seat] > if has_chance { 0.999 } else { 0.5 };
        let seat = (0..2).find(is_winner).filter(|_| game.seating().sides() == 2)?;
        Some(ForcedWin { seat, line: moves, ..ForcedWin::default() })
    }
}
