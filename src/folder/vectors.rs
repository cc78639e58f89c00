//! The inputs and golden outputs that the folder's two benches share.

use icelet_hdl::cores::{INPUT, OUTPUT, WEIGHTS};
use itertools::{Itertools, Position};
use serde::Serialize;

use super::{Design, Files};

/// The benches run in Icarus by default, and cocotb adds Python to every cycle.
const CYCLES: u64 = 15_000;
const MOST_INPUTS: usize = 8;

/// What the benches must know of the vectors.
#[derive(Serialize)]
pub struct Vectors {
    files: Vec<String>,
    input_beats: usize,
    output_beats: usize,
    weight_beats: usize,
    /// Ample cycles for one input's answer, under stalls.
    patience: u64,
}

/// Adds the vector files.
pub fn write(design: &Design, files: &mut Files) -> Vectors {
    let core = &design.core;
    let inputs = design.test_inputs(MOST_INPUTS, CYCLES, |steps| core.schedule.cycles(steps));
    let mut paths = Vec::new();
    let mut add = |name: &str, stream: &str, sequences: &[Vec<i64>]| {
        paths.push(format!("test/{name}.hex"));
        files.insert(format!("test/{name}.hex"), hex(sequences, design.beat_bits(stream)).into());
        sequences.iter().map(Vec::len).sum()
    };
    let input_beats = add("inputs", INPUT, &inputs);
    let output_beats = add("expected", OUTPUT, &design.model.infer(&inputs));
    let words = core.weights.as_ref().map(|image| image.words.iter().map(|&word| word.into()).collect());
    let weight_beats = words.map_or(0, |words| add("weights", WEIGHTS, &[words]));
    let cycles = core.schedule.cycles(inputs[0].len() / core.input_channels);
    let patience = 4 * (cycles + (input_beats + output_beats + weight_beats) as u64) + 2000;
    Vectors { files: paths, input_beats, output_beats, weight_beats, patience }
}

/// A line for each beat, which `$readmemh` reads as `{tlast, tdata}`.
fn hex(sequences: &[Vec<i64>], bits: u32) -> String {
    let line = |(position, &beat): (Position, &i64)| {
        let last = u8::from(matches!(position, Position::Last | Position::Only));
        format!("{last}_{:0digits$x}\n", beat as u64 & u64::MAX >> (64 - bits), digits = bits as usize / 4)
    };
    sequences.iter().flat_map(|beats| beats.iter().with_position()).map(line).collect()
}
