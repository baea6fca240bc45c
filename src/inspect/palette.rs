//! The colors of data. Everything else on the page is neutral.

use crate::Settings;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub [u8; 3]);

const fn hex(code: u32) -> Rgb {
    Rgb([(code >> 16) as u8, (code >> 8) as u8, code as u8])
}

impl Rgb {
    /// `share` of the way from this color to `other`.
    #[inline]
    pub fn toward(self, other: Self, share: f32) -> Self {
        let share = (share.clamp(0.0, 1.0) * 256.0) as i32;
        let mixed = |k: usize| {
            let (from, to) = (i32::from(self.0[k]), i32::from(other.0[k]));
            (from + (((to - from) * share) >> 8)) as u8
        };
        Self([mixed(0), mixed(1), mixed(2)])
    }

    #[inline]
    pub fn pixel(self) -> [u8; 4] {
        [self.0[0], self.0[1], self.0[2], 255]
    }
}

impl Serialize for Rgb {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [r, g, b] = self.0;
        serializer.collect_str(&format_args!("#{r:02x}{g:02x}{b:02x}"))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Palette {
    /// The first seven follow Okabe and Ito's colors for color-blind readers.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string[]"))]
    pub classes: [Rgb; 10],
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub negative: Rgb,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub positive: Rgb,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub background: Rgb,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub line: Rgb,
}

const LIGHT: Palette = Palette {
    classes: [
        hex(0x0f7fc0),
        hex(0xe69500),
        hex(0x009e73),
        hex(0xcc79a7),
        hex(0xd55e00),
        hex(0x56c4e9),
        hex(0xc2b400),
        hex(0x8c613c),
        hex(0x64748b),
        hex(0x7cb518),
    ],
    negative: hex(0xd1305f),
    positive: hex(0x5a45d4),
    background: hex(0xffffff),
    line: hex(0x2a303a),
};

const DARK: Palette = Palette {
    classes: [
        hex(0x3ba3e6),
        hex(0xf5ab24),
        hex(0x1fc296),
        hex(0xe092bd),
        hex(0xf0742a),
        hex(0x93def5),
        hex(0xe6da4b),
        hex(0xb98a62),
        hex(0x94a3b8),
        hex(0x9bd435),
    ],
    negative: hex(0xff6188),
    positive: hex(0x9484ff),
    background: hex(0x171a20),
    line: hex(0xe8ebf0),
};

/// TensorFlow Playground's colors, which worksheets and slides refer to: orange is −1 and blue is +1.
const PLAYGROUND_LIGHT: Palette = LIGHT.with_playground_colors(hex(0xdb7400));
const PLAYGROUND_DARK: Palette = DARK.with_playground_colors(DARK.classes[1]);

impl Palette {
    /// The colors that suit an experiment.
    pub fn of(settings: &Settings, dark: bool) -> &'static Self {
        if settings.playground.is_some() { Self::playground(dark) } else { Self::new(dark) }
    }

    pub fn playground(dark: bool) -> &'static Self {
        if dark { &PLAYGROUND_DARK } else { &PLAYGROUND_LIGHT }
    }

    /// Weights are printed in `negative`, so on white it is darker than the class's orange.
    const fn with_playground_colors(mut self, negative: Rgb) -> Self {
        self.classes.swap(0, 1);
        Self { negative, positive: self.classes[1], ..self }
    }

    pub fn new(dark: bool) -> &'static Self {
        if dark { &DARK } else { &LIGHT }
    }

    /// Past ten classes the colors repeat, and the shapes tell them apart.
    pub fn class(&self, class: usize) -> Rgb {
        self.classes[class % self.classes.len()]
    }

    /// The diverging scale, for `value` from −1 to 1.
    #[inline]
    pub fn signed(&self, value: f32) -> Rgb {
        self.background.toward(if value < 0.0 { self.negative } else { self.positive }, value.abs())
    }
}
