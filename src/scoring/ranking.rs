//! Every threshold at once: the ROC curve and the precision-recall curve.

use serde::Serialize;

/// Corners that lie closer together than this share of an axis would not show.
const FINEST: f64 = 1.0 / 500.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Ranking {
    /// The area under the ROC curve: the chance that a positive point outranks a negative one.
    pub roc_auc: f64,
    /// The precision at each threshold, weighted by the recall gained there.
    pub average_precision: f64,
    /// The false positive rate, the recall and the precision, as the threshold falls.
    pub curve: Vec<[f32; 3]>,
}

impl Ranking {
    /// From each point's score and whether it is positive. `None` unless there are both kinds.
    pub fn of(points: impl Iterator<Item = (f32, bool)>) -> Option<Self> {
        let mut keys: Vec<u64> =
            points.map(|(score, is_positive)| rank(score) << 1 | u64::from(is_positive)).collect();
        keys.sort_unstable();
        let count = |keys: &[u64]| {
            let positives = keys.iter().filter(|&key| key & 1 == 1).count();
            [positives as f64, (keys.len() - positives) as f64]
        };
        let [positives, negatives] = count(&keys);
        if positives == 0.0 || negatives == 0.0 {
            return None;
        }
        let mut ranking = Self { roc_auc: 0.0, average_precision: 0.0, curve: Vec::new() };
        let (mut found, mut false_alarms, mut drawn) = (0.0, 0.0, -1.0);
        // Points with the same score pass the threshold together.
        for tied in keys.chunk_by(|a, b| a >> 1 == b >> 1).rev() {
            let [right, wrong] = count(tied);
            ranking.roc_auc += wrong / negatives * (found + right / 2.0) / positives;
            (found, false_alarms) = (found + right, false_alarms + wrong);
            let (rate, recall) = (false_alarms / negatives, found / positives);
            let precision = found / (found + false_alarms);
            ranking.average_precision += right / positives * precision;
            if rate + recall - drawn >= FINEST || rate + recall == 2.0 {
                ranking.curve.push([rate as f32, recall as f32, precision as f32]);
                drawn = rate + recall;
            }
        }
        Some(ranking)
    }
}

/// A whole number that sorts as `score` does. Adding 0 makes −0 equal to 0.
fn rank(score: f32) -> u64 {
    let bits = (score + 0.0).to_bits();
    u64::from(if bits >> 31 == 1 { !bits } else { bits | 1 << 31 })
}
