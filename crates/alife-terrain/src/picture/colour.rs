//! Colours that can be mixed.

#[derive(Clone, Copy)]
pub(super) struct Colour([f64; 3]);

/// The colour that a style sheet would write as `#rrggbb`.
pub(super) const fn hex(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    Colour([red as f64, green as f64, blue as f64])
}

impl From<[u8; 3]> for Colour {
    fn from(bytes: [u8; 3]) -> Self {
        Self(bytes.map(f64::from))
    }
}

impl Colour {
    #[inline]
    pub(super) fn mix(self, other: Self, share: f64) -> Self {
        let (share, [a, b]) = (share.clamp(0.0, 1.0), [self.0, other.0]);
        Self([
            a[0] + (b[0] - a[0]) * share,
            a[1] + (b[1] - a[1]) * share,
            a[2] + (b[2] - a[2]) * share,
        ])
    }

    /// This colour seen through a tinted glass.
    #[inline]
    pub(super) fn through(self, glass: Self) -> Self {
        let [a, b] = [self.0, glass.0];
        Self([a[0] * b[0] / 255.0, a[1] * b[1] / 255.0, a[2] * b[2] / 255.0])
    }

    #[inline]
    pub(super) fn bytes(self) -> [u8; 3] {
        self.0.map(|channel| (channel + 0.5) as u8)
    }

    /// The colour at `value` on a scale with a colour at each of its rising marks.
    pub(super) fn on_scale<const N: usize>(marks: &[(f64, Self); N], value: f64) -> Self {
        let pair = marks.windows(2).find(|pair| value < pair[1].0).unwrap_or(&marks[N - 2..]);
        pair[0].1.mix(pair[1].1, (value - pair[0].0) / (pair[1].0 - pair[0].0))
    }
}
