//! Data made ready for training: split three ways, and turned into the network's inputs.

use super::generate::{Generated, generate};
use super::split::SplitInputs;
use super::standardize::{origin, scalings, stratified};
use super::{
    DataKind, DataSettings, Examples, Feature, Images, Input, Plane, Scaling, Schema, Split,
    Splits, Target, Term, View,
};
use crate::nn::{Shape, TargetType};
use crate::random::{Random, Stream, uniform_hash};
use crate::{Error, Result};
use ndarray::{Array2, ArrayView2};
use std::sync::{Arc, OnceLock};

/// What a dataset is made from, besides its settings.
#[derive(Clone, Default)]
pub enum DataSource {
    /// Nothing: the settings give the points.
    #[default]
    Generated,
    Table(Arc<Examples>),
    Images(Arc<Images>),
}

impl DataSource {
    /// Whether both are the very same data in memory.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Generated, Self::Generated) => true,
            (Self::Table(ours), Self::Table(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Images(ours), Self::Images(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Generated => 0,
            Self::Table(table) => table.bytes(),
            Self::Images(images) => images.bytes(),
        }
    }
}

/// Never changes once made, so trainers and snapshots share it by reference.
pub struct Dataset {
    pub source: DataSource,
    pub train: Split,
    pub validation: Split,
    pub test: Split,
    /// Of the network's inputs for one point.
    pub shape: Shape,
    /// The points in their own units. For images it has no rows or columns, and names the classes.
    pub examples: Arc<Examples>,
    /// How the columns become the network's inputs.
    pub inputs: Vec<Input>,
    /// What stands in for a gap in each column: the median of the training rows.
    pub fills: Vec<f64>,
    /// How a number target was standardized.
    pub target_scaling: Scaling,
    /// The [`Scaling::origin`] of each column. Limits, planes and views count from it.
    pub origins: Vec<f64>,
    /// The lowest and highest value that pictures show of each column.
    pub limits: Vec<[f32; 2]>,
    /// The same for the target.
    pub target_limits: [f32; 2],
    /// The slice that pictures show unless another is chosen. Images have none.
    pub plane: Option<Plane>,
    /// Found when first asked for.
    pub(super) unrepeated_test_points: OnceLock<Vec<u32>>,
    /// Starting weights draw from here on.
    pub(crate) random: Random,
}

impl Dataset {
    /// `source` is used if the settings ask for its kind.
    pub fn new(
        settings: &DataSettings,
        features: &[Feature],
        seed: u32,
        source: &DataSource,
    ) -> Result<Self> {
        let lacking = |problem| Err(Error::invalid("data.kind", problem));
        match (settings.kind, source) {
            (DataKind::Table, DataSource::Table(table)) => Self::from_table(table, settings, seed),
            (DataKind::Images, DataSource::Images(images)) => {
                Self::from_images(images, settings, seed)
            }
            (DataKind::Table, _) => lacking("\"table\" needs a table, and none was given"),
            (DataKind::Images, _) => lacking("\"images\" needs images, and none were given"),
            _ => Self::generated(settings, features, seed),
        }
    }

    pub fn generated(settings: &DataSettings, features: &[Feature], seed: u32) -> Result<Self> {
        let Generated { examples, rows, random } = generate(settings, seed);
        let (columns, reach) = (examples.inputs.ncols(), settings.reach());
        let inputs: Vec<Input> = inputs_for(features, reach, columns).collect();
        if inputs.is_empty() {
            let problem = "the network needs at least one input that this data has";
            return Err(Error::invalid("features", problem));
        }
        let fills = vec![0.0; columns];
        let Splits { train, validation, test } =
            rows.map(|rows| split(&examples, &fills, &inputs, Scaling::NONE, rows));
        Ok(Self {
            source: DataSource::Generated,
            train,
            validation,
            test,
            shape: [inputs.len(), 1, 1],
            target_scaling: Scaling::NONE,
            limits: vec![[-settings.extent(), settings.extent()]; columns],
            origins: vec![0.0; columns],
            target_limits: symmetric(limits(examples.targets.iter(), 0.0)),
            plane: Some(Plane {
                x: 0,
                y: (columns > 1).then_some(1),
                held: vec![0.0; columns],
                ..Plane::default()
            }),
            examples: Arc::new(examples),
            inputs,
            fills,
            unrepeated_test_points: OnceLock::new(),
            random,
        })
    }

