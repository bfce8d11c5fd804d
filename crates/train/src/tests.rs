use burn::optim::GradientsParams;
use burn::tensor::{IndexingUpdateOp, Tensor};
use dasapada_formats::testing;
use dasapada_net::simd::Simd;
use dasapada_net::{Encode, Layout, MoverValues, NetEvaluator, Network, Part, STEPS, Weights};
use dasapada_records::{GameRecord, Purpose, Sample};
use dasapada_rules::random::stream;
use dasapada_rules::{Actor, with_game};
use dasapada_search::{Evaluator, Spread, Values};
use dasapada_selfplay::{Agent, Arena};
use rand::RngExt;

use crate::batch::Batch;
use crate::model::{Model, SPARSE};
use crate::optimiser::adam_w;
use crate::replay_buffer::value_targets;
use crate::tensors::{indices, matrix, with_numbers};
use crate::{Device, Losses, ReplayBuffer, Settings, TrainError, Trainer};

#[cfg(feature = "gpu")]
mod gpu;

fn cpu() -> burn::tensor::Device {
    Device::Cpu.open().unwrap()
}

/// Weights with no part at zero, so that a slip in any of them shows. Rounding them for the
/// evaluator changes nothing.
fn busy_weights(layout: &Layout) -> Weights {
    let (mut weights, random) = (Weights::blank(layout, 256), &mut stream(1, "weights", 0));
    for part in Part::ALL {
        weights[part].fill_with(|| f32::from(random.random_range(-32_i8..=32)) / STEPS);
    }
    weights
}

fn buffer_of<G: Encode>(arena: &Arena<G>, weights: &Weights, games: u64) -> ReplayBuffer<G> {
    let network = Network::new(weights);
    let agent = Agent::new(&network, 0, Default::default());
    let mut buffer = ReplayBuffer::after(0);
    for number in 0..games {
        let played = arena.training_game(number, agent, &Default::default());
        buffer.add(arena.game, &played.record, &Settings::default()).unwrap();
    }
    buffer
}

/// The sparse sums by burn's own operations, with none of our kernels.
fn sums_by_burn(model: &Model, batch: &Batch) -> [Tensor<2>; 4] {
    SPARSE.map(|part| {
        let (table, bags) = (model.part(part), &batch.bags[part as usize]);
        let rows = indices(bags.rows().iter().map(|&row| row.into()).collect(), &cpu());
        let owners = indices(
            (0..).zip(bags.iter()).flat_map(|(owner, rows)| vec![owner; rows.len()]).collect(),
            &cpu(),
        );
        Tensor::zeros([bags.count(), table.dims()[1]], &cpu()).select_assign(
            0,
            owners,
            table.select(0, rows),
            IndexingUpdateOp::Add,
        )
    })
}

fn assert_close(ours: &[f32], burns: &Tensor<2>, what: &str) {
    with_numbers(burns, |burns| {
        assert_eq!(ours.len(), burns.len(), "{what}");
        assert!(burns.iter().any(|number| number.abs() > 1e-3), "{what} is all zero");
        let worst = ours.iter().zip(burns).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(worst < 2e-5, "{what} differs by {worst}");
    });
}

#[test]
fn the_evaluator_agrees_with_burn_on_every_instruction_set() {
    fn check<G: Encode>(game: &G) {
        let arena = Arena::new(game, 1);
        let weights = busy_weights(arena.encoder.as_ref());
        let buffer = buffer_of(&arena, &weights, 2);
        let (model, batch) = (
            Model::new(&weights, &cpu()),
            Batch::new(game, &arena.encoder, buffer.examples.iter()),
        );
        let outputs = model.forward(sums_by_burn(&model, &batch), &batch);
        let (network, mut first) = (Network::new(&weights), None);
        for simd in Simd::available() {
            let mut evaluator = NetEvaluator::new(game, &arena.encoder, &network).with_simd(simd);
            let (mut values, mut logits, mut spreads) = (Vec::new(), Vec::new(), Vec::new());
            for position in buffer.examples.iter().map(|example| &example.position) {
                let (mut memo, mut moves) = (Default::default(), Vec::new());
                game.moves(position, &mut moves);
                moves.truncate(if game.actor(position) == Actor::Chance { 1 } else { usize::MAX });
                let said =
                    MoverValues::target(game, position, evaluator.value(position, &mut memo));
                values.extend_from_slice(&said.0[..weights.layout().heads()]);
                spreads.extend([evaluator.spread(&memo).down, evaluator.spread(&memo).up]);
                evaluator.policy(position, &memo, &moves, &mut logits);
            }
            assert_close(&values, &outputs.values, "the value");
            assert_close(&logits, &outputs.logits, "the policy");
            assert_close(&spreads, &outputs.spreads, "the spread");
            let numbers = (values, logits, spreads);
            assert!(
                *first.get_or_insert(numbers.clone()) == numbers,
                "{} gives other bits",
                simd.name()
            );
        }
    }
    testing::variants().iter().for_each(|variant| with_game!(&variant.rules, game => check(game)));
}

