//! The flags for what a run works with, and a worker's side of a cluster.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::Args;
use dasapada_campaign::{Device, Means, Relay};
use dasapada_report::printable;

use crate::arguments::Threads;

#[derive(Args, Default)]
pub struct Training {
    /// Where to train: cpu, or gpu in a build with the feature `gpu`
    #[arg(long, value_name = "NAME", default_value = "cpu")]
    device: Device,
    /// Keep the folder within this size, such as 500MB or 2GB, by removing old training games and
    /// networks. That changes no result
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_disk: Option<u64>,
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    let size = text.trim().parse::<ByteSize>().ok().filter(|&size| size >= ByteSize::mb(1));
    size.map(|size| size.0)
        .ok_or("expected a size of 1MB or more, with its unit, such as 500MB or 2GB")
}

impl Training {
    pub fn means(&self) -> Result<Means> {
        self.device.check().context("--device")?;
        let tell = |text: String| drop(writeln!(io::stderr(), "note: {}", printable(&text)));
        Ok(Means {
            device: self.device,
            max_disk: self.max_disk,
            relay: None,
            listener: Some(Arc::new(tell)),
        })
    }
}

/// The hidden flags are for the cluster driver of the same release, and make no promise.
#[derive(Args)]
pub struct Machine {
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    training: Training,
    /// Hand tasks to a driver on stdin and stdout, which can do so many at once
    #[arg(long, hide = true, value_name = "SLOTS")]
    relay: Option<u32>,
    /// Hand it whole campaigns, for so many milliseconds at a time
    #[arg(long, hide = true, requires = "relay", value_name = "MS")]
    leg: Option<u32>,
}

impl Machine {
    pub fn means(&self) -> Result<Means> {
        let leg = self.leg.map(|time| Duration::from_millis(time.into()));
        let relay = |slots: u32| Arc::new(Relay::new(io::stdin(), io::stdout(), slots.into(), leg));
        Ok(Means { relay: self.relay.map(relay), ..self.training.means()? })
    }
}

#[derive(Args)]
pub struct WorkArguments {
    first: u64,
    end: u64,
    #[command(flatten)]
    threads: Threads,
}

pub fn work(arguments: &WorkArguments, out: &mut impl Write) -> Result<()> {
    let mut brief = Vec::new();
    io::stdin().read_to_end(&mut brief).context("can't read the task")?;
    let work = || dasapada_campaign::work(&brief, arguments.first..arguments.end);
    Ok(out.write_all(&arguments.threads.pool()?.install(work)?)?)
}
