//! `studio`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use dasapada::Studio;

#[derive(Args)]
pub struct StudioArguments {
    /// Where games and campaigns are kept. It is made if it is missing
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// The port to listen on, or 0 for any [default: 8462 if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Don't open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn studio(arguments: &StudioArguments, out: &mut impl Write) -> Result<()> {
    let studio = Studio::bind(&arguments.folder, arguments.port)?;
    writeln!(out, "{}", studio.url()).and_then(|()| out.flush())?;
    let _ = writeln!(io::stderr(), "note: the studio runs until you press Ctrl-C");
    if !arguments.no_open && open::that_detached(studio.one_time_url()).is_err() {
        let _ =
            writeln!(io::stderr(), "note: no browser could be started, so open that URL yourself");
    }
    Ok(studio.serve()?)
}
