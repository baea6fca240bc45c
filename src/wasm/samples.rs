//! Inputs and targets as JavaScript gives them. Results go back in the form that was given.

use super::convert::{from_js, to_js};
use crate::train::matrix_from_rows;
use crate::{Error, Result};
use js_sys::{Array, ArrayBuffer, Float32Array, Reflect};
use ndarray::{Array2, ArrayView2};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/** One sample, a batch with a row per sample, or a batch as one Float32Array, row after row. */
export type Samples = ArrayLike<number> | ArrayLike<number>[];
export type Results = number[] | number[][] | Float32Array;";

#[derive(Clone, Copy)]
enum Form {
    Single,
    Rows,
    Flat,
}

pub(super) struct Samples<T> {
    rows: Array2<T>,
    form: Form,
}

/// What samples are read as.
pub(super) trait Number: Copy + From<f32> + DeserializeOwned {
    /// `None` if no sample can hold it.
    fn of(value: f64) -> Option<Self>;
}

impl Number for f32 {
    fn of(value: f64) -> Option<Self> {
        Some(value as f32).filter(|value| value.is_finite())
    }
}

impl Number for f64 {
    fn of(value: f64) -> Option<Self> {
        // NaN is a gap, and the trainer knows whether its data may have any.
        Some(value).filter(|value| !value.is_infinite())
    }
}

impl<T: Number> Samples<T> {
    /// `width` is the length of one sample.
    pub fn from_js(name: &str, value: &JsValue, width: usize) -> Result<Self> {
        if let Some(flat) =
            value.dyn_ref::<Float32Array>().filter(|it| it.length() as usize > width)
        {
            let (length, values) = (flat.length() as usize, flat.to_vec().into_iter().map(T::from));
            let rows = Array2::from_shape_vec((length / width, width), values.collect()).ok();
            let rows = rows.filter(|_| length.is_multiple_of(width)).ok_or_else(|| {
                Error::invalid(
                    name,
                    format!("each sample must have {width} numbers, and there are {length}"),
                )
            })?;
            return Ok(Self { rows, form: Form::Flat });
        }
        let is_batch = Reflect::get_u32(value, 0).is_ok_and(|first| first.is_object());
        // JSON takes far longer, but it says what is wrong and where.
        let (rows, form) = match is_batch {
            true => (
                list(value, |row| numbers(&row)).map_or_else(|| from_js(name, value), Ok)?,
                Form::Rows,
            ),
            false => (vec![numbers(value).map_or_else(|| from_js(name, value), Ok)?], Form::Single),
        };
        Ok(Self { rows: matrix_from_rows(name, &rows)?, form })
    }

    pub fn view(&self) -> ArrayView2<'_, T> {
        self.rows.view()
    }

    pub fn shaped_alike(&self, results: Array2<f32>) -> JsValue {
        match self.form {
            Form::Single => to_js(&results.row(0).to_vec()),
            Form::Rows => to_js(&rows(results.view())),
            Form::Flat => {
                Float32Array::from(results.flatten().as_slice().unwrap_or_default()).into()
            }
        }
    }
}

fn numbers<T: Number>(value: &JsValue) -> Option<Vec<T>> {
    list(value, |item| T::of(item.as_f64()?))
}

fn list<T>(value: &JsValue, read: impl Fn(JsValue) -> Option<T>) -> Option<Vec<T>> {
    let is_list = value.is_array() || ArrayBuffer::is_view(value);
    is_list.then(|| Array::from(value).into_iter().map(read).collect())?
}

pub(super) fn rows(matrix: ArrayView2<f32>) -> Vec<Vec<f32>> {
    matrix.rows().into_iter().map(|row| row.to_vec()).collect()
}
