//! A network or its results, for other programs.
