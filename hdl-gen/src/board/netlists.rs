//! The two outer modules: the top, which can be simulated, and the wrapper, which holds the chip's own cells.

use anyhow::Result;

use super::link::Ends;
use super::pads::{self, FLASH_CS, PLL_LOCKED, Pad, PadKind};
use super::{Plan, Pll, Source, flash, fram};
use crate::blocks::stream;
use crate::build::{Design, Module, Shape, Signal};
use crate::cores::{Core, INPUT, OUTPUT, WEIGHTS};
use crate::ir::Netlist;

/// The core with its link and flash reader.
pub fn top(prefix: &str, plan: &Plan, core: &Core) -> Result<Netlist> {
    let reader = if plan.weights.is_some() { ", and a reader for its weights in flash" } else { "" };
    let keeper = if plan.fram.is_some() { ", a keeper of its progress in FRAM" } else { "" };
    let design = Design::new(
        prefix,
        "top",
        format!(
            "The core with a power-on delay, a host link ({}){keeper}{reader}. Its clock is {}.",
            plan.link, plan.clock
        ),
    );
    let m = design.top();
    let instance = m.instantiate("core", &core.netlist);
    let to_core = m.stream_wires("input", Shape::unsigned(super::beat_bits(core, INPUT)));
    let clock_is_stable = matches!(plan.clock.source, Source::Pll(_))
        .then(|| super::link::synchronise("locked", m.pin_in(PLL_LOCKED, Shape::BIT)));
    let from_core = match plan.fram {
        Some(layout) => fram::keeper(m, layout, to_core, instance),
        None => instance.receive(OUTPUT),
    };
    let ends = Ends { to_core, from_core, clock_is_stable };
    let reset = plan.link.build(m, plan.protocol, plan.clock, ends);
    m.reset_from(reset);
    if plan.fram.is_none() {
        instance.send(INPUT, plan.queue_beats.map_or(to_core, |depth| stream::queue(m, "queue", to_core, depth)));
    }
    if let Some(weights) = &plan.weights {
        instance.send(WEIGHTS, flash::reader(m, weights, plan.clock));
    } else if plan.pads.iter().any(|pad| pad.name == FLASH_CS) {
        m.pin_out(FLASH_CS, true);
    }
    design.finish()
}

/// The top with its clock source and I/O cells.
pub fn wrapper(prefix: &str, plan: &Plan, top: &Netlist) -> Result<Netlist> {
    let doc = format!("The whole chip on the {}: its pads, and a clock of {}.", plan.board.title, plan.clock);
    let design = Design::new(prefix, "board", doc);
    let m = design.top();
    let top = m.instantiate("top", top);
    let (clock, locked) = clock_source(m, plan);
    m.clock_from(clock);
    locked.into_iter().for_each(|locked| top.connect(PLL_LOCKED, locked));
    for &Pad { name, kind, purpose, .. } in &plan.pads {
        match kind {
            PadKind::Clock => {}
            PadKind::Input => top.connect(name, m.pin_in(name, Shape::BIT).doc(purpose)),
            PadKind::Output => _ = m.pin_out(name, top.output(name)).doc(purpose),
            PadKind::Tristate | PadKind::TwoWay => {
                // An output with an enable and an input, none of them registered.
                let parameters = [("PIN_TYPE", "6'b1010_01".into()), ("PULLUP", "1'b1".into())];
                let cell = m.primitive("SB_IO", name, &[], &parameters);
                cell.input("PACKAGE_PIN", m.pad(name).doc(purpose));
                cell.input("OUTPUT_ENABLE", top.output(&pads::enable(name)));
                cell.input("D_OUT_0", top.output(&pads::output(name)));
                if kind == PadKind::TwoWay {
                    top.connect(&pads::input(name), cell.output("D_IN_0", false));
                }
            }
        }
    }
    design.finish()
}

/// The clock, and the PLL's lock signal if there is one. The wrapper is never simulated, so these cells are empty.
fn clock_source<'a>(m: Module<'a>, plan: &Plan) -> (Signal<'a>, Option<Signal<'a>>) {
    let pad = plan.pads.iter().find(|pad| pad.kind == PadKind::Clock);
    let pin = || m.pin_in(pads::CLOCK, Shape::BIT).doc("the board's clock");
    let oscillator = |cell: &str, pin: &str, parameters: &[(&str, String)]| {
        let cell = m.primitive(cell, "oscillator", &[], parameters);
        cell.input(&format!("{pin}PU"), true);
        cell.input(&format!("{pin}EN"), true);
        (cell.output(pin, false), None)
    };
    match plan.clock.source {
        Source::Pin => (pin(), None),
        Source::Lfosc => oscillator("SB_LFOSC", "CLKLF", &[]),
        Source::Hfosc { halvings } => {
            oscillator("SB_HFOSC", "CLKHF", &[("CLKHF_DIV", format!("\"0b{halvings:02b}\""))])
        }
        Source::Pll(Pll { divr, divf, divq, filter_range }) => {
            let at_its_pad = pad.map(|pad| pad.pin.as_str()) == plan.board.package.pll_pin();
            let (cell, input) =
                if at_its_pad { ("SB_PLL40_PAD", "PACKAGEPIN") } else { ("SB_PLL40_CORE", "REFERENCECLK") };
            let parameters = [
                ("FEEDBACK_PATH", "\"SIMPLE\"".into()),
                ("DIVR", format!("4'd{divr}")),
                ("DIVF", format!("7'd{divf}")),
                ("DIVQ", format!("3'd{divq}")),
                ("FILTER_RANGE", format!("3'd{filter_range}")),
            ];
            let cell = m.primitive(cell, "pll", &[], &parameters);
            cell.input(input, pin());
            cell.input("RESETB", true);
            cell.input("BYPASS", false);
            (cell.output("PLLOUTGLOBAL", false), Some(cell.output("LOCK", false)))
        }
    }
}
