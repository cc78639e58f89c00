//! The rows that show what the golden model expects.

use std::sync::Arc;

use icelet_hdl::cores::Expected;
use icelet_hdl::ir::Shape;
use itertools::Itertools;

use super::file::{Kind, Trace, Value};
use crate::compare::{Comparer, Track};

/// The scope that holds them.
pub const SCOPE: &str = "golden";
const LAYER_NAME_LENGTH: usize = 48;

/// The cycle, whether anything differs in it and the input on offer; then, in a scope for each track, the next value
/// to pass there.
pub fn traces(tracks: &[Track]) -> Vec<Trace> {
    let number = Kind::Bits(Shape::unsigned(32));
    let row = |scope: &[String], name: &str, kind| Trace { scope: scope.to_vec(), name: name.into(), kind };
    let top = [SCOPE.into()];
    let mut traces = vec![
        row(&top, "cycle", Kind::Bits(Shape::unsigned(48))),
        row(&top, "differs", Kind::Bits(Shape::BIT)),
        row(&top, "input_real", Kind::Real),
    ];
    for track in tracks {
        let scope = scope_of(track);
        traces.push(row(&scope, "expected", Kind::Bits(track.shape)));
        if track.format.is_some() {
            traces.extend(["actual_real", "expected_real"].map(|name| row(&scope, name, Kind::Real)));
        }
        traces.push(row(&scope, "passes", Kind::Bits(Shape::BIT)));
        traces.push(row(&scope, "layer", Kind::Text(LAYER_NAME_LENGTH)));
        traces.extend(["input", "step", "unit"].map(|name| row(&scope, name, number)));
    }
    traces
}

/// The values of [`traces`] in one cycle.
pub fn values(Comparer { tracks, offered, .. }: &Comparer, cycle: u64) -> Vec<Value> {
    let or_unknown = |value: Option<Value>| value.unwrap_or(Value::Unknown);
    let mut values = vec![Value::Word(cycle), Value::Word(tracks.iter().any(|track| track.differs).into())];
    values.push(or_unknown(offered.map(readable)));
    for track in tracks {
        let next = track.coming.front();
        let expected = next.map(|(_, expected)| expected.value);
        values.push(or_unknown(expected.map(|value| Value::Word(value as u64))));
        if let Some(format) = &track.format {
            let channel = next.map_or(0, |(_, expected)| expected.unit % format.channels());
            let real = |beat| readable(format.real(channel, beat));
            values.extend([track.passing, expected].map(|beat| or_unknown(beat.map(real))));
        }
        values.push(Value::Word(track.passing.is_some().into()));
        values.push(or_unknown(next.map(|(_, expected)| Value::Text(place_of(expected)))));
        let place = next.map(|&(input, ref expected)| [input, expected.step, expected.unit]);
        values.extend((0..3).map(|at| or_unknown(place.map(|place| Value::Word(place[at] as u64)))));
    }
    values
}

/// Where a track's rows are.
pub fn scope_of(track: &Track) -> Vec<String> {
    vec![SCOPE.into(), track.name.split('.').join("_")]
}

/// The layer, and which of its vectors.
fn place_of(Expected { layer, operation, .. }: &Expected) -> Arc<str> {
    operation
        .as_ref()
        .map_or_else(|| layer.clone(), |operation| format!("{layer}:{}", operation.replace(' ', "")).into())
}

/// A real value to six digits, which is more than a beat has.
fn readable(real: f64) -> Value {
    Value::Real(format!("{real:.5e}").parse().unwrap_or(real))
}
