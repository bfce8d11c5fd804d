//! Finding damage, and setting it aside so that a campaign can go on. Nothing is deleted.

use std::path::{Path, PathBuf};

use dasapada_net::Encode;
use dasapada_rules::with_game;
use dasapada_train::Device;
use rayon::prelude::*;

use super::Store;
use super::checksums::has_checksums;
use super::layout::{
    DAMAGED, GAMES, GENERATIONS, LEDGER, MEASURED, NETWORK, PART, SHARD, SUMMARY, TRAINER,
    TRAINER_FILES, UNTRAINED, outermost_campaign, part_folders,
};
use crate::error::{Error, Remedy};
use crate::files::disk;
use crate::monitor::Monitor;

/// Files or folders to be set aside, and why.
struct Fault {
    paths: Vec<PathBuf>,
    /// It starts with the place.
    cause: String,
}

/// A folder of stored work.
#[derive(Clone, Copy)]
enum Work {
    Generation(u32),
    Measured,
    Untrained,
}

impl Work {
    fn files(self) -> Vec<&'static str> {
        match self {
            Self::Generation(_) => [&[SUMMARY, NETWORK][..], &SHARD, &TRAINER_FILES].concat(),
            Self::Measured => vec![PART, GAMES],
            Self::Untrained => SHARD.into(),
        }
    }
}

/// The fault of `paths`, if a check found damage. Any other error stops the repair.
fn fault<T>(checked: Result<T, Error>, paths: Vec<PathBuf>) -> Result<Option<Fault>, Error> {
    match checked {
        Err(Error::Damaged(cause)) => Ok(Some(Fault { paths, cause: cause.to_string() })),
        other => other.map(|_| None),
    }
}

impl Error {
    /// What would put it right, if that is known.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Refused(_, remedy) => Some(remedy.clone()),
            Self::Damaged(damage) => {
                outermost_campaign(Path::new(&damage.place)).map(Remedy::Repair)
            }
            _ => None,
        }
    }
}

impl Store {
    /// Every step leaves a folder that the next attempt can repair, so this too may be killed.
    pub(super) fn repair(&self, monitor: &Monitor) -> Result<(), Error> {
        self.take_in()?;
        let (root, mut folders) = (self.folder(), Vec::new());
        let listed = |name| disk::numbered(&root.join(name)).map(Vec::into_iter);
        folders.extend(listed(GENERATIONS)?.map(|(n, path)| (Work::Generation(n as u32), path)));
        folders.extend(part_folders(root)?.into_iter().map(|path| (Work::Measured, path)));
        folders.extend(listed(UNTRAINED)?.map(|(_, path)| (Work::Untrained, path)));
        // All is read before anything is moved, in case some of it is of a newer format.
        let faults = with_game!(&self.variant.rules, game => {
            let inspect = |(work, folder): &(Work, PathBuf)| self.inspect(game, *work, folder);
            folders.par_iter().map(inspect).collect::<Result<Vec<_>, _>>()?
        });
        let attempt = listed(DAMAGED)?.last().map_or(1, |(number, _)| number + 1);
        let aside = root.join(DAMAGED).join(attempt.to_string());
        let ledger = fault(self.ledger(), vec![root.join(LEDGER)])?;
        self.set_aside(faults.into_iter().flatten().chain(ledger), &aside, monitor)?;
        for (work, folder) in folders.iter().filter(|(_, it)| it.exists() && !has_checksums(it)) {
            self.add_checksums(folder, &work.files())?;
        }
        if !self.generation_folder(0).exists() && listed(GENERATIONS)?.next().is_some() {
            with_game!(&self.variant.rules, game => self.add_first_generation(game))?;
        }
        self.set_aside(self.incomplete_last()?, &aside, monitor)?;
        self.set_aside(self.orphaned()?, &aside, monitor)?;
        let stray = |(folder, cause): (PathBuf, &str)| Fault {
            cause: format!("{}: {cause}", folder.display()),
            paths: vec![folder],
        };
        self.set_aside(self.stray_parts()?.into_iter().map(stray), &aside, monitor)?;
        self.record_parts()?;
        if let Some(measurement) = self.measurements()?.last().filter(|it| !it.gaps().is_empty()) {
            let folder = self.measured_folder(measurement.generation.number);
            monitor.note(&folder, "some of these games are missing, and will be played again");
        }
        if let Some(last) = self.generations()?.last().filter(|_| aside.exists()) {
            monitor.note(root, format!("going on from generation {}", last.number));
        }
        Ok(())
    }

