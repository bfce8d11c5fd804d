//! A GPU beside the CPU. These need an adapter, for which Mesa's software Vulkan will do.

use super::*;

fn distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}

#[test]
fn a_gpu_finds_the_losses_and_gradients_of_the_cpu() {
    fn check<G: Encode>(game: &G, positions: usize) {
        let arena = Arena::new(game, 2);
        let weights = busy_weights(arena.encoder.as_ref());
        let buffer = buffer_of(&arena, &weights, 1);
        let batch =
            Batch::new(game, &arena.encoder, buffer.examples.iter().cycle().take(positions));
        let [cpu, gpu] = [Device::Cpu, Device::Gpu].map(|device| {
            Model::new(&weights, &device.open().unwrap()).gradients(&batch, 2.0, device)
        });
        let [expected, found] = [cpu.0, gpu.0].map(|loss| loss.total(2.0).into_scalar::<f32>());
        assert!((found / expected - 1.0).abs() < 1e-4, "{found} against {expected}");
        for part in Part::ALL {
            let [expected, found] = [&cpu.1, &gpu.1]
                .map(|all| with_numbers(&all.get((part as u64).into()).unwrap(), <[f32]>::to_vec));
            let share = distance(&expected, &found) / distance(&expected, &vec![0.0; found.len()]);
            println!("{positions} positions: the gradient of {part:?} is off by {share:.1e}");
            assert!(share < 1e-4);
        }
    }
    // The first batch has more moves than a shader's loop may take, and more rows than a tensor.
    for (id, positions) in [("chess", 4096), ("draughts", 256), ("chaturaji", 256)] {
        with_game!(&testing::variant(id).rules, game => check(game, positions));
    }
}

#[test]
fn a_checkpoint_goes_from_either_device_to_the_other() {
    with_game!(&testing::variant("draughts").rules, game => {
        let arena = Arena::new(game, 3);
        let weights = Weights::untrained(arena.encoder.as_ref(), 128, &mut stream(3, "weights", 0));
        let buffers = [3, 6, 9].map(|games| buffer_of(&arena, &weights, games));
        let settings = Settings { reuse: 4.0, ..Settings::default() };
        let numbers = |weights: &Weights| Part::ALL.map(|part| &weights[part]).concat();
        let train = |devices: [Device; 3]| {
            let mut trainer = Trainer::new(weights.clone(), 0, settings, devices[0]).unwrap();
            for (buffer, device) in buffers.iter().zip(devices) {
                let (weights, batches) = (trainer.weights().clone(), trainer.batches());
                trainer = Trainer::resume(weights, batches, trainer.checkpoint(), settings, device).unwrap();
                trainer.catch_up(game, &arena.encoder, buffer, 3, &mut Losses::default()).unwrap();
            }
            numbers(trainer.weights())
        };
        let cpu = train([Device::Cpu; 3]);
        for devices in [[Device::Gpu; 3], [Device::Cpu, Device::Gpu, Device::Cpu]] {
            let share = distance(&cpu, &train(devices)) / distance(&cpu, &numbers(&weights));
            println!("{devices:?} ends {share:.1e} of the way travelled from the CPU's weights");
            assert!(share < 0.01);
        }
    });
}
