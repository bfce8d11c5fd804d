//! An exhaustive search for the quickest forced win, which needs no evaluator.

use dasapada_rules::{Actor, Game, GameState, Seat};

/// This bounds the recursion.
const MOST_PLIES: u32 = 255;
/// The positions between two calls of `go_on`.
const POLL: u64 = 1024;

/// The caller has ended the search.
struct Stopped;

struct MateSearch<'a, G: Game> {
    game: &'a G,
    winner: Seat,
    history: Vec<u64>,
    /// By the plies that are left, as are the killer moves.
    buffers: Vec<Vec<G::Move>>,
    killers: Vec<Option<G::Move>>,
    nodes: u64,
    go_on: &'a mut dyn FnMut(u64) -> bool,
}

/// The quickest win for the mover within `plies` that starts with one of `moves`, against the
/// longest defence. A win must hold whatever the other sides play and the dice show.
///
/// `go_on` is asked now and then, with the number of positions visited, which is also returned.
pub fn find_mate<G: Game>(
    line: &GameState<G>,
    moves: &[G::Move],
    plies: u32,
    go_on: &mut dyn FnMut(u64) -> bool,
) -> (Option<Vec<G::Move>>, u64) {
    let (game, plies) = (line.game(), plies.min(MOST_PLIES) as usize);
    let Actor::Player(winner) = game.actor(line.position()) else { return (None, 0) };
    let (buffers, killers) = (vec![Vec::new(); plies + 1], vec![None; plies + 1]);
    let mut search = MateSearch {
        game,
        winner,
        history: line.history().to_vec(),
        buffers,
        killers,
        nodes: 0,
        go_on,
    };
    let found =
        (1..=plies).find_map(|plies| search.branch(line.position(), moves, plies).transpose());
    (found.and_then(Result::ok).map(|line| line.into_iter().rev().collect()), search.nodes)
}

impl<G: Game> MateSearch<'_, G> {
    /// A forced win within `plies`, with its last move first.
    fn prove(
        &mut self,
        position: &G::Position,
        plies: usize,
    ) -> Result<Option<Vec<G::Move>>, Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL) && !(self.go_on)(self.nodes) {
            return Err(Stopped);
        }
        if let Some(outcome) = self.game.outcome(position, &self.history) {
            return Ok((outcome.scores[self.winner] == 1.0).then(Vec::new));
        }
        if plies == 0 {
            return Ok(None);
        }
        let (mut moves, killer) = (std::mem::take(&mut self.buffers[plies]), self.killers[plies]);
        moves.clear();
        self.game.moves(position, &mut moves);
        if let Some(place) = moves.iter().position(|&mv| Some(mv) == killer) {
            moves.swap(0, place);
        }
        let found = self.branch(position, &moves, plies);
        self.buffers[plies] = moves;
        found
    }

    /// The winner's side needs one of `moves` to win. For anyone else, they all must.
    fn branch(
        &mut self,
        position: &G::Position,
        moves: &[G::Move],
        plies: usize,
    ) -> Result<Option<Vec<G::Move>>, Stopped> {
        let seating = self.game.seating();
        let attacks = matches!(self.game.actor(position), Actor::Player(mover) if seating.side(mover) == seating.side(self.winner));
        let mut longest: Option<Vec<_>> = None;
        self.history.push(self.game.key(position));
        for &mv in moves {
            let mut found = self.prove(&self.game.play(position, mv), plies - 1)?;
            found.iter_mut().for_each(|line| line.push(mv));
            if found.is_some() == attacks {
                (longest, self.killers[plies]) = (found, Some(mv));
                break;
            }
            if found.as_ref().map(Vec::len) > longest.as_ref().map(Vec::len) {
                longest = found;
            }
        }
        self.history.pop();
        Ok(longest)
    }
}
