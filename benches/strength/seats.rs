//! Games of one player or four: does a seat do better for having the later network?

use anyhow::{Context, Result};
use dasapada_measure::{Estimate, Source, mean_of_narrow};
use dasapada_net::Encode;
use dasapada_selfplay::{Agent, Arena, Settings, play_numbered};

/// Gives `later` each seat in turn, with `earlier` in all the others, a partner's too. It gains if
/// its interval lies above that of `earlier` in the same seat. An unfinished game counts against it.
pub fn gains<G: Encode>(
    arena: &Arena<G>,
    name: &str,
    [later, earlier]: [Agent; 2],
    games: u64,
    settings: &Settings,
) -> Result<bool> {
    let (game, seating) = (arena.game, arena.game.seating());
    let play = |taken: Option<usize>| {
        let agents: Vec<_> = (0..seating.players())
            .map(|seat| if Some(seat) == taken { later } else { earlier })
            .collect();
        play_numbered(
            0..games,
            |_| true,
            |number| arena.seated_game(0, number, &agents, settings).record.scores,
        )
    };
    let mean = |results: &[Option<Vec<f32>>], seat: usize, unfinished: f32| {
        let score =
            |scores: &Option<Vec<f32>>| scores.as_ref().map_or(unfinished, |scores| scores[seat]);
        let scores: Vec<_> =
            results.iter().map(|scores| (Source::default(), score(scores).into())).collect();
        mean_of_narrow(&scores).context("no games were played")
    };
    let shown = |score: Estimate| {
        let Estimate { value, low, high } =
            score.map(|score| game.payoff().map_or(100.0 * score, |payoff| payoff.of_mean(score)));
        format!(
            "{value:.1}{} ({low:.1} to {high:.1})",
            game.payoff().map_or("%".into(), |payoff| format!(" {}", payoff.unit))
        )
    };
    let (baseline, mut passed) = (play(None), true);
    for (seat, player) in game.spec().seats.players().iter().enumerate() {
        let (with, without) = (mean(&play(Some(seat)), seat, 0.0)?, mean(&baseline, seat, 1.0)?);
        println!(
            "{player}: {}, where {name} gets {}, in {games} games each",
            shown(with),
            shown(without)
        );
        passed &= with.low > without.high;
    }
    Ok(passed)
}
