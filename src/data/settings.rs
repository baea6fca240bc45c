//! Which data to use, and how much of it.

use super::Splits;
use crate::config::choices;
use crate::config::ranges::{MAX_POINTS, check, real, whole};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

choices! {
    /// Where the points come from.
    DataKind {
        Spiral "Noisy spiral" "The spiral of the book Neural Networks from Scratch. Its arms overlap, so no network gets every new point right.",
        EvenSpiral "Clean spiral" "A spiral with evenly spaced arms and as many turns as you like.",
        Moons "Moons" "Two half circles that fit into each other.",
        Circle "Circle" "One class in the middle and the other in a ring around it.",
        Xor "XOR" "Opposite corners belong together, so no straight line can split them.",
        Checkerboard "Checkerboard" "Sixteen squares that alternate between the classes.",
        Gauss "Two clusters" "Two clouds that a single straight line can split.",
        TwoSpirals "Two-arm spiral" "TensorFlow Playground's spiral, with two thin arms.",
        Sine "Sine curve" "Predict a number from x alone: the height of a wave.",
        Plane "Slope" "Predict a number that rises steadily from one corner to the other.",
        Hills "Hills" "Predict a number on a surface with three hills and three valleys.",
        Drawn "Your drawing" "Points that you place yourself.",
        Table "Your table" "The rows of a table of your own.",
        Images "Images" "Small pictures, with one input for each pixel.",
    }
}

/// What a kind of data is like when the settings do not say.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Traits {
    /// 0 when the target is a number.
    pub classes: usize,
    pub max_classes: usize,
    pub points: usize,
    pub noise: f64,
    /// The points lie about this far from the origin at most.
    pub reach: f32,
    /// One of TensorFlow Playground's sets.
    pub playground: bool,
}

