//! An icelet core inside a rust-hdl design, simulated under Verilator and in rust-hdl's own simulator.
//!
//! `cargo run --features rust-hdl --example rust_hdl`

use anyhow::{Result, ensure};
use icelet::rust_hdl::CoreBlock;
use icelet_hdl::cores::{Core, CoreOptions, recurrent};
use icelet_model::Golden;
use icelet_model::recurrent::{Architecture, Options, quantise};
use icelet_sim::{Plan, Simulator, Sources, Verilator, stream_through};
use ndarray::Array3;
use rust_hdl::prelude::*;

/// Passes the streams to and from a core, and counts its answers.
#[derive(LogicBlock)]
struct Counted {
    pub clk: Signal<In, Clock>,
    pub rst: Signal<In, Bit>,
    pub s_axis_tdata: Signal<In, Bits<16>>,
    pub s_axis_tlast: Signal<In, Bit>,
    pub s_axis_tvalid: Signal<In, Bit>,
    pub s_axis_tready: Signal<Out, Bit>,
    pub m_axis_tdata: Signal<Out, Bits<16>>,
    pub m_axis_tlast: Signal<Out, Bit>,
    pub m_axis_tvalid: Signal<Out, Bit>,
    pub m_axis_tready: Signal<In, Bit>,
    pub answers: Signal<Out, Bits<8>>,
    network: CoreBlock<16, 16>,
    count: DFF<Bits<8>>,
}

impl Logic for Counted {
    #[hdl_gen]
    fn update(&mut self) {
        self.network.clk.next = self.clk.val();
        self.network.rst.next = self.rst.val();
        self.network.s_axis_tdata.next = self.s_axis_tdata.val();
        self.network.s_axis_tlast.next = self.s_axis_tlast.val();
        self.network.s_axis_tvalid.next = self.s_axis_tvalid.val();
        self.network.m_axis_tready.next = self.m_axis_tready.val();
        self.s_axis_tready.next = self.network.s_axis_tready.val();
        self.m_axis_tdata.next = self.network.m_axis_tdata.val();
        self.m_axis_tlast.next = self.network.m_axis_tlast.val();
        self.m_axis_tvalid.next = self.network.m_axis_tvalid.val();

        dff_setup!(self, clk, count);
        if self.network.m_axis_tvalid.val() & self.network.m_axis_tlast.val() & self.m_axis_tready.val() {
            self.count.d.next = self.count.q.val() + 1;
        }
        self.answers.next = self.count.q.val();
    }
}

impl Counted {
    fn new(core: &Core) -> Result<Self> {
        let mut design = Self {
            clk: Signal::default(),
            rst: Signal::default(),
            s_axis_tdata: Signal::default(),
            s_axis_tlast: Signal::default(),
            s_axis_tvalid: Signal::default(),
            s_axis_tready: Signal::default(),
            m_axis_tdata: Signal::default(),
            m_axis_tlast: Signal::default(),
            m_axis_tvalid: Signal::default(),
            m_axis_tready: Signal::default(),
            answers: Signal::default(),
            network: CoreBlock::new(core)?,
            count: DFF::default(),
        };
        design.connect_all();
        Ok(design)
    }

    /// The answer to one input, in rust-hdl's simulator.
    fn answer(&mut self, beats: &[i64]) -> Vec<i64> {
        let (mut sent, mut answer) = (0, Vec::new());
        self.m_axis_tready.next = true;
        for cycle in 0..100_000 {
            self.rst.next = cycle == 0;
            self.s_axis_tvalid.next = cycle > 0 && sent < beats.len();
            self.s_axis_tlast.next = sent + 1 == beats.len();
            self.s_axis_tdata.next = bits(beats.get(sent).map_or(0, |&beat| u64::from(beat as u16)));
            self.clk.next = Clock { clk: false };
            simulate(self, 20);
            sent += usize::from(self.s_axis_tvalid.val() && self.s_axis_tready.val());
            if self.m_axis_tvalid.val() {
                answer.push(i64::from(self.m_axis_tdata.val().to_u16() as i16));
                if self.m_axis_tlast.val() {
                    break;
                }
            }
            self.clk.next = Clock { clk: true };
            simulate(self, 20);
        }
        answer
    }
}

fn main() -> Result<()> {
    let network = Architecture { layers: 1, width: 6, steps: 8, ..Architecture::default() }.network(1);
    let samples = Array3::from_shape_fn((4, 8, 3), |(input, step, channel)| ((input + step * channel) as f32).sin());
    let (program, _) = quantise(&network, samples.view(), &Options::default())?;
    let core = recurrent::build(&program, &CoreOptions::default())?;
    let inputs: Vec<_> = samples.outer_iter().map(|input| program.input().encode(input.iter().copied())).collect();
    let golden = program.infer_many(&inputs);

    let mut design = Counted::new(&core)?;
    let sources = Sources { top: "top".into(), files: vec![("top.v".into(), generate_verilog(&design))] };
    let mut verilator = Verilator::new(&sources)?;
    let run = stream_through(&mut verilator, &core, &inputs, &Plan { stalls: Some(1), ..Plan::default() }, &())?;
    let answers = verilator.get(verilator.pin("answers")?);
    ensure!(run.outputs == golden && answers == 4, "Verilator differs from the golden model");
    ensure!(design.answer(&inputs[0]) == golden[0], "rust-hdl's simulator differs from the golden model");
    println!("The rust-hdl design counted {answers} answers, each equal to the golden model's.");
    Ok(())
}

#[test]
fn the_design_equals_the_golden_model() {
    main().unwrap();
}
