//! A run as the page works with it: a trainer with its curves, its timeline and Undo.

mod baseline;
mod early_stop;
mod fingerprint;
mod gesture;
mod history;
mod opening;
mod recovery;
mod rest;
mod scores;
mod session;
mod spikes;
mod timeline;
mod undo;

pub use baseline::Baseline;
pub use fingerprint::data_fingerprint;
pub use history::{History, Mark, Sample};
pub use opening::opening;
pub use recovery::Recovery;
pub use scores::{Scores, affordable_points, guess_quality, held_out};
pub use session::{Intent, Lab, Status};

/// Whether `step` is one of about `per_doubling` (a power of two) steps picked each time the run
/// doubles in length. Early steps, where most happens, are so kept most densely.
fn is_due(step: u64, per_doubling: u64, least_gap: u64) -> bool {
    let gap = (step / (2 * per_doubling) + 1).max(least_gap).next_power_of_two();
    step & (gap - 1) == 0
}
