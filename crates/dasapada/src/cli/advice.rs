//! The library's errors in the terms of the command line, with commands that work when pasted.

use std::path::Path;

use dasapada::text::{duration, shell_word};
use dasapada::{Budget, Error, Remedy};

/// A folder as one word of a command. A bare name could be taken for a game's id, or for a flag.
pub fn folder_word(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    let is_bare = !text.starts_with('.') && !text.contains(std::path::is_separator);
    shell_word(&if is_bare || text.starts_with('-') { format!("./{text}") } else { text.into() })
}

/// Each of the library's arguments has a flag of the same name.
pub fn explain(error: &Error) -> String {
    let dashes = if error.argument().is_some() { "--" } else { "" };
    let advice = error.remedy().and_then(advice).map(|advice| format!("; {advice}"));
    format!("{dashes}{error}{}", advice.unwrap_or_default())
}

fn advice(remedy: Remedy) -> Option<String> {
    let command = |name: &str, folder: &Path| format!("`dasapada {name} {}`", folder_word(folder));
    Some(match &remedy {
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
            format!("that takes --time {}", duration(time.as_secs_f64()))
        }
        Remedy::Budget(Budget::Games(games)) => format!("that takes --games {games}"),
        _ => return None,
    })
}
