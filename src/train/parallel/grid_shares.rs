//! A grid of predictions on several workers: each gets the network and makes some of the rows.

use super::network_copy::{NetworkCopy, read_json, write_json, write_network};
use crate::bytes::{read_counts, write_counts};
use crate::train::{Grid, Trainer};

/// Multiplications in a share below which handing it out costs more than it saves: about 0.3 ms.
const LEAST_WORK: u64 = 10_000_000;

/// A request for each of at most `workers` shares, from the top down. None if the grid is too small to divide.
pub fn grid_requests(trainer: &Trainer, grid: &Grid, workers: usize) -> Vec<Vec<u8>> {
    let worthwhile = trainer.model().work_in(grid.width * grid.height) / LEAST_WORK;
    let shares = worthwhile.min(workers.min(grid.height) as u64);
    let request = |share: u64| {
        let mut request = Vec::new();
        write_network(trainer, &mut request);
        write_json(grid, &mut request);
        write_counts([share, share + 1].map(|end| end * grid.height as u64 / shares), &mut request);
        request
    };
    (0..shares).filter(|_| shares > 1).map(request).collect()
}

/// The rows that one request asks for. `None` if it is damaged.
pub fn answer_grid_request(mut request: &[u8]) -> Option<Vec<f32>> {
    let mut network = NetworkCopy::default();
    let (model, _) = network.read(&mut request)?;
    let grid: Grid = read_json(&mut request)?;
    let [start, end] = read_counts(&mut request)?;
    Some(grid.predict_rows(model, start as usize..end as usize))
}