impl DataKind {
    pub fn traits(self) -> Traits {
        let ours = |classes, max_classes, points, noise| Traits {
            classes,
            max_classes,
            points,
            noise,
            reach: 1.0,
            playground: false,
        };
        let playground = |classes, points| Traits {
            reach: 6.0,
            playground: true,
            ..ours(classes, classes, points, 0.0)
        };
        match self {
            Self::Spiral | Self::EvenSpiral | Self::Drawn => ours(3, 10, 100, 0.2),
            Self::Moons => ours(2, 2, 100, 0.2),
            Self::Checkerboard => ours(2, 4, 300, 0.0),
            Self::Sine | Self::Table | Self::Images => ours(0, 0, 100, 0.1),
            Self::Circle | Self::Xor | Self::Gauss | Self::TwoSpirals => playground(2, 125),
            Self::Plane | Self::Hills => playground(0, 600),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DataSettings {
    pub kind: DataKind,
    /// Training and validation points per class (in all, for a number target). The default depends
    /// on the kind. Of images, this many are used from the first on, and by default all.
    pub points: Option<usize>,
    /// The default and the most depend on the kind.
    pub classes: Option<usize>,
    /// The default depends on the kind.
    pub noise: Option<f64>,
    /// For `even_spiral`.
    pub turns: f64,
    /// The share of generated points that get another class than their own.
    pub wrong_labels: f64,
    /// The share of all points that are for training. The rest are for testing.
    pub train_share: f64,
    /// The share of all points that are for validation. They are taken out of the training share.
    pub validation_share: f64,
    /// For images: the most pixels by which a training image is moved at random, each way.
    pub shift: usize,
    /// Draws exactly the points and starting weights that TensorFlow Playground does from this seed.
    pub playground_seed: Option<String>,
    /// For `drawn`.
    pub drawn: Drawing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Drawing {
    /// The drawing's extent is ±reach on both axes.
    pub reach: f32,
    pub points: Vec<DrawnPoint>,
}

/// x, y, class, and whether the point is held back for testing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DrawnPoint(pub f32, pub f32, pub usize, pub bool);

impl Default for Drawing {
    fn default() -> Self {
        Self { reach: 1.0, points: Vec::new() }
    }
}

impl Default for DataSettings {
    fn default() -> Self {
        Self::of(DataKind::Spiral)
    }
}

impl DataSettings {
    pub fn of(kind: DataKind) -> Self {
        Self {
            kind,
            points: None,
            classes: None,
            noise: None,
            turns: 1.0,
            wrong_labels: 0.0,
            train_share: 0.5,
            validation_share: 0.0,
            shift: 0,
            playground_seed: None,
            drawn: Drawing::default(),
        }
    }

    pub fn classes(&self) -> usize {
        self.classes.unwrap_or(self.kind.traits().classes)
    }

    pub fn noise(&self) -> f64 {
        self.noise.unwrap_or(self.kind.traits().noise)
    }

    pub fn reach(&self) -> f32 {
        if self.kind == DataKind::Drawn { self.drawn.reach } else { self.kind.traits().reach }
    }

    /// How far pictures reach on each side of 0: for a drawing, far enough to show every point. It grows
    /// in steps and leaves pictures their margin, so that drawing within the picture never moves it.
    pub fn extent(&self) -> f32 {
        const WITH_MARGIN: f32 = 1.08;
        const GROWTH: f32 = 1.25;
        let drawn = self.drawn.points.iter().filter(|_| self.kind == DataKind::Drawn);
        let farthest = drawn.fold(0f32, |most, point| most.max(point.0.abs()).max(point.1.abs()));
        let mut extent = self.reach();
        while WITH_MARGIN * extent < farthest {
            extent *= GROWTH;
        }
        extent
    }

    /// Generated points per class.
    pub fn counts(&self) -> Splits<usize> {
        let points = self.points.unwrap_or(self.kind.traits().points);
        let count = |share: f64| {
            let exact = points as f64 * share / self.train_share;
            (exact.round() as usize).max(usize::from(share > 0.0))
        };
        let validation = count(self.validation_share).min(points.saturating_sub(1));
        Splits { train: points - validation, validation, test: count(1.0 - self.train_share) }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let (traits, name) = (self.kind.traits(), self.kind.label());
        match self.classes {
            Some(_) if traits.classes == 0 => {
                return Err(Error::invalid(
                    "data.classes",
                    format!("must be left out for \"{name}\""),
                ));
            }
            Some(classes) => whole(2, traits.max_classes).check("data.classes", classes as f64)?,
            None => {}
        }
        check("data.noise", self.noise())?;
        check("data.turns", self.turns)?;
        check("data.wrong_labels", self.wrong_labels)?;
        check("data.train_share", self.train_share)?;
        check("data.validation_share", self.validation_share)?;
        check("data.shift", self.shift as f64)?;
        // Images come with test images of their own.
        let is_split = self.kind != DataKind::Images;
        if is_split && self.validation_share >= self.train_share {
            return Err(Error::invalid("data.validation_share", "must be below data.train_share"));
        }
        let (counts, most) = (self.counts(), MAX_POINTS / self.classes().max(1));
        whole(1, most).check("data.points", (counts.train + counts.validation) as f64)?;
        if is_split && counts.test > most {
            let problem =
                format!("with this train_share there would be more than {MAX_POINTS} test points");
            return Err(Error::invalid("data.points", problem));
        }
        if let Some(seed) = &self.playground_seed {
            if !traits.playground {
                let problem = format!("\"{name}\" is not one of TensorFlow Playground's sets");
                return Err(Error::invalid("data.playground_seed", problem));
            }
            whole(1, 256)
                .check("data.playground_seed.length", seed.encode_utf16().count() as f64)?;
        }
        check("data.drawn.reach", self.drawn.reach.into())?;
        check("data.drawn.points", self.drawn.points.len() as f64)?;
        // A drawing is kept, whatever its classes, while other data is in use.
        let drawn = DataKind::Drawn;
        let classes = if self.kind == drawn { self.classes() } else { drawn.traits().max_classes };
        for &DrawnPoint(x, y, class, _) in &self.drawn.points {
            real(-1e6, 1e6).check("data.drawn.points (x)", x.into())?;
            real(-1e6, 1e6).check("data.drawn.points (y)", y.into())?;
            whole(0, classes - 1).check("data.drawn.points (class)", class as f64)?;
        }
        Ok(())
    }
}
