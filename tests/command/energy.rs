use clap::{Args, FromArgMatches};
use icelet::options::hardware::Hardware;
use icelet_hdl::cores::Core;
use icelet_model::Model;
use icelet_model::float::CellKind;
use icelet_sim::energy::{self, Node, PaperNetwork, Traffic};
use icelet_sim::{Build, Observed, Plan, Sim, Simulator, Sources, Verilator, stream_through};
use itertools::Itertools;

use crate::user::User;

pub fn hardware(options: &str) -> Hardware {
    let grammar = Hardware::augment_args(clap::Command::new("")).no_binary_name(true);
    Hardware::from_arg_matches(&grammar.get_matches_from(options.split_whitespace())).unwrap()
}

/// A core of each kind, and one with SPRAM, with inputs for each.
fn cores() -> Vec<(Core, Vec<Vec<i64>>, Model)> {
    let user = User::new();
    let core = |(shape, options)| {
        user.json(&format!("new {shape} -o m.icelet"));
        let model = Model::load(&user.path("m.icelet")).unwrap();
        (hardware(options).core(&model).unwrap(), model.test_inputs(3, model.steps(), 1), model)
    };
    let shapes = [
        ("lstm --layers 2 --width 5 --steps 4", ""),
        ("gru --layers 2 --width 40 --steps 2", ""),
        ("tcn --filters 6 --dilations 1,2 --stacks 1 --steps 12 --multiplier mitchell", "--lanes 2"),
        ("tsetlin --inputs 40 --clauses 6", "--early-exit"),
    ];
    shapes.map(core).into()
}

/// The emitted Verilog with a counter on each memory port, found in the text alone.
fn with_counters(core: &Core) -> Sources {
    let counter = |name: String, guard: &str| {
        format!("reg [31:0] {name} = 0; always @(posedge clk) {guard} {name} <= {name} + 1;\n")
    };
    let mut sources = Sources::of(&core.netlist);
    for (_, text) in &mut sources.files {
        let mut counters = String::new();
        for memory in text.split("\"block\"").skip(1) {
            let (declaration, rest) = memory.split_once(" [0:").unwrap();
            let name = declaration.split_whitespace().last().unwrap();
            let block = rest.split_once("begin").unwrap().1.split_once("\n  end").unwrap().0;
            for access in block.split_terminator(';') {
                let (guard, port) = match access.split_once(&format!("{name}_data_q <=")) {
                    Some((guard, _)) => (guard, "reads"),
                    None => (access.split_once(&format!(" {name}[")).unwrap().0, "writes"),
                };
                counters += &counter(format!("{name}_{port}"), guard);
            }
        }
        for spram in text.split("  SB_SPRAM256KA ").skip(1).map(|rest| rest.split(' ').next().unwrap()) {
            counters += &counter(format!("{spram}_reads"), &format!("if ({spram}.CHIPSELECT & !{spram}.WREN)"));
            counters += &counter(format!("{spram}_writes"), &format!("if ({spram}.CHIPSELECT & {spram}.WREN)"));
        }
        *text = text.replace("\nendmodule", &format!("\n{counters}endmodule"));
    }
    sources
}

#[test]
fn counts_equal_counters_on_the_verilogs_ram_ports() {
    let cores = cores();
    assert!(cores.iter().any(|(core, ..)| core.weights.is_some()));
    for (core, inputs, _) in cores {
        let counts = energy::count(&core, &inputs, &()).unwrap();
        let mut verilator = Verilator::built(&with_counters(&core), Build::Visible).unwrap();
        let mut ours = Vec::new();
        for (memory, traffic) in core.netlist.memories.iter().zip_eq(&counts.total.memories) {
            let in_spram = core.netlist.primitive_of(memory.scope).is_some();
            let path = if in_spram { core.netlist.path(memory.scope).join(".") } else { traffic.name.clone() };
            ours.push((verilator.pin(&format!("{path}_reads")).unwrap(), traffic.reads));
            ours.extend(memory.write.map(|_| (verilator.pin(&format!("{path}_writes")).unwrap(), traffic.writes)));
        }

        let run =
            |simulator: &mut dyn Simulator| stream_through(simulator, &core, &inputs, &Plan::default(), &()).unwrap();
        let (loading, mut at_start) = (run(&mut Sim::new(&core.netlist)).loading_cycles, Vec::new());
        run(&mut Observed::new(&mut verilator, |verilator: &mut Verilator, cycle| {
            at_start.extend(ours.iter().filter(|_| cycle == 1 + loading).map(|&(pin, _)| verilator.get(pin)));
            Ok(())
        }));
        for (&(pin, mean), before) in ours.iter().zip_eq(at_start) {
            assert_eq!((mean * inputs.len() as f64).round() as u64, verilator.get(pin) - before, "{:?}", core.facts);
        }
        assert!(ours.iter().filter(|(_, mean)| *mean > 0.0).count() >= 3);
    }
}

