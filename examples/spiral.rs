//! Trains a network and prints its metrics as JSON, a line for every 100 steps.
//!
//! ```text
//! cargo run --release --example spiral
//! cargo run --release --example spiral -- '{ "data": { "kind": "moons" }, "dropout": 0.1 }'
//! ```

use spiral_lab::{Settings, Trainer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = std::env::args().nth(1).unwrap_or("{}".into());
    let mut trainer = Trainer::new(Settings::from_json(&settings)?)?;
    for _ in 0..10 {
        trainer.step_by(100);
        println!("{}", serde_json::to_string(&trainer.metrics())?);
    }
    Ok(())
}
