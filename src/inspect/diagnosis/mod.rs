//! What is holding a run back, and what would help.
