//! The other learners that one seed is measured against.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Campaign, Generation, Plan};
use crate::error::Error;
use crate::files::disk::Files;

/// Each seed plays so many others at most, which keeps a worker's task small.
const MOST_RIVALS: usize = 3;

/// One of the two main things that a campaign measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    /// Which side is favoured.
    Balance,
    /// What the pieces are worth.
    Values,
}

impl Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Balance { "balance" } else { "values" })
    }
}

impl FromStr for Question {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |it: &Self| it.to_string().eq_ignore_ascii_case(text.trim());
        [Self::Balance, Self::Values]
            .into_iter()
            .find(is_named)
            .ok_or("expected `balance` or `values`")
    }
}

/// All that one seed's measured games depend on, besides its own folder.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Field {
    pub plan: Plan,
    pub only: Option<Question>,
    /// The seed's own number.
    pub learner: u32,
    /// Each rival's number, and the games that its last network has learned from.
    pub rivals: Vec<(u32, u64)>,
    /// Those networks.
    #[serde(skip)]
    pub files: Files,
}

impl Field {
    /// The seed's part of so many games of its own and its rivals'.
    pub fn share_of(&self, games: u64) -> u64 {
        games.div_ceil(1 + self.rivals.len() as u64)
    }
}

impl Campaign {
    /// The other seeds that have had the same training as seed `number`, the next ones first, each with
    /// its last generation.
    pub(crate) fn peers(&self, number: usize) -> Result<Vec<(usize, Generation)>, Error> {
        let (seeds, mut peers) = (self.seeds(), Vec::new());
        let own = seeds[number].last_trained()?;
        // Times never repeat, so they mustn't choose the peers of a campaign that is counted in games.
        let is_timed = self.first().budget()?.is_some_and(|budget| !budget.time().is_zero());
        for other in (number + 1..seeds.len()).chain(0..number) {
            let last = seeds[other].last_generation()?.filter(|last| last.number > 0);
            let last =
                last.filter(|last| last.games == own.games || (is_timed && last.is_near(&own)));
            peers.extend(last.map(|last| (other, last)));
        }
        Ok(peers)
    }

    pub(crate) fn field(&self, number: usize, plan: Plan) -> Result<Field, Error> {
        let mut field = Field {
            plan,
            only: self.only,
            learner: number as u32,
            rivals: Vec::new(),
            files: Vec::new(),
        };
        for (other, last) in self.peers(number)?.into_iter().take(MOST_RIVALS) {
            field.rivals.push((other as u32, last.games));
            field.files.push(("network".into(), self.seeds()[other].weights_file(&last)?));
        }
        Ok(field)
    }
}