    fn from_table(examples: &Arc<Examples>, settings: &DataSettings, seed: u32) -> Result<Self> {
        examples.validate()?;
        Ok(Self::from_rows(examples, stratified(examples, settings, seed), seed))
    }

    /// A table with the splits given. Gaps are filled and numbers are standardized by the training
    /// rows alone, so the other rows give nothing away.
    pub fn from_rows(examples: &Arc<Examples>, rows: Splits<Vec<u32>>, seed: u32) -> Self {
        let fills = examples.medians(&rows.train);
        let value = |row, column| filled(examples.inputs[[row, column]], fills[column]);
        let mut column_scalings = scalings(fills.len(), &rows.train, value);
        let columns = || examples.inputs.columns().into_iter();
        let origins: Vec<_> = columns().map(|column| origin(column.iter())).collect();
        column_scalings.iter_mut().zip(&origins).for_each(|(scaling, &at)| scaling.origin = at);
        let plane = first_plane(examples, &column_scalings);
        for (_, span) in examples.spans().filter(|(source, _)| !source.categories.is_empty()) {
            column_scalings[span].fill(Scaling::NONE);
        }
        let input = |(column, name)| Input {
            name,
            term: Term::Column(column, column_scalings[column]),
            feature: None,
        };
        let inputs: Vec<_> = examples.column_names().into_iter().enumerate().map(input).collect();
        let target_scaling = match examples.target_type() {
            TargetType::Number => Scaling {
                origin: origin(examples.targets.iter()),
                ..scalings(1, &rows.train, |row, _| examples.targets[row])[0]
            },
            TargetType::Classes(_) => Scaling::NONE,
        };
        let Splits { train, validation, test } =
            rows.map(|rows| split(examples, &fills, &inputs, target_scaling, rows));
        Self {
            source: DataSource::Table(examples.clone()),
            train,
            validation,
            test,
            shape: [inputs.len(), 1, 1],
            examples: examples.clone(),
            inputs,
            fills,
            target_scaling,
            limits: columns()
                .zip(&origins)
                .map(|(it, &origin)| limits(it.iter(), origin))
                .collect(),
            origins,
            target_limits: limits(examples.targets.iter(), target_scaling.origin),
            plane: Some(plane),
            unrepeated_test_points: OnceLock::new(),
            random: Random::numpy(seed),
        }
    }

    fn from_images(images: &Arc<Images>, settings: &DataSettings, seed: u32) -> Result<Self> {
        images.validate()?;
        let used = images.train.labels.len().min(settings.points.unwrap_or(usize::MAX));
        // Chosen by place alone, so that an image stays in its split however many are used.
        let key = Stream::ValidationPoints.key(0, 0);
        let (validation, train) = (0..used as u32)
            .partition(|&row| row > 0 && uniform_hash(key, row.into()) < settings.validation_share);
        let split = |rows: Vec<u32>, are_test_images| {
            let labels = if are_test_images { &images.test.labels } else { &images.train.labels };
            let targets = rows.iter().map(|&row| labels[row as usize].into()).collect();
            let inputs = SplitInputs::Pixels { images: images.clone(), are_test_images };
            Split { rows, targets, inputs }
        };
        let schema = Schema {
            name: images.title(),
            target: Target { name: "class".into(), classes: images.classes.clone() },
            ..Schema::default()
        };
        Ok(Self {
            source: DataSource::Images(images.clone()),
            train: split(train, false),
            validation: split(validation, false),
            test: split((0..images.test.labels.len() as u32).collect(), true),
            shape: images.shape,
            examples: Arc::new(Examples {
                schema,
                inputs: Array2::zeros((0, 0)),
                targets: Vec::new(),
            }),
            inputs: Vec::new(),
            fills: Vec::new(),
            target_scaling: Scaling::NONE,
            origins: Vec::new(),
            limits: Vec::new(),
            target_limits: [-1.0, 1.0],
            plane: None,
            unrepeated_test_points: OnceLock::new(),
            random: Random::numpy(seed),
        })
    }

    /// Where starting weights would draw from, had this data been made with `seed`.
    pub(crate) fn random_with_seed(&self, settings: &DataSettings, seed: u32) -> Random {
        match self.source {
            DataSource::Generated => generate(settings, seed).random,
            _ => Random::numpy(seed),
        }
    }

    pub fn splits(&self) -> Splits<&Split> {
        Splits { train: &self.train, validation: &self.validation, test: &self.test }
    }

    pub fn target(&self) -> TargetType {
        self.examples.target_type()
    }