#[test]
fn layers_share_out_the_whole_and_multiplies_follow_the_macs() {
    for (core, inputs, model) in cores() {
        let counts = energy::count(&core, &inputs, &()).unwrap();
        let bits = |work: &energy::Work| work.memories.iter().map(Traffic::bits).sum::<f64>();
        assert!(
            (counts.layers.iter().map(|(_, work)| bits(work)).sum::<f64>() / bits(&counts.total) - 1.0).abs() < 1e-9
        );
        let macs = model.golden().macs(model.steps()) as f64;
        assert!(
            model.network.is_none()
                || counts.layers.len() >= 3 && (macs..2.0 * macs).contains(&counts.total.multiplies)
        );
    }
}

#[test]
fn a_few_inputs_stand_for_all_only_if_values_cannot_matter() {
    for (core, _, model) in cores() {
        let inputs = model.test_inputs(40, model.steps(), 1);
        let counted = energy::count(&core, &inputs, &()).unwrap().total.cycles;
        let whole = stream_through(&mut Sim::new(&core.netlist), &core, &inputs, &Plan::default(), &()).unwrap();
        let tolerance = if model.network.is_some() { 0.01 } else { 0.0 };
        assert!((counted / whole.cycles_per_input() - 1.0).abs() <= tolerance, "{:?}", core.facts);
    }
}

#[test]
fn an_idle_core_enables_no_memory() {
    for (core, inputs, _) in cores() {
        let mut sim = Sim::counting(&core.netlist, &[]);
        stream_through(&mut sim, &core, &inputs, &Plan::default(), &()).unwrap();
        sim.set(sim.pin("s_axis_tvalid").unwrap(), 0);
        sim.run(2000, &[]).unwrap();
        let settled = sim.activity();
        sim.run(2000, &[]).unwrap();
        assert_eq!(sim.activity(), settled, "{:?}", core.facts);
    }
}

#[test]
fn the_papers_equations_give_its_tables() {
    // The cell, layers, width, steps and bits; then weights, MACs and nanojoules.
    for (cell, layers, width, steps, (weight_bits, activation_bits), expected) in [
        (CellKind::Rnn, 4, 13, 35, (10, 12), (1_330, 42_822, 216)),
        (CellKind::Gru, 2, 24, 38, (10, 12), (5_788, 210_768, 1_007)),
        (CellKind::Gru, 4, 52, 80, (9, 9), (58_712, 4_630_288, 17_429)),
    ] {
        let paper = PaperNetwork { cell, layers, width, steps, inputs: 3, outputs: 4, weight_bits, activation_bits }
            .estimate(25.0);
        assert_eq!((paper.weights, paper.macs, paper.total_nj.round() as u64), expected);
    }
    for (messages_per_day, days) in [(72.0, 138), (12.0, 745), (4.0, 1_801), (1.0, 3_842)] {
        let (sensor_ua, radio_sleep_ua, core_nw) = (0.605 / 0.0864, 0.14 / 0.0864, 0.0131 / 86_400.0 * 0.8e9);
        let node = Node { battery_mah: 1300.0, sensor_ua, radio_sleep_ua, message_mc: 460.0, messages_per_day };
        assert_eq!(node.days(core_nw, 0.8) as u32, days);
    }
}

#[test]
fn a_users_technology_file_prices_the_counts() {
    let user = User::new();
    user.json("new rnn -o m.icelet");
    user.write_noise("x.npy", &[2, 35, 3]);
    let constants = "supply_v = { value = 1, source = 'mine' }\nstatic_nw = { value = 10, source = 'mine' }\n";
    user.write("mine.toml", format!("{constants}cycle_pj = {{ value = 2, source = 'mine' }}"));
    let got = user.json("energy m.icelet x.npy --technology mine.toml --rate 50 --battery-mah 1");
    let figure = |key: &str| got[key].as_f64().unwrap();
    assert!((figure("counted_nj") - (figure("cycles") * 2e-3 + 10.0 * 35.0 / 50.0)).abs() < 1e-9);
    assert!((figure("battery_days") * 86_400.0 * figure("power_nw") * 1e-9 - 3.6).abs() < 1e-9);
    assert_eq!(got["largest_consumer"], "clock");
    assert!((user.json("energy m.icelet x.npy --technology ice40")["paper_nj"].as_f64().unwrap() - 215.8).abs() < 0.1);

    for (wrong, word) in [
        ("cycle_pj = { value = 2 }", "source"),
        ("cycle_nj = 1", "cycle_nj"),
        ("cycle_pj = { value = -1, source = '' }", "zero"),
    ] {
        user.write("mine.toml", format!("{constants}{wrong}"));
        user.fails(2, "energy m.icelet x.npy --technology mine.toml", &["mine.toml", "line 3", word]);
    }
}
