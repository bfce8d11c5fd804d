//! The exhaustive search for a mate, as a part of either search's analysis.

use dasapada_rules::{Game, GameState};
use dasapada_search::{Variation, find_mate};

use crate::{Analysis, Limits};

/// The nodes of the usual search that come first, so that there is a sound move if this is stopped.
pub(crate) const NODES_BEFORE: u64 = 1024;
/// Where it gives up, if nothing else limits it.
const MOST_NODES: u64 = 50_000_000;

/// Looks among `moves` for the mate that `limits` ask for, and counts its nodes in `analysis`. A mate
/// that it finds becomes the best line there. Returns whether there is one.
pub(crate) fn seek<G: Game>(
    state: &GameState<G>,
    moves: &[G::Move],
    limits: &Limits<G::Move>,
    analysis: &mut Analysis<G::Move>,
    go_on: &mut dyn FnMut(&Analysis<G::Move>) -> bool,
) -> bool {
    let (before, plies) =
        (analysis.nodes, limits.mate.unwrap_or(0).saturating_mul(2).saturating_sub(1));
    let (found, visited) = find_mate(state, moves, plies, &mut |visited| {
        analysis.nodes = before + visited;
        go_on(analysis) && !(limits.are_open() && visited >= MOST_NODES)
    });
    analysis.nodes = before + visited;
    let Some(moves) = found else { return false };
    let (depth, lines) = (moves.len() as u32, &mut analysis.lines);
    lines.retain(|line| line.moves[0] != moves[0]);
    lines.insert(0, Variation { moves, score: 1.0, plies_left: Some(depth), depth });
    lines.truncate(limits.lines);
    true
}
