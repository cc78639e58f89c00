//! What the blocks around a core cost in cells and in speed.

use icelet_flow::measure;
use icelet_hdl::blocks::stream;
use icelet_hdl::board::link::Ends;
use icelet_hdl::board::{Clock, FlashWeights, Link, Protocol, Source, flash};
use icelet_hdl::build::{Design, Module, Shape};
use icelet_hdl::ir::Netlist;

const OSCILLATOR: Clock = Clock { source: Source::Hfosc { halvings: 1 }, hz: 24e6, tolerance: 0.1 };
const CRYSTAL: Clock = Clock { source: Source::Pin, hz: 48e6, tolerance: 0.0 };

fn block(build: impl FnOnce(Module)) -> Netlist {
    let design = Design::new("icelet", "block", "");
    build(design.top());
    design.finish().unwrap()
}

/// A link alone, for input beats of `input_bits` and output values of `output_bits`.
fn link(link: Link, clock: Clock, input_bits: u32, output_bits: u32) -> Netlist {
    block(|m| {
        let to_core = m.stream_wires("input", Shape::unsigned(input_bits));
        let ends = Ends { to_core, from_core: m.axis_in("out", Shape::signed(output_bits)), clock_is_stable: None };
        let protocol =
            Protocol::new(std::array::from_fn(|at| (at as u8 + 1).wrapping_mul(167)), input_bits.max(output_bits));
        m.pin_out("reset", link.build(m, protocol, clock, ends));
        m.axis_out("in", to_core);
    })
}

fn reader(streamed: bool) -> Netlist {
    let weights = FlashWeights {
        offset: flash::WEIGHTS_OFFSET,
        bytes: vec![0; if streamed { 520_000 } else { 117_424 }],
        streamed,
    };
    block(|m| m.axis_out("out", flash::reader(m, &weights, CRYSTAL)))
}

#[test]
fn the_spi_link_leaves_the_ul640_to_the_core() {
    let size = measure::size(&link(Link::Spi, OSCILLATOR, 16, 12)).unwrap();
    assert!(size.logic_cells <= 74 && size.ebr == 0, "{size:?}");
}

#[test]
#[ignore = "a benchmark: it places and routes every block"]
fn table() {
    let uart = Link::Uart { baud: 115_200 };
    let queue = block(|m| m.axis_out("out", stream::queue(m, "queue", m.axis_in("in", Shape::signed(16)), 512)));
    for (name, netlist) in [
        ("SPI, 16 bits in, 12 out", link(Link::Spi, OSCILLATOR, 16, 12)),
        ("SPI, 8 bits in, 8 out", link(Link::Spi, OSCILLATOR, 8, 8)),
        ("SPI, 32 bits in, 32 out", link(Link::Spi, OSCILLATOR, 32, 32)),
        ("UART, 16 bits in, 12 out", link(uart, CRYSTAL, 16, 12)),
        ("the same on an internal oscillator", link(uart, OSCILLATOR, 16, 12)),
        ("flash reader, loading", reader(false)),
        ("flash reader, streaming", reader(true)),
        ("input queue", queue),
    ] {
        let (size, timing) = (measure::size(&netlist).unwrap(), &measure::timing(&netlist, [1]).unwrap()[0]);
        println!("| {name} | {} | {} | {:.0} |", size.logic_cells, size.ebr, timing.fmax_mhz);
    }
}
