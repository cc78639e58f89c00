//! Trajectories beside the truth, as SVG.

use itertools::Itertools;
use ndarray::{ArrayView3, Axis};

use super::trajectory::{Point, distance, trajectory};

/// The most inputs that are drawn, evenly spread over the data.
const MAX_PANELS: usize = 24;
const COLUMNS: usize = 6;
/// The side of a panel, its inner margin, and the height of the legend, in pixels.
const PANEL: f64 = 180.0;
const MARGIN: f64 = 22.0;
const LEGEND: f64 = 30.0;
/// The name and the stroke of the truth, the quantised model and the float one.
const CURVES: [(&str, &str); 3] = [
    ("truth", r##"stroke="#999" stroke-width="3""##),
    ("quantised", r##"stroke="#d55e00" stroke-width="1.5""##),
    ("float", r##"stroke="#0072b2" stroke-dasharray="4 3""##),
];

/// A panel for each of some inputs, seen from above. All movements are `[inputs, steps, 2 or 3]`.
pub fn trajectories_svg(truth: ArrayView3<f32>, quantised: ArrayView3<f32>, float: Option<ArrayView3<f32>>) -> String {
    let sources =
        [truth.view(), quantised.view()].into_iter().chain(float.as_ref().map(|float| float.view())).collect_vec();
    let (count, panels) = (truth.dim().0, truth.dim().0.min(MAX_PANELS));
    let (width, height) = (PANEL * panels.clamp(2, COLUMNS) as f64, LEGEND + PANEL * panels.div_ceil(COLUMNS) as f64);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         font-family=\"sans-serif\" font-size=\"11\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    for (index, (name, stroke)) in CURVES.iter().take(sources.len()).enumerate() {
        let x = 10 + 110 * index;
        svg += &format!("<path d=\"M{x} 15h28\" {stroke}/><text x=\"{}\" y=\"19\">{name}</text>\n", x + 34);
    }
    for index in 0..panels {
        let input = index * count / panels;
        let curves = sources.iter().map(|source| trajectory(source.index_axis(Axis(0), input))).collect_vec();
        let (x, y) = (PANEL * (index % COLUMNS) as f64, LEGEND + PANEL * (index / COLUMNS) as f64);
        svg += &format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", panel(input, &curves));
    }
    svg + "</svg>\n"
}

/// One input's curves, on one scale for both axes.
fn panel(input: usize, curves: &[Vec<Point>]) -> String {
    let extent = |axis: usize| {
        let (least, most) =
            curves.iter().flatten().fold((0.0f64, 0.0f64), |(a, b), point| (a.min(point[axis]), b.max(point[axis])));
        ((least + most) / 2.0, most - least)
    };
    let ((x, width), (y, height)) = (extent(0), extent(1));
    let scale = (PANEL - 2.0 * MARGIN) / width.max(height).max(1e-12);
    let score = distance(&curves[1], &curves[0]).map_or(String::new(), |score| format!(", Fréchet {score:.3}"));
    let mut svg = format!(
        "<rect width=\"{PANEL}\" height=\"{PANEL}\" fill=\"none\" stroke=\"#ddd\"/>\
         <text x=\"6\" y=\"14\">input {input}{score}</text>\n"
    );
    for (curve, (_, stroke)) in curves.iter().zip(CURVES) {
        let pixel = |point: &Point| {
            format!("{:.1},{:.1}", PANEL / 2.0 + scale * (point[0] - x), PANEL / 2.0 - scale * (point[1] - y))
        };
        svg +=
            &format!("<polyline fill=\"none\" {stroke} points=\"{}\"/>\n", curve.iter().map(pixel).dedup().join(" "));
    }
    svg
}
