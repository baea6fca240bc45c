//! Undo and Redo, which bring back whole runs and not only settings.

use super::History;
use crate::train::Snapshot;
use std::sync::Arc;

const BUDGET_BYTES: usize = 96_000_000;
const MAX_ENTRIES: usize = 100;

/// A run as it stood before something was done to it.
pub(super) struct Entry {
    /// What was done.
    pub label: String,
    pub snapshot: Snapshot,
    pub history: History,
    pub run: u32,
    /// Only what the timeline held by then leads up to the snapshot.
    pub timeline_at: u64,
}

#[derive(Default)]
pub(super) struct Stack {
    entries: Vec<Entry>,
}

impl Stack {
    /// The oldest entries make room, but the newest always stays.
    pub fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
        while self.entries.len() > 1
            && (self.entries.len() > MAX_ENTRIES || self.bytes() > BUDGET_BYTES)
        {
            self.entries.remove(0);
        }
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.entries.pop()
    }

    pub fn label(&self) -> Option<String> {
        self.entries.last().map(|entry| entry.label.clone())
    }

    pub fn relabel(&mut self, label: &str) {
        if let Some(entry) = self.entries.last_mut() {
            entry.label = label.into();
        }
    }

    /// The newest entry's table is not counted: it is in use, or must be kept anyway.
    fn bytes(&self) -> usize {
        let mut tables: Vec<_> =
            self.entries.iter().rev().map(|entry| entry.snapshot.table.as_ref()).collect();
        tables.dedup_by_key(|table| table.map(Arc::as_ptr));
        let runs = self.entries.iter().map(|entry| entry.snapshot.bytes() + entry.history.bytes());
        runs.chain(tables.into_iter().skip(1).flatten().map(|table| table.bytes())).sum()
    }
}
