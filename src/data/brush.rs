//! Drawing and erasing points.
