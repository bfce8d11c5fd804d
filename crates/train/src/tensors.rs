//! Between plain numbers and burn's tensors.

use burn::tensor::{Device, Int, Tensor, TensorData};

pub(crate) fn matrix(numbers: Vec<f32>, columns: usize, device: &Device) -> Tensor<2> {
    let shape = [numbers.len() / columns, columns];
    Tensor::from_data(TensorData::new(numbers, shape), device)
}

pub(crate) fn indices(numbers: Vec<i64>, device: &Device) -> Tensor<1, Int> {
    let shape = [numbers.len()];
    Tensor::from_data(TensorData::new(numbers, shape), device)
}

/// Calls `read` with a tensor's numbers in row-major order.
pub(crate) fn with_numbers<T>(tensor: &Tensor<2>, read: impl FnOnce(&[f32]) -> T) -> T {
    read(tensor.to_data().as_slice().expect("the model is in f32"))
}
