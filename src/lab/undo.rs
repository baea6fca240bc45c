//! Undo and Redo, which bring back whole runs and not only settings.

use super::History;
use super::recovery::Checkpoint;
use super::timeline::Timeline;
use crate::train::Snapshot;
use std::sync::Arc;

const BUDGET_BYTES: usize = 96_000_000;
const MAX_ENTRIES: usize = 100;

/// A run with its curves and timeline, as it was at one time.
#[derive(Clone)]
pub(super) struct SavedRun {
    pub id: u32,
    /// The moment on show.
    pub snapshot: Arc<Snapshot>,
    pub history: History,
    pub timeline: Timeline,
    pub rewound: bool,
}

impl SavedRun {
    /// The memory that it holds beyond what it shares with `other`.
    fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let is_own = |snapshot: &&Arc<Snapshot>| other.is_none_or(|it| !it.timeline.has(snapshot));
        let on_show = (!self.timeline.has(&self.snapshot)).then_some(&self.snapshot);
        let snapshots = self.timeline.snapshots.iter().filter(is_own).chain(on_show);
        self.history.bytes() + snapshots.map(|snapshot| snapshot.bytes()).sum::<usize>()
    }
}

/// A run as it stood before something was done to it.
pub(super) struct Entry {
    /// What was done.
    pub label: String,
    pub run: SavedRun,
    pub checkpoint: Option<Arc<Checkpoint>>,
}

impl Entry {
    /// Keeps only the moment on show and the end of the run.
    fn drop_earlier_moments(&mut self) {
        let SavedRun { snapshot, timeline, rewound, .. } = &mut self.run;
        let end = timeline.snapshots.pop().filter(|_| *rewound);
        timeline.snapshots = vec![end.unwrap_or_else(|| snapshot.clone())];
        self.checkpoint = None;
    }
}

#[derive(Default)]
pub(super) struct Stack {
    entries: Vec<Entry>,
}

impl Stack {
    /// To make room, the oldest entries lose their timelines first, and are then dropped. The newest
    /// always stays whole.
    pub fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
        let mut shortened = 0;
        while shortened + 1 < self.entries.len() && self.bytes() > BUDGET_BYTES {
            self.entries[shortened].drop_earlier_moments();
            shortened += 1;
        }
        while self.entries.len() > 1
            && (self.entries.len() > MAX_ENTRIES || self.bytes() > BUDGET_BYTES)
        {
            self.entries.remove(0);
        }
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.entries.pop()
    }

    pub fn last(&self) -> Option<&Entry> {
        self.entries.last()
    }

    /// The run with this id, as it was when it was last left.
    pub fn find(&self, id: u32) -> Option<&SavedRun> {
        self.entries.iter().map(|entry| &entry.run).rfind(|run| run.id == id)
    }

    pub fn label(&self) -> Option<String> {
        self.last().map(|entry| entry.label.clone())
    }

    pub fn relabel(&mut self, label: &str) {
        if let Some(entry) = self.entries.last_mut() {
            entry.label = label.into();
        }
    }

    /// The newest entry's table or images are not counted: they are in use, or must be kept anyway.
    fn bytes(&self) -> usize {
        let mut sources: Vec<_> =
            self.entries.iter().rev().map(|it| &it.run.snapshot.source).collect();
        sources.dedup_by(|a, b| a.is(b));
        let runs = self.entries.iter().enumerate().map(|(index, Entry { run, checkpoint, .. })| {
            run.bytes_beyond(self.entries.get(index + 1).map(|next| &next.run))
                + checkpoint.as_ref().map_or(0, |it| it.run.bytes_beyond(Some(run)))
        });
        runs.chain(sources.into_iter().skip(1).map(|source| source.bytes())).sum()
    }
}
