//! A plot of each side's share of the runs, with its interval, as SVG.

use unicode_width::UnicodeWidthStr;

use super::statistics::Share;

/// Okabe and Ito's colours for colour-blind readers. A side that is named for one gets it.
const COLOURS: [(&str, &str); 7] = [
    ("blue", "#0072b2"),
    ("red", "#d55e00"),
    ("green", "#009e73"),
    ("purple", "#cc79a7"),
    ("orange", "#e69f00"),
    ("sky", "#56b4e9"),
    ("black", "#000000"),
];
/// The margins around the axes, and the height between them, in pixels.
const LEFT: f64 = 60.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 64.0;
const HEIGHT: f64 = 300.0;
const LEAST_WIDTH: f64 = 560.0;
/// About the width of a letter.
const LETTER: f64 = 7.5;

#[derive(Debug)]
pub(super) struct Plot {
    pub(super) title: String,
    /// What runs along the bottom, and its values, which are evenly spaced.
    pub(super) key: String,
    pub(super) values: Vec<String>,
    /// The line is broken after each so many values, where another key starts again.
    pub(super) run_length: usize,
    /// Each side's name, and its share at each value.
    pub(super) lines: Vec<(String, Vec<Option<Share>>)>,
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    let words = words
        .replace(char::is_control, " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    format!("<text x='{x:.1}' y='{y:.1}' {attributes}>{words}</text>\n")
}

fn y_of(share: f64) -> f64 {
    TOP + HEIGHT * (1.0 - share)
}

fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> f64 {
    texts.map(|text| text.width()).max().unwrap_or(0) as f64 * LETTER
}

impl Plot {
    fn column_width(&self) -> f64 {
        (LEAST_WIDTH / self.values.len().max(1) as f64).max(widest(self.values.iter()) + 16.0)
    }

    pub(super) fn to_svg(&self) -> String {
        let right = LEFT + self.column_width() * self.values.len() as f64;
        let width = right + 56.0 + widest(self.lines.iter().map(|(name, _)| name));
        let width = width.max(LEFT + self.title.width() as f64 * LETTER * 1.2).ceil();
        let height = (TOP + HEIGHT + BOTTOM).max(TOP + 22.0 * self.lines.len() as f64);
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
             font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n"
        );
        svg += &text(LEFT, 26.0, "font-size='15' font-weight='bold'", &self.title);
        svg += &self.axes(right);
        let named =
            |name: &str| COLOURS.into_iter().find(|(colour, _)| name.eq_ignore_ascii_case(colour));
        let is_taken = |colour| self.lines.iter().any(|(name, _)| named(name) == Some(colour));
        let mut spare =
            COLOURS.into_iter().filter(|it| !is_taken(*it)).chain(COLOURS.into_iter().cycle());
        for (number, (name, shares)) in self.lines.iter().enumerate() {
            let (_, colour) = named(name).or_else(|| spare.next()).unwrap_or(COLOURS[0]);
            let y = TOP + 6.0 + 22.0 * number as f64;
            svg += &format!("<g stroke='{colour}' fill='{colour}'>\n{}", self.line(number, shares));
            svg += &format!("<circle cx='{:.1}' cy='{y}' r='4'/>\n</g>\n", right + 24.0);
            svg += &text(right + 36.0, y + 4.0, "", name);
        }
        svg + "</svg>\n"
    }

    fn axes(&self, right: f64) -> String {
        let mut svg = String::new();
        for percent in [0, 25, 50, 75, 100] {
            let (y, grey) =
                (y_of(f64::from(percent) / 100.0), if percent == 50 { "#888" } else { "#ddd" });
            svg += &format!("<path d='M{LEFT} {y}H{right:.1}' stroke='{grey}'/>\n");
            svg += &text(LEFT - 8.0, y + 4.0, "text-anchor='end'", &format!("{percent}%"));
        }
        for (column, value) in self.values.iter().enumerate() {
            let x = LEFT + self.column_width() * (column as f64 + 0.5);
            svg += &text(x, y_of(0.0) + 22.0, "text-anchor='middle'", value);
        }
        svg + &text(
            (LEFT + right) / 2.0,
            y_of(0.0) + 48.0,
            "text-anchor='middle' font-weight='bold'",
            &self.key,
        )
    }

    fn line(&self, number: usize, shares: &[Option<Share>]) -> String {
        // Each side is set a little apart, so that no interval hides another.
        let apart = 6.0 * (number as f64 - (self.lines.len() as f64 - 1.0) / 2.0);
        let (mut svg, mut last, column_width) = (String::new(), None, self.column_width());
        for (column, share) in shares.iter().enumerate() {
            let before = last.take().filter(|_| column % self.run_length != 0);
            let Some(Share { share, low, high, .. }) = *share else { continue };
            let x = LEFT + column_width * (column as f64 + 0.5) + apart;
            let [y, low, high] = [share, low, high].map(y_of);
            if let Some((from_x, from_y)) = before {
                svg += &format!(
                    "<path d='M{from_x:.1} {from_y:.1}L{x:.1} {y:.1}' stroke-width='2'/>\n"
                );
            }
            svg +=
                &format!("<path d='M{x:.1} {low:.1}V{high:.1}' stroke-width='4' opacity='0.3'/>\n");
            svg += &format!("<circle cx='{x:.1}' cy='{y:.1}' r='4'/>\n");
            last = Some((x, y));
        }
        svg
    }
}
