//! Prints the milliseconds that a training step takes: `bench [SETTINGS_JSON [MILLISECONDS]]`.
//! `npm run bench -- native` runs it beside NumPy.

use spiral_lab::{Settings, Trainer};
use std::error::Error;
use std::time::{Duration, Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let settings = Settings::from_json(arguments.next().as_deref().unwrap_or("{}"))?;
    let duration = Duration::from_millis(arguments.next().as_deref().unwrap_or("500").parse()?);

    let mut trainer = Trainer::new(settings)?;
    milliseconds_per_step(&mut trainer, duration); // warm-up
    let time = milliseconds_per_step(&mut trainer, duration);
    if trainer.metrics().diverged {
        return Err("the run diverged and stopped, so its time means nothing".into());
    }
    println!("{time} ms per step");
    Ok(())
}

fn milliseconds_per_step(trainer: &mut Trainer, duration: Duration) -> f64 {
    // A small step is not much slower than reading the clock.
    const STEPS_PER_READING: u64 = 16;
    let (start, mut steps) = (Instant::now(), 0);
    loop {
        trainer.step_by(STEPS_PER_READING);
        steps += STEPS_PER_READING;
        let elapsed = start.elapsed();
        if elapsed >= duration {
            return 1e3 * elapsed.as_secs_f64() / steps as f64;
        }
    }
}