#[test]
fn scattered_gradients_equal_those_of_autodiff() {
    with_game!(&testing::variant("chess").rules, game => {
        let arena = Arena::new(game, 2);
        let weights = busy_weights(arena.encoder.as_ref());
        let buffer = buffer_of(&arena, &weights, 1);
        let (model, batch) = (Model::new(&weights, &cpu()), Batch::new(game, &arena.encoder, buffer.examples.iter()));
        let loss = model.forward(sums_by_burn(&model, &batch), &batch).loss(&batch);
        let burns = GradientsParams::from_grads(loss.total(2.0).backward(), &model);
        // A GPU's way of summing runs anywhere.
        for way in [Device::Cpu, Device::Gpu] {
            let (_, ours) = model.gradients(&batch, 2.0, way);
            for part in Part::ALL {
                let [ours, burns] = [&ours, &burns].map(|gradients| gradients.get::<2>((part as u64).into()).unwrap());
                with_numbers(&ours, |ours| assert_close(ours, &burns, &format!("the gradient of {part:?}")));
            }
        }
    });
}

#[test]
fn training_lowers_both_losses_widens_and_resumes_exactly() {
    with_game!(&testing::variant("draughts").rules, game => {
        let arena = Arena::new(game, 3);
        let weights = Weights::untrained(arena.encoder.as_ref(), 128, &mut stream(3, "weights", 0));
        let [early, middle, late] = [4, 8, 16].map(|games| buffer_of(&arena, &weights, games));
        let settings = Settings { reuse: 20.0, widen_after: middle.positions() + 1, max_width: 256, ..Settings::default() };
        let train = |trainer: &mut Trainer, buffer| {
            let mut losses = Losses::default();
            trainer.catch_up(game, &arena.encoder, buffer, 3, &mut losses).unwrap();
        };
        let mut trainer = Trainer::new(weights.clone(), 0, settings, Device::Cpu).unwrap();
        train(&mut trainer, &early);
        assert_eq!(trainer.weights().width(), 128);
        let mut resumed = Trainer::resume(trainer.weights().clone(), trainer.batches(), trainer.checkpoint(), settings, Device::Cpu).unwrap();
        for buffer in [&middle, &late] {
            train(&mut trainer, buffer);
            train(&mut resumed, buffer);
            assert!(trainer.weights() == resumed.weights());
        }
        assert_eq!(trainer.weights().width(), 256);

        let batch = Batch::new(game, &arena.encoder, late.examples.iter());
        let [before, after] = [&weights, trainer.weights()].map(|weights| Model::new(weights, &cpu()).gradients(&batch, 1.0, Device::Cpu).0);
        assert!(after.value.into_scalar::<f32>() < 0.5 * before.value.into_scalar::<f32>());
        assert!(after.policy.into_scalar::<f32>() < before.policy.into_scalar::<f32>());

        let mut wild = Trainer::new(weights, 0, Settings { rate: 1e30, ..settings }, Device::Cpu).unwrap();
        let result = wild.catch_up(game, &arena.encoder, &late, 3, &mut Losses::default());
        assert!(matches!(result, Err(TrainError::Diverged(_))));
    });
}

