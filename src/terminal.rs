//! What the user sees: results on standard output, as text or JSON, and progress on standard error.

use std::fmt::Display;
use std::io::Write;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use icelet_base::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;

/// Where there is no terminal to redraw, a job says where it is this often at first, a line at a time.
const LOG_INTERVAL: Duration = Duration::from_secs(2);
/// The most intervals between two lines on one stage.
const MOST_SILENT_INTERVALS: u32 = 16;

/// The command's two outputs.
pub struct Terminal {
    json: bool,
    /// With `json`, the result that is still to be printed.
    result: Mutex<Option<serde_json::Value>>,
    bar: ProgressBar,
    /// Ends the log when it is dropped.
    _logging: Option<mpsc::Sender<()>>,
}

impl Terminal {
    /// With `json`, results print as one JSON object.
    pub fn new(json: bool) -> Self {
        let bar = ProgressBar::no_length();
        Self { json, result: Mutex::default(), _logging: bar.is_hidden().then(|| log(bar.clone())), bar }
    }

    /// Gives a command's result. Text is printed at once, and JSON when the terminal is dropped.
    pub fn show(&self, result: &(impl Serialize + Display)) {
        self.bar.finish_and_clear();
        if self.json {
            self.keep_result(serde_json::to_value(result).expect("results serialise"));
        } else {
            print(result.to_string().trim_end());
        }
    }

    /// Gives a result that has no text of its own.
    pub fn keep_result(&self, result: serde_json::Value) {
        *self.result.lock().expect("no panic under the lock") = self.json.then_some(result);
    }

    /// Takes back the JSON of the last result, for a command that runs others.
    pub fn take_result(&self) -> Option<serde_json::Value> {
        self.result.lock().ok()?.take()
    }

    /// Prints a remark on standard error.
    pub fn remark(&self, text: impl Display) {
        self.bar.suspend(|| eprintln!("{text}"));
    }
}

impl Progress for Terminal {
    fn stage(&self, name: &str, total: Option<u64>) {
        let template = match total {
            Some(_) => "{prefix} {bar:30} {percent}% {eta} left {wide_msg}",
            None => "{spinner} {prefix} {elapsed} {wide_msg}",
        };
        self.bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
        self.bar.reset();
        match total {
            Some(total) => self.bar.set_length(total),
            None => self.bar.unset_length(),
        }
        self.bar.set_prefix(name.to_owned());
        self.bar.set_message("");
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(200));
        }
    }

    fn advance(&self, units: u64) {
        self.bar.inc(units);
    }

    fn note(&self, text: &str) {
        self.bar.set_message(text.to_owned());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        self.take_result().inspect(|result| print(format_args!("{result:#}")));
    }
}

/// Prints the state of a hidden bar, ever more rarely while its stage lasts, until the result is dropped.
fn log(bar: ProgressBar) -> mpsc::Sender<()> {
    let (logging, ended) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut stage, mut intervals) = (String::new(), 0u32);
        while ended.recv_timeout(LOG_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            intervals = if bar.prefix() == stage { intervals + 1 } else { 1 };
            stage = bar.prefix();
            if !bar.is_finished() && (intervals.is_power_of_two() || intervals.is_multiple_of(MOST_SILENT_INTERVALS)) {
                let share = bar.length().and_then(|total| (100 * bar.position()).checked_div(total));
                let done = share.map_or(format!("{} s", bar.elapsed().as_secs()), |share| format!("{share}%"));
                let _ = writeln!(std::io::stderr(), "{}", format!("{stage} {done} {}", bar.message()).trim_end());
            }
        }
    });
    logging
}

/// A reader that has gone away, such as `head`, is not an error.
fn print(line: impl Display) {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the result: {error}");
            std::process::exit(2);
        }
        _ => {}
    }
}

/// Rows in aligned columns, each line indented and ended. A column of numbers is set to the right.
pub fn table<const N: usize>(header: Option<[&str; N]>, rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = rows.into_iter().map(|row| row.map(|cell| cell.replace(char::is_control, " "))).collect_vec();
    let is_number =
        |cell: &str| cell.is_empty() || cell.starts_with(|c: char| c.is_ascii_digit()) && cell.matches(' ').count() < 2;
    let numeric: [bool; N] =
        std::array::from_fn(|column| header.is_some() && rows.iter().all(|row| is_number(&row[column])));
    let rows = header.map(|header| header.map(String::from)).into_iter().chain(rows).collect_vec();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cell = |column: usize| match (&row[column], widths[column]) {
            (text, width) if numeric[column] => format!("{text:>width$}"),
            (text, width) => format!("{text:width$}"),
        };
        format!("  {}\n", (0..N).map(cell).join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// A count with commas between its thousands.
pub fn count(value: impl TryInto<u64>) -> String {
    indicatif::HumanCount(value.try_into().unwrap_or(u64::MAX)).to_string()
}

/// A positive amount: whole from 100 up, and below that to three figures.
pub fn amount(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    if decimals == 0 { count(value as u64) } else { format!("{value:.decimals$}") }
}

/// `value` of `unit` to three figures, under the SI prefix that suits it: `quantity(2.158e-7, "J")` is `216 nJ`.
pub fn quantity(value: f64, unit: &str) -> String {
    const PREFIXES: [&str; 8] = ["p", "n", "µ", "m", "", "k", "M", "G"];
    let thousands = if value > 0.0 { ((value / 0.9995).log10() / 3.0).floor().clamp(-4.0, 3.0) } else { 0.0 };
    let scaled = value / 1e3f64.powf(thousands);
    let decimals = [99.95, 9.995].iter().filter(|&&bound| scaled < bound).count();
    format!("{scaled:.decimals$} {}{unit}", PREFIXES[(thousands + 4.0) as usize])
}

#[test]
fn a_small_amount_is_not_shown_as_zero() {
    assert_eq!([0.01234, 0.5, 12.34, 1234.5].map(amount), ["0.0123", "0.500", "12.3", "1,234"]);
}
