//! Our speed beside Fairy-Stockfish's, one thread each, in the same run.
//!
//! `cargo bench --bench peers` needs `fairy-stockfish` on the PATH, in `/usr/games`, or named by
//! `FAIRY_STOCKFISH`. It fails if a ratio misses its target.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

const ROUNDS: usize = 3;
/// Each game with its perft depth, and the targets for perft and for search.
const GAMES: [(&str, u32, Option<[f64; 2]>); 3] =
    [("chess", 6, Some([5.0, 0.5])), ("capablanca", 5, None), ("shatranj", 6, None)];

struct Peer {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Peer {
    fn start(game: &str) -> Result<Self> {
        let debian = "/usr/games/fairy-stockfish";
        let default = if Path::new(debian).exists() { debian } else { "fairy-stockfish" };
        let program = std::env::var("FAIRY_STOCKFISH").unwrap_or_else(|_| default.into());
        let spawned = Command::new(&program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.with_context(|| format!("can't start {program}"))?;
        let output = BufReader::new(process.stdout.take().context("no output")?);
        let mut peer = Self { process, output };
        peer.ask(
            &format!("uci\nsetoption name UCI_Variant value {game}\nposition startpos\nisready"),
            "readyok",
        )?;
        Ok(peer)
    }

    /// The answer to a command, up to the line that starts with `last`, and the seconds it took.
    fn ask(&mut self, command: &str, last: &str) -> Result<(String, f64)> {
        let (start, mut answer) = (Instant::now(), String::new());
        writeln!(self.process.stdin.as_mut().context("no input")?, "{command}")?;
        for line in self.output.by_ref().lines() {
            let line = line?;
            answer += &format!("{line}\n");
            if line.starts_with(last) {
                return Ok((answer, start.elapsed().as_secs_f64()));
            }
        }
        bail!("the peer stopped after `{command}`")
    }

    /// Nodes a second over the first moves of a game against itself.
    fn search_rate(&mut self) -> Result<f64> {
        let (mut moves, mut nodes, mut seconds) = (String::new(), 0.0, 0.0);
        for _ in 0..40 {
            let (answer, time) =
                self.ask(&format!("position startpos moves{moves}\ngo nodes 50000"), "bestmove")?;
            nodes += word_after(&answer, "nodes")?.parse::<f64>()?;
            seconds += time;
            moves += &format!(" {}", word_after(&answer, "bestmove")?);
        }
        Ok(nodes / seconds)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// The word after the last `key`.
fn word_after<'a>(text: &'a str, key: &str) -> Result<&'a str> {
    let words: Vec<_> = text.split_whitespace().collect();
    words
        .windows(2)
        .rfind(|pair| pair[0] == key)
        .map(|pair| pair[1])
        .with_context(|| format!("no `{key}` in {text}"))
}

/// Our output, and the seconds it took with start-up included.
fn ours(arguments: &[&str]) -> Result<(String, f64)> {
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_dasapada")).args(arguments).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok((String::from_utf8(output.stdout)?, start.elapsed().as_secs_f64()))
}

/// Our rate and the peer's, for perft and for search.
fn round(game: &str, depth: u32) -> Result<[[f64; 2]; 2]> {
    let mut peer = Peer::start(game)?;
    let (answer, peer_seconds) = peer.ask(&format!("go perft {depth}"), "Nodes searched")?;
    let (count, seconds) = ours(&["perft", game, &depth.to_string()])?;
    ensure!(count.trim() == word_after(&answer, "searched:")?, "the perft counts of {game} differ");
    let nodes: f64 = count.trim().parse()?;
    let speed: serde_json::Value =
        serde_json::from_str(&ours(&["bench", game, "--threads", "1", "--json"])?.0)?;
    let sims = speed["sims_per_second"].as_f64().context("no rate")?;
    Ok([[nodes / seconds, nodes / peer_seconds], [sims, peer.search_rate()?]])
}

fn main() -> Result<()> {
    let mut missed = false;
    println!(
        "{:12}{:11}{:>14}{:>17}{:>8}{:>8}",
        "game", "a second", "dasapada", "fairy-stockfish", "ratio", "target"
    );
    for (game, depth, targets) in GAMES {
        let mut rounds = (0..ROUNDS).map(|_| round(game, depth)).collect::<Result<Vec<_>>>()?;
        for (task, name) in ["perft", "search"].into_iter().enumerate() {
            let ratio = |round: &[[f64; 2]; 2]| round[task][0] / round[task][1];
            rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
            let (median, target) = (&rounds[ROUNDS / 2], targets.map(|targets| targets[task]));
            missed |= target.is_some_and(|target| ratio(median) < target);
            let ([us, them], target) =
                (median[task], target.map_or_else(String::new, |target| target.to_string()));
            println!("{game:12}{name:11}{us:>14.0}{them:>17.0}{:>8.2}{target:>8}", ratio(median));
        }
    }
    ensure!(!missed, "a target was missed");
    Ok(())
}