#[test]
fn a_tenth_of_the_values_move_further_than_each_learned_spread() {
    with_game!(&testing::variant("draughts").rules, game => {
        let arena = Arena::new(game, 4);
        let weights = Weights::untrained(arena.encoder.as_ref(), 128, &mut stream(4, "weights", 0));
        let mut buffer = buffer_of(&arena, &weights, 16);
        // In even games that search sees evenly from 0.1 below to 0.6 above, the spreads are 0.03 and 0.53.
        let random = &mut stream(4, "searches", 0);
        for example in &mut buffer.examples {
            (example.values, example.soon) = (Values::default(), random.random_range(-0.1_f32..0.6).tanh());
        }
        let mut trainer = Trainer::new(weights, 0, Settings { reuse: 40.0, ..Settings::default() }, Device::Cpu).unwrap();
        trainer.catch_up(game, &arena.encoder, &buffer, 4, &mut Losses::default()).unwrap();
        let network = Network::new(trainer.weights());
        let (mut evaluator, mut further) = (NetEvaluator::new(game, &arena.encoder, &network), [0.0; 2]);
        for example in &buffer.examples {
            let mut memo = Default::default();
            let rise = example.soon.atanh() - evaluator.value(&example.position, &mut memo)[game.viewer(&example.position)].atanh();
            let Spread { down, up } = evaluator.spread(&memo);
            further[0] += f32::from(-rise > Spread::USUAL * down.exp());
            further[1] += f32::from(rise > Spread::USUAL * up.exp());
        }
        let shares = further.map(|count| count / buffer.examples.len() as f32);
        assert!(shares.iter().all(|share| (0.05..0.15).contains(share)), "{shares:?}");
    });
}

#[test]
fn the_fused_optimiser_takes_the_steps_of_burns_own() {
    let layout = with_game!(&testing::variant("draughts").rules, game => AsRef::<Layout>::as_ref(&game.encoder()).clone());
    let weights = busy_weights(&layout);
    let [ours, burns] = [Device::Cpu, Device::Gpu].map(|device| {
        let mut optimiser = adam_w(0.1, device);
        let (mut model, random) = (Model::new(&weights, &cpu()), &mut stream(0, "gradients", 0));
        for _ in 0..5 {
            let numbers = weights[Part::Hidden].iter().map(|_| random.random_range(-1.0..1.0));
            let mut gradients = GradientsParams::new();
            gradients.register(
                (Part::Hidden as u64).into(),
                matrix(numbers.collect(), weights.width(), &cpu().inner()),
            );
            model = optimiser.step(0.01, model, gradients);
        }
        model.part(Part::Hidden)
    });
    with_numbers(&ours, |ours| {
        assert!(ours != &weights[Part::Hidden]);
        assert_close(ours, &burns, "the weights");
    });
}

#[test]
fn the_width_doubles_as_the_positions_grow_fourfold() {
    let settings =
        Settings { width: 128, max_width: 640, widen_after: 1000, ..Settings::default() };
    let widths = [999, 1000, 3999, 4000, 16_000, u64::MAX].map(|seen| settings.width_after(seen));
    assert_eq!(widths, [128, 256, 256, 512, 640, 640]);
}

#[test]
fn value_targets_blend_searches_with_the_result() {
    let sample = |ply, score: f32| Sample {
        ply,
        player: ply as u8,
        policy: Vec::new(),
        values: vec![score, 1.0 - score],
    };
    let settings = Settings { lambda: 0.5, discount: 1.0, ..Settings::default() };
    let targets = |result| {
        value_targets(&[sample(0, 0.5), sample(1, 0.75)], result, &settings)
            .iter()
            .map(|values| [values.0[0], values.0[1]])
            .collect::<Vec<_>>()
    };
    assert_eq!(targets(Some(&[1.0, 0.0])), [[0.375, -0.375], [0.75, -0.75]]);
    assert_eq!(targets(None), [[0.25, -0.25], [0.5, -0.5]]);
}

#[test]
fn a_drawn_race_counts_for_the_side_that_got_further() {
    with_game!(&testing::variant("grasshopper").rules, game => {
        let record = GameRecord {
            number: 0,
            purpose: Purpose::Training,
            sims: 1,
            networks: vec![0, 0],
            learners: Vec::new(),
            start: "10/10/10/6Mm2/10/10/10/10/10/10 b - - 0 100".into(),
            moves: vec!["h7h6".into()],
            scores: Some(vec![0.5, 0.5]),
            ending: "move-limit".into(),
            samples: vec![Sample { ply: 0, player: 1, policy: vec![("h7h6".into(), 1.0)], values: vec![0.5, 0.5] }],
        };
        let mut buffer = ReplayBuffer::after(0);
        buffer.add(game, &record, &Settings::default()).unwrap();
        assert!(buffer.examples[0].values.0[0] > 0.5);
    });
}
