//! Links: ours, and TensorFlow Playground's.
