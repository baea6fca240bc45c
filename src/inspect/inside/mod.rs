//! The data on its way through the layers, creases, and the loss landscape.
