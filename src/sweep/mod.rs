//! Many networks at once: a grid of settings, or the same settings from many seeds.
//!
//! ```
//! use spiral_lab::sweep::{Axis, Design, Sweep};
//! use spiral_lab::{Settings, Trainer};
//!
//! let design = Design::Grid { rows: Axis::Optimizer, columns: Axis::Depth };
//! let sweep = Sweep::new(Trainer::new(Settings::default())?, design, 50)?;
//! for run in sweep.run()? {
//!     println!("{:?}", run.trainer.metrics().test.accuracy);
//! }
//! # Ok::<(), spiral_lab::Error>(())
//! ```

mod axis;
mod band;
mod describe;
mod disagreement;
mod image_pictures;
mod pictures;
mod plan;
mod run;
mod state;

pub use axis::Axis;
pub use band::{Band, Curve, Spread};
pub use describe::{Difference, changes, differences};
pub use disagreement::{Disagreement, disagreement};
pub use pictures::{Look, boundary, weight_maps, weight_scale};
pub use plan::{Design, Problem, SweepPlan};
pub use run::Run;

use crate::config::ranges::whole;
use crate::lab::data_fingerprint;
use crate::{Result, Trainer};

/// A plan, and the data to carry it out on.
pub struct Sweep {
    base: Trainer,
    plan: SweepPlan,
}

impl Sweep {
    /// Whatever `design` does not vary is as in `base`. Every network starts afresh.
    pub fn new(base: Trainer, design: Design, steps: u64) -> Result<Self> {
        let plan = SweepPlan::new(base.settings(), Problem::of(&base), design, steps)?;
        Ok(Self { base, plan })
    }

    pub fn plan(&self) -> &SweepPlan {
        &self.plan
    }

    /// A cell's network at step 0. Cells are counted row by row.
    pub fn start(&self, cell: usize) -> Result<Run> {
        whole(0, self.plan.settings.len() - 1).check("cell", cell as f64)?;
        self.base.restarted(self.plan.settings[cell].clone()).map(Run::new)
    }

    /// The fingerprint of the data that the sweep started from, and of any that its cells vary it to.
    pub fn data_fingerprints(&self) -> Result<Vec<u32>> {
        let mut seen = vec![&self.base.settings().data];
        let mut fingerprints = vec![data_fingerprint(&self.base)];
        for (cell, settings) in self.plan.settings.iter().enumerate() {
            if !seen.contains(&&settings.data) {
                seen.push(&settings.data);
                fingerprints.push(data_fingerprint(&self.start(cell)?.trainer));
            }
        }
        Ok(fingerprints)
    }

    /// Trains every cell to the end, on all of rayon's threads.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run(&self) -> Result<Vec<Run>> {
        use rayon::prelude::*;
        let train = |cell| {
            let mut run = self.start(cell)?;
            run.advance(self.plan.steps, || false);
            Ok(run)
        };
        // Cells differ widely in cost, so each is a job of its own.
        (0..self.plan.settings.len()).into_par_iter().with_max_len(1).map(train).collect()
    }
}
