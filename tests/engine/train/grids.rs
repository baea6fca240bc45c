use crate::support::{layers, trained};
use ndarray::{Array2, Axis};
use serde_json::json;
use spiral_lab::Trainer;
use spiral_lab::train::Grid;
use spiral_lab::train::parallel::{answer_grid_request, grid_requests};

fn networks() -> [Trainer; 3] {
    [
        json!({ "hidden": layers(3, 70, "relu") }),
        json!({ "hidden": layers(2, 64, "step"), "features": ["x", "y", "xy", "sin_x"] }),
        json!({ "hidden": [{ "size": 90, "off": [0, 5] }, { "size": 17 }], "data": { "kind": "hills" } }),
    ]
    .map(|settings| trained(settings, 30))
}

/// A single point is too small a tile for the shortcut that leaves out inactive neurons.
#[test]
fn a_grid_has_the_bits_of_its_points_asked_one_by_one() {
    for trainer in networks() {
        let view = trainer.data().extent(trainer.data().plane().unwrap());
        for (width, height) in [(1, 1), (70, 1), (3, 50), (37, 21)] {
            let grid = trainer.predict_grid(width, height).unwrap();
            for (cell, point) in grid.rows().into_iter().zip(view.centers(width, height)) {
                let alone = trainer.predict(Array2::from(vec![point]).view()).unwrap();
                assert_eq!(cell, alone.index_axis(Axis(0), 0), "{width} × {height} at {point:?}");
            }
        }
    }
}

#[test]
fn the_shares_of_a_grid_join_to_the_whole() {
    for trainer in networks() {
        let grid = Grid::new(&trainer, 301, 203, None).unwrap();
        let whole = grid.predict(trainer.model());
        for workers in [2, 3, 7] {
            let requests = grid_requests(&trainer, &grid, workers);
            assert_eq!(requests.len(), workers);
            let joined: Vec<f32> =
                requests.iter().flat_map(|it| answer_grid_request(it).unwrap()).collect();
            assert_eq!(joined, whole.as_slice().unwrap());
        }
        let small = Grid::new(&trainer, 16, 16, None).unwrap();
        assert!(grid_requests(&trainer, &small, 8).is_empty());
    }
}
