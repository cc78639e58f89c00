//! A core as a block of a [rust-hdl](https://docs.rs/rust-hdl) design. It needs the `rust-hdl` feature.
//!
//! `examples/rust_hdl.rs` shows one in use.

use anyhow::{Result, ensure};
use icelet_hdl::cores::Core;
use icelet_hdl::verilog;
use icelet_sim::{Pin, Sim, Simulator};
use itertools::Itertools;
use rust_hdl::prelude::*;

const INPUTS: [&str; 5] = ["rst", "s_axis_tdata", "s_axis_tlast", "s_axis_tvalid", "m_axis_tready"];
const OUTPUTS: [&str; 4] = ["m_axis_tdata", "m_axis_tlast", "m_axis_tvalid", "s_axis_tready"];

/// A core whose `tdata` ports are `IN` and `OUT` bits wide, with the ports that it has in Verilog.
///
/// `generate_verilog` includes the core's modules. In rust-hdl's own simulator, icelet's runs the core.
#[derive(LogicBlock)]
#[allow(missing_docs)]
pub struct CoreBlock<const IN: usize, const OUT: usize> {
    pub clk: Signal<In, Clock>,
    pub rst: Signal<In, Bit>,
    pub s_axis_tdata: Signal<In, Bits<IN>>,
    pub s_axis_tlast: Signal<In, Bit>,
    pub s_axis_tvalid: Signal<In, Bit>,
    pub s_axis_tready: Signal<Out, Bit>,
    pub m_axis_tdata: Signal<Out, Bits<OUT>>,
    pub m_axis_tlast: Signal<Out, Bit>,
    pub m_axis_tvalid: Signal<Out, Bit>,
    pub m_axis_tready: Signal<In, Bit>,
    _inside: Inside,
}

/// What rust-hdl does not look into.
struct Inside {
    module: String,
    verilog: String,
    sim: Sim,
    inputs: Vec<Pin>,
    outputs: Vec<Pin>,
}

impl<const IN: usize, const OUT: usize> CoreBlock<IN, OUT> {
    /// Wraps `core`. Two blocks in one design need cores of different names.
    pub fn new(core: &Core) -> Result<Self> {
        ensure!(core.weights.is_none(), "this core's weights do not fit block RAM, and the block has no port for them");
        let sim = Sim::new(&core.netlist);
        let inputs: Vec<_> = INPUTS.iter().map(|name| sim.pin(name)).try_collect()?;
        let outputs: Vec<_> = OUTPUTS.iter().map(|name| sim.pin(name)).try_collect()?;
        let (bits_in, bits_out) = (inputs[1].width as usize, outputs[0].width as usize);
        ensure!((bits_in, bits_out) == (IN, OUT), "this core needs a `CoreBlock<{bits_in}, {bits_out}>`");
        let verilog = verilog::print(&core.netlist).into_iter().map(|file| file.text).join("\n");
        Ok(Self {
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
            _inside: Inside { module: core.netlist.top().module.clone(), verilog, sim, inputs, outputs },
        })
    }
}

impl<const IN: usize, const OUT: usize> Logic for CoreBlock<IN, OUT> {
    fn update(&mut self) {
        let Inside { sim, inputs, outputs, .. } = &mut self._inside;
        let (rst, data) = (self.rst.val().into(), self.s_axis_tdata.val().to_u64());
        let [last, valid, ready] =
            [&self.s_axis_tlast, &self.s_axis_tvalid, &self.m_axis_tready].map(|bit| bit.val().into());
        inputs.iter().zip([rst, data, last, valid, ready]).for_each(|(&pin, value)| sim.set(pin, value));
        if self.clk.pos_edge() {
            sim.tick().expect("a core does not misuse its memories");
        }
        let [data, last, valid, ready] = std::array::from_fn(|output| sim.get(outputs[output]));
        self.m_axis_tdata.next = bits(data);
        self.m_axis_tlast.next = last != 0;
        self.m_axis_tvalid.next = valid != 0;
        self.s_axis_tready.next = ready != 0;
    }

    fn connect(&mut self) {
        self.m_axis_tdata.connect();
        self.m_axis_tlast.connect();
        self.m_axis_tvalid.connect();
        self.s_axis_tready.connect();
    }

    fn hdl(&self) -> Verilog {
        let ports = ["clk"].iter().chain(&INPUTS).chain(&OUTPUTS).map(|port| format!(".{port}({port})")).join(", ");
        let Inside { module, verilog, .. } = &self._inside;
        Verilog::Wrapper(Wrapper { code: format!("{module} u_core ({ports});"), cores: verilog.clone() })
    }
}
