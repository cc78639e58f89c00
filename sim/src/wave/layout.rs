//! GTKWave's save file, which chooses the rows, their formats and the time to open on.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use icelet_base::files;
use sha2::{Digest, Sha256};

use super::file::{Format, Kind, Trace};
use super::waveform::PERIOD;

/// The cycles shown before the marked one.
const LEAD_CYCLES: u64 = 8;

/// More than any layout takes.
const MAX_BYTES: u64 = 64 << 20;

/// Writes the layout beside `wave`, with a heading for each group of rows and the marker on `cycle`.
pub fn write(wave: &Path, groups: &[(String, Vec<&Trace>)], first_cycle: u64, cycle: u64) -> Result<PathBuf> {
    let (format, layout) = (Format::of(wave)?, free_path(wave));
    let mut text = String::new();
    // With both paths, GTKWave finds the waveform even after the two files have moved together.
    for (key, path) in [("dumpfile", wave), ("savefile", &layout)] {
        writeln!(text, "[{key}] \"{}\"", std::path::absolute(path)?.to_string_lossy().replace(char::is_control, "?"))?;
    }
    writeln!(text, "[timestart] {}", cycle.saturating_sub(LEAD_CYCLES).max(first_cycle) * PERIOD)?;
    writeln!(text, "[size] 1600 900\n[sst_width] 220\n[signals_width] 360")?;
    writeln!(text, "*-4.7 {}{}", cycle * PERIOD, " -1".repeat(26))?;
    for (heading, traces) in groups.iter().filter(|(_, traces)| !traces.is_empty()) {
        writeln!(text, "@200\n-{heading}")?;
        for trace in traces {
            let range = trace.vector_width(format).map(|width| format!("[{}:0]", width - 1)).unwrap_or_default();
            writeln!(text, "@{:x}\n{}.{}{range}", flags(trace, format), trace.scope.join("."), trace.name)?;
        }
    }
    files::write(&layout, seal(text.as_bytes()) + &text)?;
    Ok(layout)
}

/// The first of `run.gtkw`, `run.2.gtkw` and so on that holds no work of the user's.
fn free_path(wave: &Path) -> PathBuf {
    let is_untouched = |path: &Path| {
        let text = files::read(path, MAX_BYTES).unwrap_or_default();
        text.split_at_checked(seal(&[]).len()).is_some_and(|(first, rest)| first == seal(rest).as_bytes())
    };
    let ends = ["gtkw".to_owned()].into_iter().chain((2..).map(|number| format!("{number}.gtkw")));
    ends.map(|end| wave.with_extension(end)).find(|path| !path.exists() || is_untouched(path)).expect("endless")
}

/// A layout's first line, which shows whether the `rest` has been edited.
fn seal(rest: &[u8]) -> String {
    format!(
        "[*] icelet replaces this file unless it has been changed. SHA-256 of the rest: {:x}\n",
        Sha256::digest(rest)
    )
}

/// GTKWave's trace flags.
fn flags(trace: &Trace, format: Format) -> u32 {
    const HEX: u32 = 0x22;
    const DECIMAL: u32 = 0x24;
    const BINARY: u32 = 0x28;
    const PLAIN: u32 = 0x20;
    const SIGNED: u32 = 0x420;
    const ASCII: u32 = 0x820;
    match trace.kind {
        Kind::Bits(shape) if shape.width == 1 => BINARY,
        Kind::Bits(shape) if shape.width > 64 => HEX,
        Kind::Bits(shape) if shape.signed => SIGNED,
        Kind::Bits(_) => DECIMAL,
        Kind::Text(_) if format == Format::Fst => ASCII,
        Kind::Text(_) | Kind::Real => PLAIN,
    }
}
