//! The files that are made from templates: the benches, the Makefile, the FuseSoC core and the data sheet.

use std::fmt::Display;
use std::time::Duration;

use anyhow::Result;
use icelet_flow::{Recipe, SEEDS, Step};
use icelet_hdl::board::Hertz;
use icelet_hdl::cores::{INPUT, OUTPUT};
use icelet_hdl::resources;
use icelet_model::golden::BeatFormat;
use itertools::Itertools;
use minijinja::value::merge_maps;
use minijinja::{Value, context};

use super::vectors::Vectors;
use super::{Design, Files, is_core, products};
use crate::templates::{environment, model_facts};
use crate::terminal::count;

/// Where yosys installs its models of the primitives, in the language of make.
const CELL_MODELS: &str = "$(dir $(realpath $(shell command -v yosys)))../share/yosys/ice40/cells_sim.v";

/// Adds the files.
pub fn render(design: &Design, recipe: &Recipe, vectors: &Vectors, files: &mut Files) -> Result<()> {
    let mut environment = environment();
    environment.add_filter("prose", prose);
    environment.add_filter("quoted", |text: &str| serde_json::Value::from(text).to_string());

    let (name, bench) = (&recipe.name, format!("test/{}_tb.v", recipe.name));
    let facts =
        merge_maps([context! { bench, vectors }, model_facts(design.model), tools(design, recipe), data_sheet(design)]);
    // The cocotb test is checked as Python, so it marks an optional line with a comment rather than a tag.
    let wanted = |line: &&str| design.core.resumes() || !line.contains("# only for a batteryless core");
    let cocotb: String = include_str!("../../testbenches/test_core.py").split_inclusive('\n').filter(wanted).collect();
    for (path, template) in [
        (bench.as_str(), include_str!("../../testbenches/core_tb.v")),
        ("test/test_core.py", &cocotb),
        ("test/waivers.vlt", include_str!("../../testbenches/waivers.vlt")),
        ("Makefile", include_str!("templates/Makefile")),
        (&format!("{name}.core"), include_str!("templates/fusesoc.core")),
        ("datasheet.md", include_str!("templates/datasheet.md")),
    ] {
        files.insert(path.to_owned(), environment.render_str(template, &facts)?.into());
    }
    Ok(())
}

/// What the Makefile, the FuseSoC core and the bench need.
fn tools(design: &Design, recipe: &Recipe) -> Value {
    let (netlist, board) = (&design.core.netlist, &design.board.plan.board);
    let (core_sources, board_sources): (Vec<_>, Vec<_>) = recipe.sources.iter().partition(|path| is_core(path));
    let without_sources = Recipe { sources: Vec::new(), ..recipe.clone() };
    context! {
        name => recipe.name,
        core => netlist.top().module,
        top => recipe.top,
        board => board.title,
        device => board.device.title(),
        capacity => board.device.capacity(),
        package => recipe.package,
        core_sources,
        board_sources,
        constraints => recipe.constraints,
        weights => recipe.weights.as_ref().map(|weights| context! { file => weights.file, offset => weights.offset }),
        batteryless => design.core.resumes(),
        input_bits => design.beat_bits(INPUT),
        output_bits => design.beat_bits(OUTPUT),
        primitives => netlist.scopes.iter().any(|scope| scope.primitive.is_some()),
        cell_models => CELL_MODELS,
        seeds => SEEDS,
        steps => context! {
            synthesise => in_make(without_sources.synthesise()),
            size => in_make(recipe.size()),
            route => in_make(recipe.route()),
            pack => recipe.pack().map(in_make),
        },
        size_log => Recipe::SIZE_LOG,
        image => recipe.image(),
        products => products(recipe),
        program => recipe.image().and_then(|image| board.program_command(&image)),
    }
}

/// A step as a line of a Makefile's recipe. Its arguments hold no text of the user's but a checked identifier.
fn in_make(step: Step) -> String {
    let word = |argument: String| if argument.contains(' ') { format!("'{argument}'") } else { argument };
    format!("$({}) {}", step.tool.variable, step.arguments.into_iter().map(word).join(" "))
}

fn data_sheet(design: &Design) -> Value {
    let Design { model, core, board, .. } = design;
    let (golden, plan) = (model.golden(), &board.plan);
    let ports = core.netlist.top().ports.iter().sorted_by_key(|port| port.name != "rst").map(|port| {
        let (direction, width) = (<&str>::from(port.direction), core.netlist[port.inner].shape.width);
        context! { name => port.name, direction, width, purpose => purpose(&port.name) }
    });
    let lengths = if model.network.is_some() { vec![1, model.steps(), 10 * model.steps()] } else { vec![1] };
    let latency = lengths.into_iter().dedup().filter(|&steps| golden.output_beats(steps) > 0).map(|steps| {
        let cycles = core.schedule.cycles(steps);
        let time = format!("{:.1?}", Duration::from_secs_f64(cycles as f64 / plan.clock.hz));
        context! { steps => count(steps), beats => count(golden.output_beats(steps)), cycles => count(cycles), time }
    });
    let parts = resources::estimate(&core.netlist).parts().map(|(part, amount)| format!("{part}: {}", count(amount)));
    context! {
        design_clock => Hertz(core.design_clock_hz).to_string(),
        clock => Hertz(plan.clock.hz).to_string(),
        ports => ports.collect_vec(),
        input => numbers(golden.input()),
        output => numbers(golden.output()),
        streamed => core.weights.as_ref().is_some_and(|image| image.streamed),
        latency => latency.collect_vec(),
        layers => golden.layers(),
        facts => [core.facts.clone(), plan.facts()].concat(),
        pins => plan.pads.iter().map(|pad| (pad.name, pad.pin.as_str())).collect_vec(),
        size => format!("estimated {}", parts.join("; ")),
    }
}

fn purpose(port: &str) -> &'static str {
    match port {
        "rst" => "synchronous reset, active high; one cycle is enough",
        "s_axis_tdata" => "an input value",
        "s_axis_tlast" => "ends an input and clears the state",
        "m_axis_tdata" => "a result",
        "m_axis_tlast" => "marks an input's last result",
        "w_axis_tdata" => "the words of `test/weights.hex`, from the first after a reset, round and round",
        "r_axis_tdata" => "before an example, the saved sums of its first classes; the core goes on from the next",
        "r_axis_tlast" => "ignored",
        "w_axis_tlast" => "marks the last word of a round",
        _ => "",
    }
}

fn numbers(format: &BeatFormat) -> Value {
    fn by_channel(values: &[impl Display + PartialEq]) -> String {
        values.iter().all_equal_value().map_or_else(|_| values.iter().join(", "), ToString::to_string)
    }
    let (scale, zero) = (by_channel(&format.scale), by_channel(&format.zero));
    context! { channels => format.channels(), bits => format.bits, scale, zero }
}

/// Text that stays text in Markdown, within one cell of a table.
fn prose(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<|&~$".contains(c).then_some('\\');
    text.chars().flat_map(|c| escape(c).into_iter().chain([if c.is_control() { ' ' } else { c }])).collect()
}
