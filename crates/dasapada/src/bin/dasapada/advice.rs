//! What the user can do about an error, as commands that work when pasted.

use std::path::Path;

use dasapada_campaign::{Budget, Remedy};

/// Text as one word of a shell's command.
pub fn word(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into()
}

/// The same for a folder. A bare name could be taken for a game's id, or for a flag.
pub fn folder_word(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    let is_bare = !text.starts_with('.') && !text.contains(std::path::is_separator);
    word(&if is_bare || text.starts_with('-') { format!("./{text}") } else { text.into() })
}

pub fn advice(remedy: &Remedy) -> String {
    let command = |name: &str, folder| format!("`dasapada {name} {}`", folder_word(folder));
    match remedy {
        Remedy::Start => "`dasapada run --help` shows how to make one".into(),
        Remedy::Resume(folder) => format!("{} goes on with it", command("run", folder)),
        Remedy::Repair(folder) => {
            format!("{} sets damage aside, and goes on from what is whole", command("run", folder))
        }
        Remedy::Selfplay(folder) => format!("{} plays some", command("selfplay", folder)),
        Remedy::Measure(folder) => format!("use {}", command("measure", folder)),
        Remedy::Compare([first, second]) => {
            format!("`dasapada compare {} {}` is for that", folder_word(first), folder_word(second))
        }
        Remedy::OtherFolder => "choose another folder with --out".into(),
        Remedy::OtherFolderOrResume(folder) => format!(
            "choose another folder with --out, or go on under the stored rules with {}",
            command("run", folder)
        ),
        Remedy::MakeRoom => "make room, or give --max-disk, and run the command again".into(),
        Remedy::Budget(Budget::Time(time)) => {
            format!("that takes --time {}", dasapada_report::duration(time.as_secs_f64()))
        }
        Remedy::Budget(Budget::Games(games) | Budget::Counts { training: games, .. }) => {
            format!("that takes --games {games}")
        }
    }
}
