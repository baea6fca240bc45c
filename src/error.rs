//! Everything that can go wrong, in words meant for the user.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A setting or argument that is unknown, out of range or of the wrong shape.
    #[error("{field}: {problem}")]
    Invalid { field: String, problem: String },
    /// A table that cannot be read or trained on.
    #[error("{0}")]
    Table(String),
    /// A saved file or link that cannot be opened.
    #[error("{0}")]
    Format(String),
    /// A file or link names built-in images that are not at hand.
    #[error("This needs the first {train} training images of the built-in set “{name}”.")]
    NeedsImages { name: String, train: usize, test: usize },
}

impl Error {
    pub fn invalid(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid { field: abridged(field.into()), problem: abridged(problem.into()) }
    }

    /// The same problem, blamed on another field.
    pub fn about(self, field: impl Into<String>) -> Self {
        match self {
            Self::Invalid { problem, .. } => Self::invalid(field, problem),
            other => other,
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// A message may quote input of any length. Its start says what is wrong, and its end what is expected.
fn abridged(text: String) -> String {
    let head = text.char_indices().nth(60);
    let tail = text.char_indices().nth_back(260);
    match head.zip(tail) {
        Some(((head, _), (tail, _))) if head < tail => [&text[..head], &text[tail..]].join("…"),
        _ => text,
    }
}
