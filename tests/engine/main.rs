//! The crate against outside numbers and against its own promises, in folders named after those of
//! `src`. One binary, so it links once: `cargo test --test engine table::` runs one folder.
#![cfg(feature = "full")]

mod config;
mod data {
    mod brush;
    mod playground;
}
mod diagnosis {
    mod causes;
    mod outcomes;
    pub mod runs;
}
mod formats {
    mod exercises;
    mod exports;
    mod links;
    mod saving;
    mod short_links;
}
mod images;
mod inspect {
    mod homework;
    mod inside;
    mod neurons;
    mod picture;
    mod worked_step;
}
mod lab {
    mod divergence;
    mod live_changes;
    mod opening;
    mod recovery;
    mod session;
}
mod nn {
    mod convolution;
    mod gradients;
    mod reference;
}
mod number;
mod scoring {
    mod classes;
    mod early_stop;
    mod fit;
    mod importance;
    mod support;
}
mod sweep;
mod table {
    mod built_in;
    mod cells;
    mod extremes;
    mod forms;
    mod misleading;
    mod new_rows;
    mod pixels;
    mod plans;
    mod random;
    mod real;
    mod support;
}
mod train {
    mod allocation;
    mod determinism;
    mod fairness;
    mod grids;
    mod images;
    mod optimizers;
    mod parallel;
    mod reshaping;
}

mod imports;
mod oracle;
mod stress;
mod support;
