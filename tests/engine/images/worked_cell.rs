use crate::support::{bars, conv_settings};
use spiral_lab::Trainer;
use spiral_lab::inspect::Palette;
use spiral_lab::inspect::images::{CellChoice, WorkedCell, layer_pictures};

/// Convolution with padding, max pool, convolution with tanh, and two dense layers.
fn trainer_and_image() -> (Trainer, Vec<u8>) {
    let images = bars(40, 10);
    let pixels = images.train.pixels[..images.size()].to_vec();
    (Trainer::with_images(conv_settings(), images).unwrap(), pixels)
}

fn follow(layer: usize, map: usize, cell: Option<usize>) -> WorkedCell {
    let (trainer, pixels) = trainer_and_image();
    let choice = CellChoice { layer, map, cell, source: 1, weight: Some(2), label: Some(1) };
    WorkedCell::of(&trainer, &pixels, 0, choice).unwrap()
}

fn assert_close(written: f32, trained: f32) {
    assert!((written - trained).abs() < 1e-5, "{written} is not {trained}");
}

#[test]
fn a_cell_adds_up_to_the_numbers_of_training() {
    for (layer, cell) in [(0, Some(0)), (0, Some(98)), (0, None), (2, Some(5)), (2, None)] {
        let it = follow(layer, 1, cell);
        assert_close(it.products.iter().sum::<f32>() + it.others + it.bias, it.sum);
        assert_close(it.arriving * it.slope, it.delta);
        let terms: f32 = it.gradient.terms.iter().map(|term| term.left * term.right).sum();
        assert_close(terms + it.gradient.rest, it.gradients[2]);
        assert!(cell.is_some() || it.delta != 0.0);
    }
}

#[test]
fn a_pool_passes_back_what_arrives_at_the_cells_of_its_block() {
    let pool = follow(1, 1, None);
    let [top, left, _] = pool.window.map(|it| it as usize);
    assert_ne!(pool.delta, 0.0);
    for place in 0..4 {
        let cell = follow(0, 1, Some((top + place / 2) * 11 + left + place % 2));
        assert_eq!((cell.value, cell.arriving), (pool.inputs[place], pool.passed_back[place]));
    }
}

#[test]
fn a_deeper_cell_sees_more_of_the_image() {
    assert_eq!(follow(0, 0, Some(0)).seen, [-1, -1, 3]);
    assert_eq!(follow(1, 0, Some(6)).seen, [1, 1, 4]);
    assert_eq!(follow(2, 0, Some(1)).seen, [-1, 1, 6]);
}

#[test]
fn every_map_and_every_filter_has_a_tile() {
    let (trainer, pixels) = trainer_and_image();
    let layers = layer_pictures(&trainer, &pixels, 0, 9, Palette::new(false)).unwrap();
    let sizes: Vec<_> = layers.iter().map(|it| [it.maps.width, it.maps.height]).collect();
    assert_eq!(sizes[..4], [[11, 4 * 9], [5, 4 * 4], [4, 6 * 3], [1, 8]]);
    let heights: Vec<_> = layers.iter().map(|it| it.weights.as_ref().map(|it| it.height)).collect();
    assert_eq!(heights, [Some(4 * 3), None, Some(6 * 2), None, None]);
}
