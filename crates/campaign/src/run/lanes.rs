//! Seeds at work at the same time.

use std::sync::Mutex;

use crate::error::Error;

/// One learner keeps about so many threads busy.
const THREADS_A_LEARNER: usize = 3;

/// How many of so many seeds should learn at once. It divides them, so that all get the same.
pub(super) fn lanes(seeds: usize, threads: usize) -> usize {
    let mut even = (1..=seeds.min(threads)).filter(|&lanes| seeds.is_multiple_of(lanes));
    let enough = even.clone().find(|lanes| lanes * THREADS_A_LEARNER >= threads);
    enough.or(even.next_back()).unwrap_or(1)
}

/// Does `work` for each of `jobs`, so many at once. One that fails doesn't stop the others.
pub(super) fn at_once<T: Send>(
    jobs: impl ExactSizeIterator<Item = T> + Send,
    lanes: usize,
    work: impl Fn(T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let (lanes, queue) = (lanes.min(jobs.len()), Mutex::new(jobs));
    let next = || queue.lock().ok()?.next();
    let serve = || std::iter::from_fn(next).map(&work).fold(Ok(()), Result::and);
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..lanes).map(|_| scope.spawn(serve)).collect();
        let join = |thread: std::thread::ScopedJoinHandle<_>| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        threads.into_iter().try_for_each(join)
    })
}

#[cfg(test)]
mod tests {
    use super::lanes;

    #[test]
    fn seeds_learn_together_only_where_one_would_leave_threads_idle() {
        assert_eq!(
            [1, 2, 3, 4, 6, 7, 16, 128].map(|threads| lanes(4, threads)),
            [1, 1, 1, 2, 2, 4, 4, 4]
        );
        assert_eq!([lanes(1, 16), lanes(5, 4), lanes(5, 8), lanes(64, 16)], [1, 1, 5, 8]);
    }
}
