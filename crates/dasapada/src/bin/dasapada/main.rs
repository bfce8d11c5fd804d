//! The `dasapada` command. Results go to stdout, progress and errors to stderr.

mod advice;
mod arguments;
mod atlas;
mod bars;
mod campaigns;
mod check;
mod compare;
mod contest;
mod export;
mod files;
mod machine;
mod play;
mod positions;
mod replay;
mod solve;
mod uci;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use dasapada::{diagram, notation};
use dasapada_report::printable;

use arguments::{Arguments, Command};

/// Training allocates and frees large buffers all the time, which costs glibc dearly in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let done = execute(Arguments::read().command, &mut out);
    match done.and(out.flush().map_err(Into::into)) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output may stop at any time.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let is_bare = error.chain().count() == 1 && error.is::<io::Error>();
            let place = if is_bare { "can't write the output: " } else { "" };
            let remedy = error.downcast_ref().and_then(dasapada_campaign::Error::remedy);
            let advice = remedy.map_or_else(String::new, |it| format!("; {}", advice::advice(&it)));
            let _ = writeln!(
                io::stderr(),
                "error: {}",
                printable(&format!("{place}{error:#}{advice}"))
            );
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Command, out: &mut impl Write) -> Result<()> {
    let text = match command {
        Command::Show(arguments) => return positions::show(&arguments, out),
        Command::Export(arguments) => return export::export(&arguments, out),
        Command::Play(arguments) => return play::play(&arguments),
        Command::Uci { folders } => return uci::serve(&folders),
        Command::Work(arguments) => return machine::work(&arguments, out),
        Command::Completions { shell } => Ok(arguments::completions(shell)),
        Command::Run { target, budget, measured, rigour, machine } => {
            campaigns::run(&target, &budget, measured, &rigour, &machine)
        }
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Atlas(arguments) => atlas::atlas(arguments),
        Command::Match(arguments) => contest::play(&arguments),
        Command::Games { file } => file.map_or_else(check::games, |file| check::sections_of(&file)),
        Command::Check { game, games } => check::check(&game, games),
        Command::Perft { position, depth, divide } => {
            positions::perft(&position, depth.into(), divide)
        }
        Command::Solve { position, pattern, width, json } => {
            solve::solve(&position, pattern.as_deref(), width as usize, json)
        }
        Command::Bench { game: Some(game), time, threads, json, .. } => {
            campaigns::bench(&arguments::GameName { game }, time, &threads, json)
        }
        Command::Bench { game: None, threads, .. } => campaigns::signature(&threads),
        Command::Selfplay { target, games, threads } => {
            campaigns::selfplay(&target, games, &threads)
        }
        Command::Train { folder, training } => campaigns::train(&folder, &training),
        Command::Measure { folder, budget, precision, threads } => {
            campaigns::measure(&folder, &budget, &precision, &threads)
        }
        Command::Report { folder, json } => campaigns::report(&folder, json),
    };
    Ok(out.write_all(text?.as_bytes())?)
}