    pub fn images(&self) -> Option<&Arc<Images>> {
        match &self.source {
            DataSource::Images(images) => Some(images),
            _ => None,
        }
    }

    /// How many numbers a point has in its own units: x and y, a table's columns, or pixels.
    pub fn columns(&self) -> usize {
        self.images().map_or(self.examples.inputs.ncols(), |images| images.size())
    }

    /// For whatever is drawn over a plane.
    pub fn plane(&self) -> Result<&Plane> {
        self.plane.as_ref().ok_or_else(|| Error::invalid("data", "images have no plane to draw"))
    }

    /// One of the examples' inputs, with a gap filled.
    pub fn value(&self, row: usize, column: usize) -> f64 {
        filled(self.examples.inputs[[row, column]], self.fills[column])
    }

    /// [`Self::value`] as pictures have it.
    pub fn coordinate(&self, row: usize, column: usize) -> f32 {
        (self.value(row, column) - self.origins[column]) as f32
    }

    /// With one column and a number to predict, pictures are curves.
    pub fn is_curve(&self) -> bool {
        self.limits.len() == 1 && self.target().is_number()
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
        self.target_scaling.shade(standardized, self.target_limits)
    }

    /// The network's inputs for rows in the data's own units. For images, those are the inputs already.
    pub fn encode(&self, rows: ArrayView2<f64>) -> Array2<f32> {
        match self.images() {
            Some(_) => rows.mapv(|pixel| Scaling::NONE.apply(pixel)),
            None => {
                encode(rows, &self.fills, &self.inputs, &Vec::from_iter(0..rows.nrows() as u32))
            }
        }
    }
}

/// Leaves out the features that need a column which the data lacks.
fn inputs_for(features: &[Feature], reach: f32, columns: usize) -> impl Iterator<Item = Input> {
    let inputs = features.iter().map(move |feature| feature.input(reach));
    inputs.filter(move |input| input.term.last_column() < columns)
}

fn filled(value: f64, fill: f64) -> f64 {
    if value.is_nan() { fill } else { value }
}

fn encode(values: ArrayView2<f64>, fills: &[f64], inputs: &[Input], rows: &[u32]) -> Array2<f32> {
    Array2::from_shape_fn((rows.len(), inputs.len()), |(point, input)| {
        inputs[input]
            .term
            .value(|column| filled(values[[rows[point] as usize, column]], fills[column]))
    })
}

fn split(
    examples: &Examples,
    fills: &[f64],
    inputs: &[Input],
    target: Scaling,
    rows: Vec<u32>,
) -> Split {
    Split {
        inputs: SplitInputs::Numbers(encode(examples.inputs.view(), fills, inputs, &rows)),
        targets: rows.iter().map(|&row| target.apply(examples.targets[row as usize])).collect(),
        rows,
    }
}

/// Number columns come first as axes. The others are held at their mean or their commonest value.
fn first_plane(examples: &Examples, scalings: &[Scaling]) -> Plane {
    let mut held: Vec<f32> =
        scalings.iter().map(|scaling| (scaling.mean - scaling.origin) as f32).collect();
    let (mut numbers, mut categories) = (Vec::new(), Vec::new());
    for (source, span) in examples.spans() {
        if source.categories.is_empty() {
            numbers.push(span.start);
            continue;
        }
        let commonest = span.clone().max_by(|&a, &b| held[a].total_cmp(&held[b]));
        span.clone().for_each(|column| held[column] = f32::from(Some(column) == commonest));
        categories.extend(span);
    }
    let mut axes = numbers.into_iter().chain(categories);
    Plane { x: axes.next().unwrap_or(0), y: axes.next(), held, ..Plane::default() }
}

/// The lowest and highest value, gaps aside, widened if they are the same.
fn limits<'a>(values: impl Iterator<Item = &'a f64>, origin: f64) -> [f32; 2] {
    let values = values.map(|value| (value - origin) as f32);
    let (low, high) = values.fold((f32::MAX, f32::MIN), |(low, high), v| (low.min(v), high.max(v)));
    let [low, high] = if low > high { [0.0; 2] } else { [low, high].map(|v| v.clamp(-1e37, 1e37)) };
    let margin = if low < high { 0.0 } else { (low.abs() / 10.0).max(1.0) };
    [low - margin, high + margin]
}

fn symmetric([low, high]: [f32; 2]) -> [f32; 2] {
    let reach = high.max(-low);
    [-reach, reach]
}
