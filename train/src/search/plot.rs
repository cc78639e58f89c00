//! Score against energy and against memory, as SVG.

use itertools::Itertools;

use super::Design;

/// The size of a panel's plotting area, and the room around it, in pixels.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 300.0;
const MARGIN: f64 = 60.0;

/// Two panels of all `designs`, with the `front` marked and the `chosen` one named.
pub fn front_svg(designs: &[Design], front: &[&Design], chosen: &Design, score_name: &str) -> String {
    let energy: fn(&Design) -> f64 = |design| design.cost.energy_nj;
    let memory: fn(&Design) -> f64 = |design| design.cost.memory_bytes as f64;
    let (width, height) = (2.0 * (WIDTH + 1.5 * MARGIN), HEIGHT + 1.5 * MARGIN);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" font-family=\"sans-serif\" \
         font-size=\"12\" text-anchor=\"middle\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    for (index, (title, cost)) in
        [("counted energy, nJ an input", energy), ("memory, bytes", memory)].into_iter().enumerate()
    {
        let (x, y) = (MARGIN + index as f64 * width / 2.0, MARGIN / 2.0);
        svg += &format!(
            "<g transform=\"translate({x} {y})\">\n<text x=\"{}\" y=\"{}\">{title}</text>\n\
             <text transform=\"translate(-45 {}) rotate(-90)\">validation {score_name}</text>\n{}</g>\n",
            WIDTH / 2.0,
            HEIGHT + 38.0,
            HEIGHT / 2.0,
            panel(designs, front, chosen, cost)
        );
    }
    svg + "</svg>\n"
}

fn panel(designs: &[Design], front: &[&Design], chosen: &Design, cost: fn(&Design) -> f64) -> String {
    let padded = |(least, most): (f64, f64), room: f64| {
        (least - room - (most - least) / 20.0, most + room + (most - least) / 20.0)
    };
    let log_cost = |design: &Design| cost(design).max(1e-3).log10();
    let (left, right) = padded(designs.iter().map(log_cost).minmax().into_option().unwrap_or_default(), 0.05);
    let (bottom, top) =
        padded(designs.iter().map(|design| design.score).minmax().into_option().unwrap_or_default(), 0.005);
    let x = |log: f64| WIDTH * (log - left) / (right - left);
    let y = |score: f64| HEIGHT * (top - score) / (top - bottom);

    let mut svg = format!("<rect width=\"{WIDTH}\" height=\"{HEIGHT}\" fill=\"none\" stroke=\"#444\"/>\n");
    let marks = itertools::iproduct!(-3..12, [1.0, 2.0, 5.0]).map(|(power, digit)| digit * 10f64.powi(power));
    for mark in marks.filter(|mark| (left..right).contains(&mark.log10())) {
        let at = x(mark.log10());
        svg += &format!(
            "<path d=\"M{at:.1} 0V{HEIGHT}\" stroke=\"#eee\"/><text x=\"{at:.1}\" y=\"{}\">{mark}</text>\n",
            HEIGHT + 16.0
        );
    }
    for score in (0..5).map(|mark| bottom + (top - bottom) * (f64::from(mark) + 0.5) / 5.0) {
        let at = y(score);
        svg += &format!(
            "<path d=\"M0 {at:.1}H{WIDTH}\" stroke=\"#eee\"/><text x=\"-20\" y=\"{:.1}\">{score:.3}</text>\n",
            at + 4.0
        );
    }
    for design in designs.iter().sorted_by_key(|design| (front.contains(design), *design == chosen)) {
        let (radius, colour) = match front.contains(&design) {
            true if design == chosen => (6, "#d55e00"),
            true => (4, "#0072b2"),
            false => (3, "#bbb"),
        };
        let (x, y, name) = (x(log_cost(design)), y(design.score), &design.name);
        svg += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{colour}\"><title>{name}</title></circle>\n"
        );
    }
    svg + &format!("<text x=\"{}\" y=\"-8\" fill=\"#d55e00\">chosen: {}</text>\n", WIDTH / 2.0, chosen.name)
}
