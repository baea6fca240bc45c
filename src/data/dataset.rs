//! Examples made ready for training: split in two, and turned into the network's inputs.

use super::generate::{Generated, generate};
use super::{DataSettings, Examples, Feature, Input, Plane, Scaling, Term, View};
use crate::nn::simd::{LANES, Lanes};
use crate::random::{Random, Stream, shuffle};
use crate::{Error, Result};
use ndarray::{Array2, ArrayView2};
use std::sync::Arc;

/// The training points, or the test points.
pub struct Split {
    /// Where each point is in the examples.
    pub rows: Vec<u32>,
    /// A row of network inputs per point.
    pub inputs: Array2<f32>,
    /// A class index or a (standardized) number per point.
    pub targets: Vec<f32>,
}

impl Split {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The indexes of at most `most` points, spread evenly.
    pub fn sample(&self, most: usize) -> Vec<u32> {
        let count = self.len().min(most) as u64;
        (0..count).map(|k| (k * self.len() as u64 / count) as u32).collect()
    }
}

/// Never changes once made, so trainers and snapshots share it by reference.
pub struct Dataset {
    pub examples: Arc<Examples>,
    pub inputs: Vec<Input>,
    pub train: Split,
    pub test: Split,
    /// What stands in for a gap in each column: the median of the training rows.
    pub fills: Vec<f64>,
    /// How a number target was standardized.
    pub target_scaling: Scaling,
    /// The lowest and highest value that pictures show of each column.
    pub limits: Vec<[f32; 2]>,
    /// The same for the target.
    pub target_limits: [f32; 2],
    /// The slice that pictures show unless another is chosen.
    pub plane: Plane,
    /// Starting weights draw from here on.
    pub(crate) random: Random,
}

impl Dataset {
    pub fn generated(settings: &DataSettings, features: &[Feature], seed: u32) -> Result<Self> {
        let Generated { examples, train_count, random } = generate(settings, seed);
        let (columns, reach) = (examples.inputs.ncols(), settings.reach());
        let inputs: Vec<Input> = inputs_for(features, reach, columns).collect();
        if inputs.is_empty() {
            return Err(Error::invalid(
                "features",
                "the network needs at least one input that this data has",
            ));
        }
        let mut train: Vec<u32> = (0..examples.targets.len() as u32).collect();
        let test = train.split_off(train_count);
        let fills = vec![0.0; columns];
        let (values, targets) = filled(&examples, &fills);
        Ok(Self {
            train: split(&values, &targets, &inputs, Scaling::NONE, train),
            test: split(&values, &targets, &inputs, Scaling::NONE, test),
            fills,
            target_scaling: Scaling::NONE,
            limits: vec![[-reach, reach]; columns],
            target_limits: symmetric(limits(targets.iter())),
            plane: Plane { x: 0, y: (columns > 1).then_some(1), held: vec![0.0; columns] },
            examples: Arc::new(examples),
            inputs,
            random,
        })
    }

    /// Numbers are standardized by the training rows alone, so the test rows give nothing away.
    pub fn from_table(examples: Arc<Examples>, train_share: f64, seed: u32) -> Result<Self> {
        examples.validate()?;
        let (train, test) = stratified(&examples, train_share, seed);
        let fills = examples.medians(&train);
        let (values, targets) = filled(&examples, &fills);
        let mut scalings = column_scalings(values.view(), &train);
        let mut held: Vec<f32> = scalings.iter().map(|scaling| scaling.mean).collect();
        let (mut numbers, mut categories) = (Vec::new(), Vec::new());
        for (source, span) in examples.spans() {
            if source.categories.is_empty() {
                numbers.push(span.start);
                continue;
            }
            let commonest = span.clone().max_by(|&a, &b| held[a].total_cmp(&held[b]));
            span.clone().for_each(|column| held[column] = f32::from(Some(column) == commonest));
            scalings[span.clone()].fill(Scaling::NONE);
            categories.extend(span);
        }
        let mut axes = numbers.into_iter().chain(categories);
        let input = |(column, name)| Input {
            name,
            term: Term::Column(column, scalings[column]),
            feature: None,
        };
        let inputs: Vec<Input> =
            examples.column_names().into_iter().enumerate().map(input).collect();
        let target_scaling = match examples.schema.target.classes.len() {
            0 => {
                column_scalings(ndarray::aview1(&targets).insert_axis(ndarray::Axis(1)), &train)[0]
            }
            _ => Scaling::NONE,
        };
        Ok(Self {
            train: split(&values, &targets, &inputs, target_scaling, train),
            test: split(&values, &targets, &inputs, target_scaling, test),
            fills,
            target_scaling,
            limits: values.columns().into_iter().map(|column| limits(column.iter())).collect(),
            target_limits: limits(targets.iter()),
            plane: Plane { x: axes.next().unwrap_or(0), y: axes.next(), held },
            examples,
            inputs,
            random: Random::numpy(seed),
        })
    }

    /// One of the examples' inputs, with a gap filled.
    pub fn value(&self, row: usize, column: usize) -> f64 {
        let value = self.examples.inputs[[row, column]];
        if value.is_nan() { self.fills[column] } else { value }
    }

    /// 0 when the target is a number.
    pub fn classes(&self) -> usize {
        self.examples.schema.target.classes.len()
    }

    /// With one column and a number to predict, pictures are curves.
    pub fn is_curve(&self) -> bool {
        self.plane.y.is_none() && self.classes() == 0
    }

