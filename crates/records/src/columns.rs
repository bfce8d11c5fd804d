//! Arrow columns from records, and back.

use std::sync::Arc;

use arrow_array::builder::{ListBuilder, StringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, ListArray, PrimitiveArray, RecordBatch, StringArray,
};

use crate::file::Cause;

pub(crate) fn numbers<T: ArrowPrimitiveType>(values: impl Iterator<Item = T::Native>) -> ArrayRef {
    Arc::new(PrimitiveArray::<T>::from_iter_values(values))
}

pub(crate) fn strings<'a>(values: impl Iterator<Item = &'a str>) -> ArrayRef {
    Arc::new(values.map(Some).collect::<StringArray>())
}

pub(crate) fn number_lists<T: ArrowPrimitiveType>(
    lists: impl Iterator<Item = Option<impl Iterator<Item = T::Native>>>,
) -> ArrayRef {
    Arc::new(ListArray::from_iter_primitive::<T, _, _>(lists.map(|list| Some(list?.map(Some)))))
}

pub(crate) fn string_lists<'a>(
    lists: impl Iterator<Item = impl Iterator<Item = &'a String>>,
) -> ArrayRef {
    let mut builder = ListBuilder::new(StringBuilder::new());
    lists.for_each(|list| builder.append_value(list.map(Some)));
    Arc::new(builder.finish())
}

/// A column of lists, whose items are in an array of type `A`.
pub(crate) struct Lists<'a, A> {
    lists: &'a ListArray,
    items: &'a A,
}

impl<'a, A: Array + 'static> Lists<'a, A> {
    pub fn new(batch: &'a RecordBatch, name: &str) -> Result<Self, Cause> {
        let lists = batch.column_by_name(name).and_then(|column| column.as_list_opt());
        lists
            .and_then(|lists| Some(Self { lists, items: lists.values().as_any().downcast_ref()? }))
            .ok_or_else(|| missing(name))
    }

    pub fn is_null(&self, row: usize) -> bool {
        self.lists.is_null(row)
    }

    fn range(&self, row: usize) -> std::ops::Range<usize> {
        let offsets = self.lists.value_offsets();
        offsets[row] as usize..offsets[row + 1] as usize
    }
}

impl<T: ArrowPrimitiveType> Lists<'_, PrimitiveArray<T>> {
    pub fn numbers(&self, row: usize) -> &[T::Native] {
        &self.items.values()[self.range(row)]
    }
}

impl Lists<'_, StringArray> {
    pub fn strings(&self, row: usize) -> impl ExactSizeIterator<Item = String> {
        self.range(row).map(|item| self.items.value(item).to_owned())
    }
}

/// The column `name`, as an array of type `A`.
pub(crate) fn column<'a, A: Array + 'static>(
    batch: &'a RecordBatch,
    name: &str,
) -> Result<&'a A, Cause> {
    batch
        .column_by_name(name)
        .and_then(|column| column.as_any().downcast_ref())
        .ok_or_else(|| missing(name))
}

fn missing(name: &str) -> Cause {
    format!("the column `{name}` is missing, or has another type").into()
}
