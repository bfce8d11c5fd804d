//! Has a campaign learned? Plays its last network against weaker players, with paired openings.
//!
//! `cargo bench --bench strength -- DIR` fails if a score misses its target.

mod seats;
mod uct;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use dasapada_campaign::Store;
use dasapada_engine::History;
use dasapada_measure::{Estimate, Source, mean};
use dasapada_net::{Encode, Network};
use dasapada_rules::random::stream;
use dasapada_rules::{Actor, Seat, with_game};
use dasapada_selfplay::{Agent, Arena, play_numbered};
use rand::seq::IndexedRandom;

/// Simulations a move for both sides, against random-rollout UCT.
const UCT_SIMS: u32 = 800;
const OPENING_PLIES: usize = 4;

#[derive(Parser)]
struct Arguments {
    /// A campaign's folder. Without one there is nothing to do
    folder: Option<PathBuf>,
    /// Games against each earlier network
    #[arg(long, default_value_t = 400)]
    games: u64,
    /// Games against random-rollout UCT, which is slow
    #[arg(long, default_value_t = 0)]
    uct_games: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let Some(folder) = &arguments.folder else {
        println!("skipped: name a campaign, as in `cargo bench --bench strength -- runs/chess`");
        return Ok(());
    };
    let campaign = Store::read(folder)?;
    with_game!(&campaign.variant.rules, game => play_matches(&campaign, game, &arguments))
}

fn play_matches<G: Encode>(campaign: &Store, game: &G, arguments: &Arguments) -> Result<()> {
    let (generations, settings) = (campaign.generations()?, &campaign.settings);
    // Another seed than the campaign's, so that the openings are new.
    let arena = Arena::new(game, campaign.seed.wrapping_add(1));
    let last = generations.last().context("the campaign has no network")?;
    let network = Network::new(&campaign.weights(game, last)?);
    let agent = Agent::new(&network, last.games, settings.search);
    let mut passed = true;

    let minute = generations
        .iter()
        .find(|generation| generation.seconds >= 60.0)
        .filter(|minute| minute.number < last.number);
    for (name, earlier, target) in
        [("untrained", generations.first(), 0.8), ("one-minute", minute, 0.5)]
    {
        let Some(earlier) = earlier else { continue };
        let network = Network::new(&campaign.weights(game, earlier)?);
        let opponent = Agent::new(&network, earlier.games, settings.search);
        let (name, seating) = (format!("the {name} network"), game.seating());
        if seating.sides() == 2 {
            let score = paired(&name, arguments.games, |pair, side| {
                let record =
                    arena.match_game(0, pair, [agent, opponent], side, &settings.selfplay).record;
                Some(record.scores?[side])
            })?;
            passed &= score.low > target;
        }
        if seating.players() != 2 {
            passed &= seats::gains(
                &arena,
                &name,
                [agent, opponent],
                arguments.games,
                &settings.selfplay,
            )?;
        }
    }
    if arguments.uct_games > 0 {
        ensure!(game.seating().players() == 2, "UCT plays games of two players only");
        let agent = Agent { settings: settings.search.with_sims(UCT_SIMS), ..agent };
        let play = |pair, side| against_uct(&arena, &agent, pair, Seat::new(side));
        passed &= paired(&format!("UCT at {UCT_SIMS} simulations"), arguments.uct_games, play)?
            .value
            >= 0.95;
    }
    ensure!(passed, "a target was missed");
    Ok(())
}

/// Plays each opening from both sides. A game stopped by the ply cap counts as a loss.
fn paired(
    opponent: &str,
    games: u64,
    play: impl Fn(u64, usize) -> Option<f32> + Sync,
) -> Result<Estimate> {
    let results = play_numbered(0..games, |_| true, |number| play(number / 2, number as usize % 2));
    let scores: Vec<_> =
        results.iter().map(|score| (Source::default(), score.unwrap_or(0.0).into())).collect();
    let score = mean(&scores).context("no games were played")?;
    let Estimate { value, low, high } = score.map(|share| 100.0 * share);
    let capped = results.iter().filter(|score| score.is_none()).count();
    println!(
        "against {opponent}: {value:.1}% ({low:.1} to {high:.1}) in {games} games, {capped} capped"
    );
    Ok(score)
}

fn against_uct<G: Encode>(arena: &Arena<G>, agent: &Agent, pair: u64, side: Seat) -> Option<f32> {
    let (game, random) = (arena.game, &mut stream(arena.seed, "against UCT", pair));
    let (mut history, mut player) =
        (History::new(game, game.start(random), &[]), arena.player(*agent));
    while history.moves().len() < uct::MAX_PLIES {
        let line = history.line();
        if let Some(outcome) = line.outcome() {
            return Some(outcome.scores[side]);
        }
        let mv = match game.actor(line.position()) {
            _ if line.plies() < OPENING_PLIES => *line.moves().choose(random)?,
            actor if actor == Actor::Player(side) => player.choose(&history, 0.0, random).ok()?.mv,
            _ => uct::choose(line, UCT_SIMS, random)?,
        };
        history.play(mv);
    }
    None
}
