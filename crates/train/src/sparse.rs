//! Sums of a table's rows, and their gradients.
//!
//! burn has no sparse sum. On the CPU its `select` would copy out every active row, so the
//! evaluator's kernels do the work. On a GPU its `select_assign` takes the rows one after another,
//! so both directions are built from `select` and `sum_dim`, which take them all at once.

use burn::tensor::Tensor;
use dasapada_net::Bags;
use dasapada_net::simd::Simd;

use crate::Device;
use crate::tensors::{indices, matrix, with_numbers};

/// How many rows are added up in one round.
const FAN: usize = 16;
/// The numbers that every GPU allows a tensor, which are 128 MiB. Past its limit, one may give
/// wrong results without an error.
const LARGEST: usize = 1 << 25;

/// Whether the sums of `bags` from a table of this shape, and their gradients, suit every GPU.
pub(crate) fn fits_gpu(bags: &Bags, [rows, width]: [usize; 2]) -> bool {
    (bags.rows().len() / FAN + bags.count().max(rows) + 1) * width <= LARGEST
}

/// For each bag, the sum of its rows of `table`.
pub(crate) fn gather(table: Tensor<2>, bags: &Bags, device: Device) -> Tensor<2> {
    let width = table.dims()[1];
    if device == Device::Gpu {
        let groups = bags.iter().map(|rows| rows.iter().map(|&row| row.into()).collect());
        return sum_groups(table, groups.collect());
    }
    let mut sums = Vec::with_capacity(bags.count() * width);
    with_numbers(&table, |table| Simd::best().gather(table, width, bags, &mut sums));
    matrix(sums, width, &table.device())
}

/// For each of a table's `rows`, the sum of the gradients `of_sums` of the bags that hold it.
pub(crate) fn scatter(of_sums: Tensor<2>, bags: &Bags, rows: usize, device: Device) -> Tensor<2> {
    let width = of_sums.dims()[1];
    if device == Device::Gpu {
        let mut holders = vec![Vec::new(); rows];
        for (bag, rows) in (0..).zip(bags.iter()) {
            rows.iter().for_each(|&row| holders[usize::from(row)].push(bag));
        }
        return sum_groups(of_sums, holders);
    }
    let mut of_table = vec![0.0; rows * width];
    with_numbers(&of_sums, |of_sums| Simd::best().scatter(&mut of_table, width, bags, of_sums));
    matrix(of_table, width, &of_sums.device())
}

/// A row for each group: the sum of the `rows` that it lists. Each round adds them up [`FAN`] at a
/// time, with a row of zeros to fill the gaps, until no group has more than one left.
fn sum_groups(mut rows: Tensor<2>, mut groups: Vec<Vec<i64>>) -> Tensor<2> {
    let device = rows.device();
    loop {
        let [count, width] = rows.dims();
        let padded = Tensor::cat(vec![rows, Tensor::zeros([1, width], &device)], 0);
        let zeros = count as i64;
        if groups.iter().all(|group| group.len() <= 1) {
            let picks = groups.iter().map(|group| group.first().copied().unwrap_or(zeros));
            return padded.select(0, indices(picks.collect(), &device));
        }
        let mut picks = Vec::new();
        for group in &mut groups {
            let first = picks.len() / FAN;
            picks.append(group);
            picks.resize(picks.len().next_multiple_of(FAN), zeros);
            group.extend(first as i64..(picks.len() / FAN) as i64);
        }
        let sums = picks.chunks(LARGEST / 4 / (FAN * width) * FAN).map(|picks| {
            let (picked, sums) =
                (padded.clone().select(0, indices(picks.into(), &device)), picks.len() / FAN);
            picked.reshape([sums, FAN, width]).sum_dim(1).reshape([sums, width])
        });
        rows = Tensor::cat(sums.collect(), 0);
    }
}
