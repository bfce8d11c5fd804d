//! Which measured game has which number.
//!
//! Games come in *blocks* of one for each side, and blocks in rounds with a fixed mix. The jobs are
//! spread evenly through a round, and the networks take turns at each. So wherever a measurement
//! stops, every question and every network has had its share.

use dasapada_records::Purpose;

use crate::settings::Measure;

/// The blocks in a round, as `[weakest, deeper]`. Those of a deeper search are then divided by its
/// cost, but there is always one.
struct Mix {
    balance: [u32; 2],
    material: [u32; 2],
    depth: u32,
    noise: u32,
    curve: u32,
}

/// Until the balance and the values are well known, they get most of the games.
const FIRST_MIX: Mix =
    Mix { balance: [96, 24], material: [272, 16], depth: 4, noise: 6, curve: 20 };
const FIRST_ROUNDS: u64 = 22;
const LATER_MIX: Mix = Mix { balance: [16, 16], material: [40, 16], depth: 4, noise: 4, curve: 6 };
/// How many times the usual balance games a matrix of set-ups gets.
const MATRIX_FACTOR: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Job {
    Material {
        sims: u32,
    },
    /// From the initial position, in the manner that `purpose` says.
    Balance {
        purpose: Purpose,
        sims: u32,
    },
    /// An earlier network against the last.
    Curve,
    Depth {
        sims: u32,
    },
}

/// The questions that apply to a game.
pub(crate) struct Questions {
    pub sides: usize,
    pub values: bool,
    pub other_start: bool,
    pub matrix: bool,
}

/// One block of a round.
#[derive(Clone, Copy)]
struct Slot {
    job: Job,
    /// This is that job's block number `index` of `count` in the round.
    index: u64,
    count: u64,
}

pub(crate) struct Schedule {
    sides: u64,
    first: Vec<Slot>,
    later: Vec<Slot>,
    /// The games that even the shortest measurement plays.
    pub least: u64,
}

impl Schedule {
    pub fn new(measure: &Measure, questions: &Questions) -> Self {
        let sides = questions.sides as u64;
        Self {
            sides,
            first: round(&FIRST_MIX, measure, questions),
            later: round(&LATER_MIX, measure, questions),
            least: sides * (measure.sims.len() as u64 + 1 + u64::from(questions.values)),
        }
    }

    /// The job of a game, and a count that goes up by one with each of that job's blocks.
    pub fn job(&self, number: u64) -> (Job, u64) {
        let block = number / self.sides;
        let (round, block) = match block.checked_sub(FIRST_ROUNDS * self.first.len() as u64) {
            None => (&self.first, block),
            Some(block) => (&self.later, block),
        };
        let Slot { job, index, count } = round[block as usize % round.len()];
        (job, block / round.len() as u64 * count + index)
    }
}

fn round(mix: &Mix, measure: &Measure, questions: &Questions) -> Vec<Slot> {
    let (weakest, deeper) = (measure.sims[0], &measure.sims[1..]);
    let few = |blocks: u32, sims: u32| (blocks * weakest / sims).max(1);
    let balance = |purpose, sims| Job::Balance { purpose, sims };
    let only_if = |applies: bool, blocks: u32| if applies { blocks } else { 0 };

    let factor = if questions.matrix { MATRIX_FACTOR } else { 1 };
    let mut jobs = vec![(balance(Purpose::Balance, weakest), factor * mix.balance[0])];
    jobs.extend(
        deeper.iter().map(|&sims| (balance(Purpose::Balance, sims), few(mix.balance[1], sims))),
    );
    jobs.extend([
        (Job::Curve, mix.curve),
        (Job::Material { sims: weakest }, only_if(questions.values, mix.material[0])),
        (balance(Purpose::OtherStart, weakest), only_if(questions.other_start, mix.balance[0])),
        (balance(Purpose::LowNoise, weakest), mix.noise),
        (balance(Purpose::HighNoise, weakest), mix.noise),
    ]);
    for &sims in deeper {
        jobs.push((Job::Depth { sims }, only_if(questions.sides > 1, few(mix.depth, sims))));
        jobs.push((Job::Material { sims }, only_if(questions.values, few(mix.material[1], sims))));
    }
    let slots = |&(job, count): &(Job, u32)| {
        (0..count.into()).map(move |index| Slot { job, index, count: count.into() })
    };
    let mut round: Vec<_> = jobs.iter().flat_map(slots).collect();
    round.sort_by(|a, b| (a.index * b.count).cmp(&(b.index * a.count)));
    round
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_networks_share_each_job_evenly_and_the_main_ones_come_first() {
        let questions = Questions { sides: 2, values: true, other_start: false, matrix: false };
        let schedule = Schedule::new(&Measure::default(), &questions);
        let balance = |sims| Job::Balance { purpose: Purpose::Balance, sims };
        let first: Vec<_> =
            (0..schedule.least).step_by(2).map(|number| schedule.job(number).0).collect();
        assert_eq!(
            first,
            [balance(32), balance(128), balance(512), Job::Curve, Job::Material { sims: 32 }]
        );
        for job in
            [balance(32), balance(512), Job::Material { sims: 128 }, Job::Depth { sims: 512 }]
        {
            let mut games = [0; 8];
            let turns =
                (0..40_000).map(|number| schedule.job(number)).filter(|found| found.0 == job);
            turns.for_each(|(_, turn)| games[turn as usize % 8] += 1);
            games.sort_unstable();
            assert!(games[0] > 0 && games[7] - games[0] <= 4, "{job:?}: {games:?}");
        }
    }
}
