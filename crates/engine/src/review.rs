//! Judging each move of a game against the best that a player finds.

use dasapada_rules::{Actor, Game, Seat};
use dasapada_search::Variation;

use crate::{EngineError, History, Limits, Player};

/// One move that was played, beside the best one.
pub struct Judgement<M> {
    pub mover: Seat,
    pub best: Variation<M>,
    pub played: Variation<M>,
}

/// A judgement for each ply of `game` but the throws, for as long as `go_on` agrees. Each position
/// gets one search within `limits`, and another if its move was not the best.
pub(crate) fn review<G: Game>(
    player: &mut dyn Player<G>,
    game: &History<G>,
    limits: &Limits<G::Move>,
    go_on: &mut dyn FnMut() -> bool,
) -> Result<Vec<Option<Judgement<G::Move>>>, EngineError> {
    let rules = game.line().game();
    let (mut history, mut judged) = (History::new(rules, game.start().clone(), &[]), Vec::new());
    player.new_game()?;
    for &mv in game.moves() {
        let mut search = |moves| {
            let limits = Limits { moves, ..Limits::new(limits.nodes, limits.time) };
            let analysis = player.analyse(&history, &limits, &mut |_| go_on())?;
            Ok(analysis.and_then(|analysis| analysis.lines.into_iter().next()))
        };
        judged.push(match (rules.actor(history.line().position()), search(None)?) {
            (Actor::Player(mover), Some(best)) => {
                let played =
                    if best.moves[0] == mv { Some(best.clone()) } else { search(Some(vec![mv]))? };
                played.map(|played| Judgement { mover, best, played })
            }
            _ => None,
        });
        history.play(mv);
        if !go_on() {
            break;
        }
    }
    Ok(judged)
}
