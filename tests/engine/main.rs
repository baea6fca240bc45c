//! The engine against outside numbers and against its own promises. One binary, so it links once.

mod allocation;
mod determinism;
mod divergence;
mod errors;
mod gradients;
mod lab;
mod optimizers;
mod picture;
mod playground;
mod reference;
mod reshaping;
mod saving;
mod stress;
mod support;
