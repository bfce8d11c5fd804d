//! Inverting the small matrices of a fit, without linking LAPACK.

use ndarray::{Array2, s};

/// The inverse of a symmetric matrix, or `None` unless it is clearly positive definite.
pub(crate) fn invert(matrix: &Array2<f64>) -> Option<Array2<f64>> {
    let size = matrix.nrows();
    let mut lower = Array2::<f64>::zeros((size, size));
    for row in 0..size {
        for column in 0..=row {
            let rest = matrix[[row, column]]
                - lower.slice(s![row, ..column]).dot(&lower.slice(s![column, ..column]));
            lower[[row, column]] = match column == row {
                true => (rest > 1e-9 * matrix[[row, row]].abs()).then(|| rest.sqrt())?,
                false => rest / lower[[column, column]],
            };
        }
    }
    let mut inverse = Array2::<f64>::eye(size);
    for row in 0..size {
        let solved = (&inverse.row(row)
            - &lower.slice(s![row, ..row]).dot(&inverse.slice(s![..row, ..])))
            / lower[[row, row]];
        inverse.row_mut(row).assign(&solved);
    }
    Some(inverse.t().dot(&inverse))
}
