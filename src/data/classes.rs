//! How common each class is, and weights that make up for it.

use super::Dataset;
use crate::config::choices;

choices! {
    /// How much a point counts in the loss.
    ClassWeights {
        Equal "Equal" "Every point counts the same, so a rare class counts little.",
        Balanced "Balanced" "Every class counts the same, so each point of a rare class counts more.",
    }
}

impl Dataset {
    /// The training points of each class. Empty for a number target.
    pub fn class_counts(&self) -> Vec<u32> {
        let Some(classes) = self.target().classes() else { return Vec::new() };
        let mut counts = vec![0; classes];
        self.train.targets.iter().for_each(|&class| counts[class as usize] += 1);
        counts
    }

    /// What each class's loss is multiplied by, or nothing if all count the same. A balanced weight
    /// is points ÷ (classes × the class's points), so that the training points average 1.
    pub fn class_weights(&self, rule: ClassWeights) -> Vec<f32> {
        if rule == ClassWeights::Equal {
            return Vec::new();
        }
        let counts = self.class_counts();
        let present = counts.iter().filter(|&&count| count > 0).count();
        let weight = |&count: &u32| match count {
            0 => 1.0,
            _ => self.train.len() as f32 / (present as f32 * count as f32),
        };
        counts.iter().map(weight).collect()
    }
}
