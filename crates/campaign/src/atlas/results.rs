//! The results of a plan's campaigns, in a folder that other plans may share.

use std::fs;
use std::path::{Path, PathBuf};

use dasapada_report::FORMAT;
use dasapada_report::atlas::Digest;
use dasapada_rules::{Variant, read_bytes};

use super::plan::Planned;
use crate::error::{At, Error};
use crate::files::NewFile;
use crate::files::json::read_versioned;
use crate::store::identity;

/// What a result has as its `rules`.
pub fn rules_mark(variant: &Variant) -> String {
    format!("{:08x}", identity(variant))
}

impl Planned {
    pub(super) fn rules(&self) -> String {
        rules_mark(&self.variant)
    }

    /// Of its folder and its result: the usual name, and one that no other rules have.
    pub(super) fn names(&self) -> [String; 2] {
        let usual = format!("{}.{}", self.variant.id, self.seed);
        let own = format!("{usual}.{}", self.rules());
        [usual, own]
    }

    fn files(&self, folder: &Path) -> [PathBuf; 2] {
        self.names().map(|name| folder.join(name + ".json"))
    }

    fn read(&self, path: &Path) -> Result<Option<Digest>, Error> {
        if !path.exists() {
            return Ok(None);
        }
        let digest: Digest =
            read_versioned(path, &read_bytes(path, 1)?, FORMAT).map_err(Error::for_good)?;
        if (&digest.game, digest.seed) != (&self.variant.id, self.seed) {
            let cause = format!("this is of `{}` with seed {}", digest.game, digest.seed);
            return Err(Error::at(path, cause));
        }
        Ok(Some(digest))
    }

    /// The stored result, unless the definition says something else now, or more time is planned.
    pub(super) fn result(&self, folder: &Path) -> Result<Option<Digest>, Error> {
        let is_current = |digest: &Digest| {
            digest.origin.rules == self.rules()
                && digest.origin.budget_seconds >= self.time.as_secs_f64()
                && digest.assumptions == self.variant.definition.assumptions
                && digest.first_player == self.variant.rules.spec().seats.players()[0]
        };
        let [usual, own] = self.files(folder);
        Ok([self.read(&usual)?, self.read(&own)?].into_iter().flatten().find(is_current))
    }

    /// Returns the file. A result of other rules is never overwritten: that of another definition
    /// keeps the usual name, and that of an earlier form of this one moves to its own.
    pub(super) fn store_result(&self, folder: &Path, digest: &Digest) -> Result<PathBuf, Error> {
        let [usual, own] = self.files(folder);
        let path = match self.read(&usual)?.map(|stored| stored.origin) {
            Some(other) if other.rules != self.rules() => {
                let rules = other.rules.replace(|sign: char| !sign.is_ascii_hexdigit(), "");
                let aside = usual.with_extension(rules + ".json");
                if other.definition.is_some_and(|it| it != self.source) || aside.exists() {
                    own
                } else {
                    fs::rename(&usual, aside).at(&usual).map(|()| usual)?
                }
            }
            _ => usual,
        };
        NewFile::replace(&path, digest.to_json().as_bytes()).map(|()| path)
    }
}
