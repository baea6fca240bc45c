#![allow(unsafe_code, reason = "an allocator can be written no other way")]

use crate::support::{bars, conv_settings, layers, trainer};
use serde_json::json;
use spiral_lab::Trainer;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn steps_after_the_first_allocate_nothing() {
    let on_images = Trainer::with_images(conv_settings(), bars(90, 0)).unwrap();
    let on_points = [
        json!({}),
        json!({ "batch_size": 1, "optimizer": { "kind": "sgd" }, "bias": "shared" }),
        json!({ "batch_size": 70, "dropout": 0.2, "l1": 0.001, "hidden": layers(2, 128, "gelu") }),
        json!({ "data": { "kind": "sine", "points": 5000 }, "batch_size": 3000 }),
        json!({ "hidden": [{ "off": [1] }], "l2": 0.01 }),
    ];
    for mut trainer in on_points.into_iter().map(trainer).chain([on_images]) {
        trainer.step();
        let before = ALLOCATIONS.get();
        trainer.step_by(2 * trainer.steps_left_in_epoch() as u64 + 5);
        assert!(before > 0 && trainer.progress().epoch >= 2);
        assert_eq!(ALLOCATIONS.get(), before, "{:?}", trainer.settings());
    }
}