    /// Every feature that generated data has, in use or not.
    pub fn features(&self, reach: f32) -> impl Iterator<Item = Input> {
        inputs_for(Feature::ALL, reach, self.limits.len())
    }

    /// The rectangle that holds the data. With a single column, the vertical axis is the target's.
    pub fn extent(&self, plane: &Plane) -> View {
        let [x_min, x_max] = self.limits[plane.x];
        let [y_min, y_max] = plane.y.map_or(self.target_limits, |y| self.limits[y]);
        View { x_min, x_max, y_min, y_max }
    }

    /// Where a number target, as the network sees it, lies between its limits: from −1 to 1.
    pub fn target_shade(&self, standardized: f32) -> f32 {
        let [low, high] = self.target_limits;
        (2.0 * (self.target_scaling.undo(standardized) - low) / (high - low) - 1.0).clamp(-1e6, 1e6)
    }

    /// The network's inputs for rows in the data's own units.
    pub fn encode(&self, rows: ArrayView2<f32>) -> Array2<f32> {
        encode(rows, &self.inputs, &(0..rows.nrows() as u32).collect::<Vec<_>>())
    }
}

/// Leaves out the features that need a column which the data lacks.
fn inputs_for(features: &[Feature], reach: f32, columns: usize) -> impl Iterator<Item = Input> {
    let inputs = features.iter().map(move |feature| feature.input(reach));
    inputs.filter(move |input| input.term.last_column() < columns)
}

fn encode(values: ArrayView2<f32>, inputs: &[Input], rows: &[u32]) -> Array2<f32> {
    let mut encoded = Array2::zeros((rows.len(), inputs.len()));
    for (chunk, rows) in rows.chunks(LANES).enumerate() {
        let column = |column| {
            Lanes::new(std::array::from_fn(|k| {
                rows.get(k).map_or(0.0, |&row| values[[row as usize, column]])
            }))
        };
        for (index, input) in inputs.iter().enumerate() {
            for (k, &value) in input.term.value(column).as_array()[..rows.len()].iter().enumerate()
            {
                encoded[[chunk * LANES + k, index]] = value;
            }
        }
    }
    encoded
}

fn filled(examples: &Examples, fills: &[f64]) -> (Array2<f32>, Vec<f32>) {
    let values = ndarray::Zip::from(&examples.inputs).and_broadcast(fills);
    (
        values.map_collect(|&value, &fill| if value.is_nan() { fill } else { value } as f32),
        examples.targets.iter().map(|&target| target as f32).collect(),
    )
}

fn split(
    values: &Array2<f32>,
    targets: &[f32],
    inputs: &[Input],
    target_scaling: Scaling,
    rows: Vec<u32>,
) -> Split {
    let target = |&row: &u32| {
        Term::Column(0, target_scaling).value(|_| Lanes::splat(targets[row as usize])).as_array()[0]
    };
    Split {
        inputs: encode(values.view(), inputs, &rows),
        targets: rows.iter().map(target).collect(),
        rows,
    }
}

/// Training and test rows in random order, each with the same mix of classes as the whole.
fn stratified(examples: &Examples, train_share: f64, seed: u32) -> (Vec<u32>, Vec<u32>) {
    let classes = examples.schema.target.classes.len();
    let group = |row: u32| if classes == 0 { 0 } else { examples.targets[row as usize] as usize };
    let mut rows: Vec<u32> = (0..examples.targets.len() as u32).collect();
    shuffle(&mut rows, Stream::Split.key(seed, 0));
    let mut places = vec![0usize; classes.max(1)];
    rows.iter().for_each(|&row| places[group(row)] += 1);
    // Every class gets a training row, and a test row if it has a second.
    for count in &mut places {
        *count =
            ((*count as f64 * train_share).round() as usize).min(count.saturating_sub(1)).max(1);
    }
    rows.into_iter().partition(|&row| {
        let left = &mut places[group(row)];
        std::mem::replace(left, left.saturating_sub(1)) > 0
    })
}

fn column_scalings(values: ArrayView2<f32>, rows: &[u32]) -> Vec<Scaling> {
    let average = |of: &dyn Fn(usize, f64) -> f64| {
        let mut totals = vec![0.0; values.ncols()];
        for &row in rows {
            for (column, &value) in values.row(row as usize).iter().enumerate() {
                totals[column] += of(column, value.into());
            }
        }
        totals.into_iter().map(|total| total / rows.len() as f64).collect::<Vec<_>>()
    };
    let means = average(&|_, value| value);
    let variances = average(&|column, value| (value - means[column]).powi(2));
    let scaling = |(&mean, variance): (&f64, f64)| {
        let spread = variance.sqrt() as f32;
        Scaling { mean: mean as f32, spread: if spread.is_normal() { spread } else { 1.0 } }
    };
    means.iter().zip(variances).map(scaling).collect()
}

/// The lowest and highest value, widened if they are the same.
fn limits<'a>(values: impl Iterator<Item = &'a f32>) -> [f32; 2] {
    let (low, high) =
        values.fold((f32::MAX, f32::MIN), |(low, high), &v| (low.min(v), high.max(v)));
    let [low, high] = if low > high { [0.0; 2] } else { [low, high].map(|v| v.clamp(-1e37, 1e37)) };
    let margin = if low < high { 0.0 } else { (low.abs() / 10.0).max(1.0) };
    [low - margin, high + margin]
}

fn symmetric([low, high]: [f32; 2]) -> [f32; 2] {
    let reach = high.max(-low);
    [-reach, reach]
}
