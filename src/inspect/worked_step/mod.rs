//! One update, number by number.
