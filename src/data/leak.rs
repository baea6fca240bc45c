//! Whether a network would be scored on points that it has already seen.

use super::{DataKind, DataSettings, DataSource, Dataset, Split};
use std::collections::HashSet;

impl Dataset {
    /// Whether a network that was trained on `old` may have learned from this data's validation or
    /// test points, or been chosen by its test points. Each comes with its settings.
    pub fn is_leaked_by(&self, settings: &DataSettings, old: &Self, was: &DataSettings) -> bool {
        match (&self.source, &old.source) {
            (DataSource::Table(_), DataSource::Table(_)) => self.moves_rows_back(old),
            // Built-in images keep their places as more of them arrive.
            (DataSource::Images(images), _) if images.name.is_some() => {
                settings.validation_share > was.validation_share
            }
            (DataSource::Images(_), _) => self.holds_out_a_point_of(old),
            _ if settings.kind == DataKind::Drawn => self.holds_out_a_point_of(old),
            // Playground cuts one fixed set in two. Earlier training may have been on any part of it.
            _ if settings.playground_seed.is_some() => {
                (settings.kind, &settings.playground_seed) != (was.kind, &was.playground_seed)
                    || self.train.len() < old.train.len()
                    || self.test.len() > old.test.len()
            }
            // Other generated points come from separate random numbers for each split.
            _ => false,
        }
    }

    /// The test points whose inputs no training point has. The others can be right by memory alone.
    pub fn unrepeated_test_points(&self) -> &[u32] {
        self.unrepeated_test_points.get_or_init(|| {
            let trained: HashSet<_> = self.points(&self.train).collect();
            let points = self.points(&self.test).zip(0..);
            points.filter(|(values, _)| !trained.contains(values)).map(|(_, point)| point).collect()
        })
    }

    /// A row may move from test to validation to training, and never the other way.
    fn moves_rows_back(&self, old: &Self) -> bool {
        let ranks = |data: &Self| {
            let mut ranks = vec![0; data.examples.targets.len()];
            data.validation.rows.iter().for_each(|&row| ranks[row as usize] = 1);
            data.train.rows.iter().for_each(|&row| ranks[row as usize] = 2);
            ranks
        };
        ranks(self).iter().zip(ranks(old)).any(|(&now, before)| now < before)
    }

    /// For points that have no fixed row, and are told apart by their values.
    fn holds_out_a_point_of(&self, old: &Self) -> bool {
        let is_new_in = |split: &Split, was_fair: &[&Split], was_seen: &[&Split]| {
            let mut seen: HashSet<_> = was_seen.iter().flat_map(|it| old.points(it)).collect();
            was_fair.iter().flat_map(|it| old.points(it)).for_each(|it| _ = seen.remove(it));
            self.points(split).any(|point| seen.contains(point))
        };
        is_new_in(&self.test, &[&old.test], &[&old.train, &old.validation])
            || is_new_in(&self.validation, &[&old.validation], &[&old.train])
    }

    /// Each point's pixels or coordinates, as bytes.
    fn points<'a>(&'a self, split: &'a Split) -> impl Iterator<Item = &'a [u8]> {
        split.rows.iter().enumerate().map(|(point, &row)| match self.source {
            DataSource::Images(_) => split.pixels(point),
            _ => bytemuck::cast_slice(
                self.examples.inputs.row(row as usize).to_slice().unwrap_or(&[]),
            ),
        })
    }
}
