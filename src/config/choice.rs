//! Settings that are one of a few named options.

use serde::Serialize;

/// One option as a menu shows it.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Choice<T> {
    pub value: T,
    pub label: &'static str,
    /// One sentence for a beginner.
    pub about: &'static str,
}

/// Declares an enum together with the words that the page shows for it.
/// In settings, each variant goes by its name in snake case.
macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($variant:ident $label:literal $about:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        pub enum $name {
            $(#[doc = $about] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
            pub const CHOICES: &[$crate::config::Choice<Self>] =
                &[$($crate::config::Choice { value: Self::$variant, label: $label, about: $about },)*];

            pub fn label(self) -> &'static str {
                Self::CHOICES[self as usize].label
            }
        }
    };
}
pub(crate) use choices;
