//! Judging a network fairly: scores beyond loss and accuracy, what simpler models get, when to stop,
//! and which penalty to use. No choice made here depends on a test row.

#[cfg(feature = "full")]
mod baselines;
#[cfg(feature = "full")]
mod fit;
#[cfg(feature = "full")]
mod importance;
mod ranking;
mod report;
mod stopping;
mod threshold;

#[cfg(feature = "full")]
pub use baselines::Baselines;
#[cfg(feature = "full")]
pub use fit::{Fit, FitMethod, FitTrial, PENALTIES};
#[cfg(feature = "full")]
pub use importance::{Importance, importance, telling_axes};
pub use ranking::Ranking;
pub use report::{ClassReport, ClassScore, NumberReport, Report, SplitName};
pub use stopping::Patience;
pub use threshold::Threshold;
