//! Where the model is trained.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::TrainError;

/// Where to train.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    /// The processor.
    #[default]
    Cpu,
    /// The best adapter that wgpu finds, in a build with the feature `gpu`.
    Gpu,
}

impl FromStr for Device {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu),
            _ => Err("expected `cpu` or `gpu`"),
        }
    }
}

impl Device {
    /// Whether this build, on this machine, can train there.
    #[doc(hidden)]
    pub fn check(self) -> Result<(), TrainError> {
        self.open().map(drop)
    }

    pub(crate) fn open(self) -> Result<burn::tensor::Device, TrainError> {
        let device = match self {
            Self::Cpu => burn::tensor::Device::flex(),
            Self::Gpu => gpu().map_err(TrainError::NoGpu)?,
        };
        Ok(device.autodiff())
    }
}

#[cfg(feature = "gpu")]
fn gpu() -> Result<burn::tensor::Device, String> {
    use std::sync::LazyLock;

    // An adapter can be set up only once in a process.
    static GPU: LazyLock<Result<burn::tensor::Device, String>> = LazyLock::new(|| {
        let device = burn::tensor::Device::wgpu_options().init();
        device.map_err(|error| format!("none was found ({error})"))
    });
    GPU.clone()
}

#[cfg(not(feature = "gpu"))]
fn gpu() -> Result<burn::tensor::Device, String> {
    Err("this build has no support for one; install with `--features gpu`".into())
}
