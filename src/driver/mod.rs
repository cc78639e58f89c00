//! The C driver for a microcontroller on the SPI link.

use anyhow::Result;
use icelet_hdl::board::link::SPI_GAP_CYCLES;
use icelet_hdl::board::protocol::{LONGEST_FRAME, command, status};
use icelet_hdl::board::{Link, Plan};
use icelet_hdl::cores::Core;
use icelet_model::golden::BeatFormat;
use icelet_model::{Integer, Model, fixed};
use itertools::Itertools;
use minijinja::value::merge_maps;
use minijinja::{UndefinedBehavior, Value, context};

use crate::templates::{environment, host_levels, model_facts};

const TEMPLATES: [(&str, &str); 2] = [("h", include_str!("driver.h.jinja")), ("c", include_str!("driver.c.jinja"))];

/// No core is silent for longer than an input of this many steps takes.
const PATIENCE_STEPS: usize = 1024;

/// `<name>.h` and `<name>.c`, each beside its text. A design without an SPI link has no driver.
pub fn files(name: &str, plan: &Plan, core: &Core, model: &Model) -> Result<Vec<(String, String)>> {
    if plan.link != Link::Spi {
        return Ok(Vec::new());
    }
    let golden = model.golden();
    let (least, most) = fixed::range(golden.input().beat_bits());
    let patience_cycles =
        plan.patience_cycles(core, if matches!(model.integer, Integer::Tsetlin(_)) { 1 } else { PATIENCE_STEPS });
    let patience_frames = (patience_cycles as f64 / plan.link.frame_cycles(plan.protocol, plan.clock.hz)).ceil() as u32;
    let hex = |value: u8| format!("{value:#04x}");
    let facts = context! {
        name,
        NAME => name.to_uppercase(),
        identity => format!("{:#010x}", plan.protocol.identity),
        frame_bytes => plan.protocol.frame_bytes(),
        longest_frame => LONGEST_FRAME,
        sck_hz => plan.fastest_sck_hz() as u64,
        gap_ns => (1e9 * SPI_GAP_CYCLES as f64 / plan.clock.slowest_hz()).ceil() as u64,
        patience_frames,
        steps => model.steps(),
        answer_beats => golden.output_beats(model.steps()),
        input => beat_format(golden.input()),
        output => beat_format(golden.output()),
        least,
        most,
        levels => host_levels(model).map(|rows| if rows.iter().all_equal() { rows[..1].to_vec() } else { rows }),
        batteryless => plan.fram.is_some(),
        labels => model.names.labels.iter().map(|label| string_literal(label)).collect_vec(),
        command => context! {
            write => hex(command::WRITE), last => hex(command::LAST), reset => hex(command::RESET),
        },
        status => context! {
            signature_mask => hex(status::SIGNATURE_MASK), signature => hex(status::SIGNATURE),
            last => hex(status::LAST), valid => hex(status::VALID), room => hex(status::ROOM),
            running => hex(status::RUNNING), turn => hex(status::TURN), check => hex(status::CHECK),
        },
    };
    let facts = merge_maps([facts, model_facts(model)]);
    let mut environment = environment();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_template("numbered", include_str!("numbered.c.jinja"))?;
    let render = |(extension, template)| Ok((format!("{name}.{extension}"), environment.render_str(template, &facts)?));
    TEMPLATES.into_iter().map(render).collect()
}

/// A stream's scales and zeros as the items of C arrays: one item, where every channel has the same.
fn beat_format(format: &BeatFormat) -> Value {
    let mut pairs = format.scale.iter().zip(&format.zero).collect_vec();
    if pairs.iter().all_equal() {
        pairs.truncate(1);
    }
    let rows = pairs.iter().map(|(scale, zero)| format!("{{{scale:?}, {zero}.0}}")).collect_vec();
    context! { channels => format.channels(), rows }
}

/// Any text as a C string. What could end it, or make a trigraph, is written in octal.
fn string_literal(text: &str) -> String {
    let escaped = text.bytes().map(|byte| match byte {
        b' '..=b'~' if !br#""\?"#.contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.format(""))
}
