//! The training loss over a [`Trajectory`]'s slice, measured on a grid that gets finer call by call.

use super::{LossGrid, Trajectory, affordable};
use crate::data::View;
use crate::lab::Lab;
use crate::nn::{LARGEST_VALUE, Model, Pass, Purpose, TILE};

/// Multiplications for one node of the grid, for the first grid, and for the finest.
const NODE_WORK: usize = 1_000_000;
const FIRST_WORK: u64 = 200_000_000;
const ALL_WORK: u64 = 20_000_000_000;
/// What the loss itself costs for a point, counted in multiplications.
const LOSS_WORK: usize = 200;
/// Nodes along a side of the grid. Each grid holds the one before it.
const SIDES: [usize; 5] = [5, 9, 17, 33, 65];
const FINEST: usize = SIDES[SIDES.len() - 1];

pub struct Landscape {
    pub trajectory: Trajectory,
    /// The part of the slice on show.
    pub view: View,
    /// How many training points the loss is taken over.
    pub points: usize,
    /// The step that was on show when this was begun.
    pub step: u64,
    revision: u32,
    model: Model,
    tiles: Vec<Pass>,
    /// By node of the finest grid.
    losses: Vec<Option<f32>>,
    /// The grids still to measure, finest first, and the last that is complete.
    waiting: Vec<usize>,
    complete: Option<usize>,
}

impl Landscape {
    pub fn new(lab: &Lab) -> Self {
        let (trainer, trajectory) = (lab.trainer(), Trajectory::of(lab));
        let train = &trainer.data().train;
        let rows = train.sample(affordable(trainer, NODE_WORK, TILE, 8 * TILE));
        let mut tiles = Vec::new();
        trainer.visit(train, &rows, Purpose::Predict, |_, pass| tiles.push(pass.clone()));
        let mut landscape = Self {
            view: surroundings(&trajectory),
            trajectory,
            points: rows.len(),
            step: trainer.progress().step,
            revision: lab.version().0,
            model: trainer.model().clone(),
            tiles,
            losses: vec![None; FINEST * FINEST],
            waiting: Vec::new(),
            complete: None,
        };
        let finest_within = |work: u64| {
            let fits = |&side: &usize| (side * side) as u64 * landscape.node_work() <= work;
            SIDES.iter().rposition(fits).unwrap_or(0)
        };
        let (first, last) = (finest_within(FIRST_WORK), finest_within(ALL_WORK).max(1));
        landscape.waiting = SIDES[first..=last].iter().rev().copied().collect();
        landscape
    }

    /// Whether to begin again. Training alone does not cut the first grid short, or a large network
    /// would never get a picture while it runs.
    pub fn is_outdated(&self, lab: &Lab) -> bool {
        let (revision, step) = lab.version();
        revision != self.revision || (step != self.step && self.complete.is_some())
    }

    pub fn is_finished(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Spends about `work` multiplications. Gives a grid whenever a finer one is complete.
    pub fn refine(&mut self, work: u64) -> Option<LossGrid> {
        let (&side, mut left) = (self.waiting.last()?, (work / self.node_work()).max(1));
        for node in nodes(side) {
            if self.losses[node].is_none() {
                left = left.checked_sub(1)?;
                let share = |index: usize| index as f32 / (FINEST - 1) as f32;
                let place = self.view.at(share(node % FINEST), share(node / FINEST));
                self.losses[node] = Some(self.loss_at(place));
            }
        }
        self.complete = self.waiting.pop();
        self.grid()
    }

    /// The finest grid that is complete.
    pub fn grid(&self) -> Option<LossGrid> {
        let side = self.complete?;
        Some(LossGrid { side, losses: nodes(side).filter_map(|node| self.losses[node]).collect() })
    }

    /// The trajectory's places, across and down from the top left corner, from 0 to 1.
    pub fn path(&self) -> Vec<[f32; 2]> {
        self.trajectory.places.iter().map(|&place| self.view.shares(place)).collect()
    }

    pub fn loss_at(&mut self, place: [f32; 2]) -> f32 {
        self.trajectory.move_to(place, &mut self.model);
        let mut total = 0.0;
        for tile in &mut self.tiles {
            self.model.forward(tile, Purpose::Predict);
            total += self.model.total_loss(tile);
        }
        // `min` also replaces NaN.
        ((total / self.points.max(1) as f64) as f32).min(LARGEST_VALUE)
    }

    fn node_work(&self) -> u64 {
        (self.model.work() + LOSS_WORK) as u64 * self.points.max(TILE) as u64
    }
}

/// The nodes of a grid with this side, top row first, as nodes of the finest.
fn nodes(side: usize) -> impl Iterator<Item = usize> {
    let gap = (FINEST - 1) / (side - 1);
    (0..side * side).map(move |node| (node / side * FINEST + node % side) * gap)
}

/// The path with a margin around it.
fn surroundings(trajectory: &Trajectory) -> View {
    let [[left, right], [bottom, top]] = [0, 1].map(|axis| {
        let values = trajectory.places.iter().map(|place| place[axis]);
        values.fold([0f32; 2], |[low, high], value| [low.min(value), high.max(value)])
    });
    let span = (right - left).max(top - bottom);
    let margin =
        if span > 1e-5 * trajectory.size { 0.3 * span } else { trajectory.size.max(1.0) / 2.0 };
    View {
        x_min: left - margin,
        x_max: right + margin,
        y_min: bottom - margin,
        y_max: top + margin,
    }
}
