//! AdamW in one pass over the weights. burn's own makes a dozen, which took most of a batch's time.

use burn::optim::{
    AdamWConfig, AdamWState, AdaptiveMomentumState, LearningRate, ModuleOptimizer, Optimizer,
    RecordState, StateSink, StateSource,
};
use burn::tensor::{Device, Tensor, TensorData};
use dasapada_rules::accelerated;

const BETAS: [f32; 2] = [0.9, 0.995];
const EPSILON: f32 = 1e-8;
/// A moment below this is taken as zero. That of an unused row would else sink into the subnormal
/// numbers, on which arithmetic is slow.
const NEGLIGIBLE: f32 = 1e-30;

/// The fused one works in main memory, so a GPU gets burn's. They keep the same state.
pub(crate) fn adam_w(weight_decay: f32, device: crate::Device) -> ModuleOptimizer {
    match device {
        crate::Device::Cpu => FusedAdamW { weight_decay }.into(),
        crate::Device::Gpu => {
            let config = AdamWConfig::new().with_beta_1(BETAS[0]).with_beta_2(BETAS[1]);
            config.with_epsilon(EPSILON).with_weight_decay(weight_decay).init()
        }
    }
}

#[derive(Clone)]
struct FusedAdamW {
    weight_decay: f32,
}

/// A state that is always read into main memory. burn would read it onto its default device, which
/// in a build with GPU support is a GPU, whether or not there is one.
#[derive(Clone)]
struct Moments<const D: usize>(AdamWState<D>);

impl<const D: usize> RecordState for Moments<D> {
    fn state_flatten(&self, prefix: &str, out: &mut StateSink) {
        self.0.state_flatten(prefix, out);
    }

    fn state_unflatten(prefix: &str, source: &mut StateSource, _: &Device) -> Option<Self> {
        AdamWState::state_unflatten(prefix, source, &Device::flex()).map(Self)
    }
}

fn numbers(data: &mut TensorData) -> &mut [f32] {
    data.as_mut_slice().expect("the model is in f32")
}

impl Optimizer for FusedAdamW {
    type State<const D: usize> = Moments<D>;

    fn step<const D: usize>(
        &self,
        rate: LearningRate,
        tensor: Tensor<D>,
        gradient: Tensor<D>,
        state: Option<Moments<D>>,
    ) -> (Tensor<D>, Option<Moments<D>>) {
        let device = tensor.device();
        let (time, first, second) = match state {
            Some(Moments(AdamWState { momentum: old })) => {
                (old.time + 1, old.moment_1, old.moment_2)
            }
            None => (1, gradient.zeros_like(), gradient.zeros_like()),
        };
        let [mut weights, mut first, mut second, gradient] =
            [tensor, first, second, gradient].map(Tensor::into_data);
        let [first_bias, second_bias] =
            BETAS.map(|beta| (1.0 - f64::from(beta).powf(time as f64)) as f32);
        let (kept, step) = (1.0 - rate as f32 * self.weight_decay, rate as f32 / first_bias);
        let moments = numbers(&mut first).iter_mut().zip(numbers(&mut second));
        let gradients = gradient.as_slice::<f32>().expect("the model is in f32");
        let cells = numbers(&mut weights).iter_mut().zip(gradients).zip(moments);
        let unbias = 1.0 / second_bias;
        accelerated(
            #[inline(always)]
            move || {
                let flush = |moment: f32| if moment.abs() < NEGLIGIBLE { 0.0 } else { moment };
                for ((weight, &gradient), (first, second)) in cells {
                    *first = flush(BETAS[0] * *first + (1.0 - BETAS[0]) * gradient);
                    *second = flush(BETAS[1] * *second + (1.0 - BETAS[1]) * gradient * gradient);
                    *weight =
                        kept * *weight - step * *first / ((*second * unbias).sqrt() + EPSILON);
                }
            },
        );
        let [weights, first, second] =
            [weights, first, second].map(|data| Tensor::from_data(data, &device));
        (weights, Some(Moments(AdamWState::new(AdaptiveMomentumState::new(time, first, second)))))
    }

    fn to_device<const D: usize>(state: Moments<D>, device: &Device) -> Moments<D> {
        Moments(AdamWState::new(state.0.momentum.to_device(device)))
    }
}