    fn inspect<G: Encode>(&self, game: &G, work: Work, folder: &Path) -> Result<Vec<Fault>, Error> {
        let mut faults = Vec::new();
        // Without checksums, only making sense of the files can show that they are whole.
        let check =
            |names: &[&str], read: &dyn Fn() -> Result<(), Error>| match has_checksums(folder) {
                true => names.iter().try_for_each(|name| self.load(folder, name).map(drop)),
                false => read(),
            };
        let shard = || check(&SHARD, &|| self.read_shard(folder).map(drop));
        let whole = match work {
            Work::Untrained => shard(),
            Work::Measured => self
                .read_part(folder)
                .and_then(|_| check(&[GAMES], &|| self.read_games(folder).map(drop))),
            Work::Generation(number) => self.generation(number).and_then(|generation| {
                if self.has(number, &[NETWORK]) {
                    check(&[NETWORK], &|| self.weights(game, &generation).map(drop))?;
                }
                // Damage to the rest needn't cost the network.
                if self.has(number, &SHARD) {
                    faults.extend(fault(shard(), SHARD.map(|name| folder.join(name)).into())?);
                }
                if self.has(number, &TRAINER_FILES) {
                    let read = || {
                        self.trainer(game, &generation, Device::Cpu, &Monitor::default()).map(drop)
                    };
                    faults.extend(fault(check(&TRAINER_FILES, &read), vec![folder.join(TRAINER)])?);
                }
                Ok(())
            }),
        };
        Ok(fault(whole, vec![folder.into()])?.map_or(faults, |fault| vec![fault]))
    }

    fn set_aside(
        &self,
        faults: impl IntoIterator<Item = Fault>,
        aside: &Path,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        for Fault { paths, cause } in faults {
            for path in paths {
                let place = aside.join(self.within(&path));
                // Parts of a folder may have gone ahead of it.
                let place = if place.exists() { place.join("rest") } else { place };
                self.disk.shift(&path, &place)?;
            }
            monitor.tell(format!("{cause}; it is set aside in {}", aside.display()));
        }
        Ok(())
    }

    /// The last generation, if it lacks files and the one before can play it again exactly; and
    /// those that can't be the last as they lack a network.
    fn incomplete_last(&self) -> Result<Vec<Fault>, Error> {
        let mut numbers: Vec<_> = self.generations()?.iter().map(|it| it.number).collect();
        let mut faults = Vec::new();
        while let Some(last) = numbers.pop() {
            let can_replay = faults.is_empty()
                && numbers.last().is_some_and(|&before| {
                    before + 1 == last && (before == 0 || self.has(before, &TRAINER_FILES))
                });
            let needed = if can_replay { Work::Generation(last).files() } else { vec![NETWORK] };
            let Some(name) = needed.iter().find(|name| !self.has(last, &[name])) else { break };
            let folder = self.generation_folder(last);
            let cause =
                format!("{}: this is the last generation, and lacks {name}", folder.display());
            faults.push(Fault { paths: vec![folder], cause });
        }
        Ok(faults)
    }

    /// The games of networks that are gone. They would be taken for those of the next ones.
    fn orphaned(&self) -> Result<Vec<Fault>, Error> {
        let last = self.generations()?.last().copied().unwrap_or_default();
        let measured = disk::numbered(&self.path(MEASURED))?.into_iter();
        let mut folders: Vec<_> =
            measured.filter(|(number, _)| *number > last.number.into()).collect();
        let mut next = last.games;
        for (first, folder) in disk::numbered(&self.path(UNTRAINED))? {
            if first == next {
                next += self.read_games(&folder)?.len() as u64;
            } else if first > next {
                folders.push((first, folder));
            }
        }
        let fault = |(_, folder): (u64, PathBuf)| Fault {
            cause: format!("{}: the work that came before these games is gone", folder.display()),
            paths: vec![folder],
        };
        Ok(folders.into_iter().map(fault).collect())
    }
}
