//! A long sum cut down to its largest terms and "the rest".

use serde::Serialize;

const MOST_TERMS: usize = 5;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SumTerm {
    /// Its place in the whole sum.
    pub index: usize,
    pub left: f32,
    pub right: f32,
    pub value: f32,
}

impl SumTerm {
    pub(crate) fn product(index: usize, left: f32, right: f32) -> Self {
        Self { index, left, right, value: left * right }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sum {
    /// In their original order.
    pub terms: Vec<SumTerm>,
    /// How many terms are left out, and what they add up to.
    pub others: usize,
    pub rest: f32,
    pub total: f32,
}

impl Sum {
    /// `total` is the training code's own result. Term number `keep` is never left out.
    pub(crate) fn new(mut all: Vec<SumTerm>, total: f32, keep: Option<usize>) -> Self {
        let room = if all.len() <= MOST_TERMS { all.len() } else { MOST_TERMS - 1 };
        let mut terms: Vec<SumTerm> = Vec::new();
        for _ in 0..room {
            let size =
                |at: usize| if Some(all[at].index) == keep { f32::MAX } else { all[at].value };
            let term = all.remove(largest(all.len(), &size));
            terms.insert(terms.partition_point(|earlier| earlier.index < term.index), term);
        }
        let rest = all.iter().map(|term| f64::from(term.value)).sum::<f64>() as f32;
        Self { terms, others: all.len(), rest, total }
    }
}

/// The first of `0..count` whose number is farthest from 0.
pub(crate) fn largest(count: usize, number: &dyn Fn(usize) -> f32) -> usize {
    (1..count).fold(0, |best, at| if number(at).abs() > number(best).abs() { at } else { best })
}
