//! Options that ask for a waveform.

use std::ops::Range;
use std::path::PathBuf;

use icelet_sim::Wave;

/// What to record.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Waveform")]
pub struct WaveOptions {
    /// Write a .vcd or .fst waveform, and a GTKWave layout beside it
    #[arg(long, value_name = "FILE")]
    wave: Option<PathBuf>,

    /// The inputs in it, numbered from 0: N, or FIRST..END with END left out [default: 0]
    #[arg(long, value_name = "RANGE", value_parser = range, requires = "wave")]
    wave_inputs: Option<Range<u64>>,

    /// The cycles in it, likewise [default: all]
    #[arg(long, value_name = "RANGE", value_parser = range, requires = "wave")]
    wave_cycles: Option<Range<u64>>,

    /// The signals in it, as patterns such as 'u_mac.*' [default: all]
    #[arg(long, value_name = "PATTERN,..", value_delimiter = ',', requires = "wave")]
    wave_signals: Vec<String>,
}

impl WaveOptions {
    /// The waveform, if one was asked for.
    pub fn wave(self) -> Option<Wave> {
        let usual = Wave::new(self.wave?);
        Some(Wave {
            inputs: self.wave_inputs.map_or(usual.inputs, |inputs| inputs.start as usize..inputs.end as usize),
            cycles: self.wave_cycles.unwrap_or(usual.cycles),
            signals: self.wave_signals,
            path: usual.path,
        })
    }
}

fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let bound = |text: &str, open: u64| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = match text.split_once("..") {
        Some((first, end)) => bound(first, 0).zip(bound(end, u64::MAX)).map(|(first, end)| first..end),
        None => text.trim().parse().ok().map(|only: u64| only..only.saturating_add(1)),
    };
    range.filter(|range| !range.is_empty()).ok_or("write it as N, FIRST..END, FIRST.. or ..END, with FIRST below END")
}
