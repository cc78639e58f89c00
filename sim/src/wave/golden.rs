//! The rows that show what the golden model expects.

use icelet_hdl::ir::{Meaning, Netlist, Shape};
use itertools::Itertools;

use super::file::{Kind, Trace, Value};
use crate::compare::Track;

/// The scope that holds them.
pub const SCOPE: &str = "golden";
const LAYER_NAME_LENGTH: usize = 32;

/// The cycle and whether anything differs in it; then, in a scope for each track, the next value to pass there.
pub fn traces(netlist: &Netlist, tracks: &[Track]) -> Vec<Trace> {
    let number = Kind::Bits(Shape::unsigned(32));
    let row = |scope: &[String], name: &str, kind| Trace { scope: scope.to_vec(), name: name.into(), kind };
    let top = [SCOPE.into()];
    let mut traces =
        vec![row(&top, "cycle", Kind::Bits(Shape::unsigned(48))), row(&top, "differs", Kind::Bits(Shape::BIT))];
    for track in tracks {
        let (scope, node) = (scope_of(track), &netlist[track.signal]);
        traces.push(row(&scope, "expected", Kind::Bits(node.shape)));
        traces.extend(scale(netlist, track).map(|_| row(&scope, "expected_real", Kind::Real)));
        traces.push(row(&scope, "passes", Kind::Bits(Shape::BIT)));
        traces.push(row(&scope, "layer", Kind::Text(LAYER_NAME_LENGTH)));
        traces.extend(["input", "step", "unit"].map(|name| row(&scope, name, number)));
    }
    traces
}

/// The values of [`traces`] in one cycle.
pub fn values(netlist: &Netlist, tracks: &[Track], cycle: u64) -> Vec<Value> {
    let mut values = vec![Value::Word(cycle), Value::Word(tracks.iter().any(|track| track.differs).into())];
    for track in tracks {
        let next = track.coming.front();
        let or_unknown = |value: Option<Value>| value.unwrap_or(Value::Unknown);
        let expected = next.map(|(_, expected)| expected.value);
        values.push(or_unknown(expected.map(|value| Value::Word(value as u64))));
        values.extend(
            scale(netlist, track).map(|scale| or_unknown(expected.map(|value| Value::Real(scale * value as f64)))),
        );
        values.push(Value::Word(track.passes.into()));
        values.push(or_unknown(next.map(|(_, expected)| Value::Text(expected.layer.clone()))));
        let place = next.map(|&(input, ref expected)| [input, expected.step, expected.unit]);
        values.extend((0..3).map(|at| or_unknown(place.map(|place| Value::Word(place[at] as u64)))));
    }
    values
}

/// Where a track's rows are.
pub fn scope_of(track: &Track) -> Vec<String> {
    vec![SCOPE.into(), track.name.split('.').join("_")]
}

fn scale(netlist: &Netlist, track: &Track) -> Option<f64> {
    if let Some(Meaning::Fixed(scale)) = netlist[track.signal].meaning { Some(scale) } else { None }
}
