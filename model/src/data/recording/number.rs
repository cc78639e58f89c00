//! Numbers as people and spreadsheets write them, without guessing whether `1,234` is about one or about a thousand.

use anyhow::{Result, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::data::DecimalMark;
use crate::data::names::quoted;

/// How a missing value is written, in lower case.
const MISSING: [&str; 10] = ["", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-", "?"];

/// Reads one file's numbers, and gathers the evidence for its decimal mark.
pub struct Numbers {
    given: Option<DecimalMark>,
    points: Evidence,
    commas: Evidence,
}

/// What a file's numbers say about one mark.
#[derive(Default)]
struct Evidence {
    /// The line and the text of its first use.
    first: Option<(u64, String)>,
    /// Some use of it cannot be a thousands separator.
    decimal: bool,
}

impl Evidence {
    fn add(&mut self, text: &str, mark: char, line: u64) {
        if (self.first.is_none() || !self.decimal) && text.contains(mark) {
            self.first.get_or_insert_with(|| (line, text.to_owned()));
            self.decimal |= !is_grouped(text, mark);
        }
    }
}

impl Numbers {
    /// Semicolons between fields go with decimal commas, so only then is a point in doubt.
    pub fn new(given: Option<DecimalMark>, separator: u8) -> Self {
        Self { given, points: Evidence { first: None, decimal: separator != b';' }, commas: Evidence::default() }
    }

    /// The cell's value, or `None` if it says that there is none.
    pub fn parse(&mut self, cell: &[u8], line: u64) -> Result<Option<f32>> {
        // Through `f64`, so that the value is the one that an array saved from the same text would give.
        let finite = |text: &str| text.parse::<f64>().ok().map(|value| value as f32).filter(|value| value.is_finite());
        if self.given != Some(DecimalMark::Comma)
            && let Ok(text) = str::from_utf8(cell.trim_ascii())
            && let Some(value) = finite(text)
        {
            self.points.add(text, '.', line);
            return Ok(Some(value));
        }
        let written = String::from_utf8_lossy(cell);
        let text = if written.is_ascii() {
            written.clone()
        } else {
            written.nfkc().collect::<String>().replace('−', "-").into()
        };
        let text = text.trim().trim_matches('"');
        let plain = match self.given {
            Some(DecimalMark::Point) => without_thousands(text, ',', '.'),
            Some(DecimalMark::Comma) => without_thousands(text, '.', ','),
            None => Some(text.replace(',', ".")),
        };
        if let Some(value) = plain.as_deref().and_then(finite) {
            self.points.add(text, '.', line);
            self.commas.add(text, ',', line);
            return Ok(Some(value));
        }
        ensure!(
            MISSING.iter().any(|word| text.eq_ignore_ascii_case(word)),
            "{} is not a finite number{}",
            quoted(written.trim()),
            if text.matches(['.', ',']).count() > 1 || plain.is_none() { "; see --decimal" } else { "" }
        );
        Ok(None)
    }

    /// Refuses a file whose numbers could be read in another way too.
    pub fn finish(self) -> Result<()> {
        const REMEDY: &str = "say which mark is the decimal one with --decimal point or --decimal comma";
        match (self.points, self.commas) {
            _ if self.given.is_some() => Ok(()),
            (Evidence { first: Some((line, text)), .. }, Evidence { first: Some((other_line, other)), .. }) => {
                bail!("line {line} has {}, but line {other_line} has {}; {REMEDY}", quoted(&text), quoted(&other))
            }
            (Evidence { first: Some((line, text)), decimal: false }, _)
            | (_, Evidence { first: Some((line, text)), decimal: false }) => {
                bail!("line {line}: the mark in {} could also separate thousands; {REMEDY}", quoted(&text))
            }
            _ => Ok(()),
        }
    }
}

/// Whether `text` is a whole number with `mark` between its thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    let mut groups = text.trim_start_matches(['+', '-']).split(mark);
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && digits(first) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && digits(group))
}

/// The number with a decimal point and no other mark, unless a thousands mark is out of place.
fn without_thousands(text: &str, thousands: char, decimal: char) -> Option<String> {
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let sound = !fraction.contains(thousands) && (!whole.contains(thousands) || is_grouped(whole, thousands));
    sound.then(|| text.replace(thousands, "").replace(decimal, "."))
}
