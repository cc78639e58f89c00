//! The size and speed of recurrent cores, by yosys and nextpnr.

use icelet_flow::measure;
use icelet_hdl::cores::{CoreOptions, recurrent};
use icelet_hdl::device::Device::{self, Ul640, Up5k};
use icelet_hdl::ir::Netlist;
use icelet_model::float::CellKind::{self, Gru, Lstm, Rnn};
use icelet_model::recurrent::Architecture;
use icelet_model::{Formats, Integer, Model};

fn core(kind: CellKind, layers: usize, width: usize, device: Device) -> Netlist {
    let network = Architecture { kind, layers, width, ..Architecture::default() }.network(1);
    let model = Model::quantise_for_sizing(network, &Formats::default()).unwrap();
    let Integer::Recurrent(program) = &model.integer else { panic!("the network is recurrent") };
    recurrent::build(program, &CoreOptions { device, ..CoreOptions::default() }).unwrap().netlist
}

#[test]
fn the_papers_small_networks_leave_room_for_a_link_on_the_ul640() {
    for (kind, width, cells) in [(Rnn, 13, 500), (Gru, 4, 560)] {
        let used = measure::size(&core(kind, 4, width, Ul640)).unwrap();
        assert!(used.logic_cells <= cells && Ul640.shortfalls(used).is_empty(), "{kind}: {used:?}");
    }
}

#[test]
fn a_core_with_every_part_reaches_its_clock() {
    let timing = &measure::timing(&core(Lstm, 2, 16, Up5k), [1]).unwrap()[0];
    assert!(timing.routed_mhz >= 48.0, "{timing:?}");
}
