//! Icarus Verilog: a small bench in `vvp` takes orders over a pipe. Unlike Verilator, it knows `x` and `z`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use icelet_base::files::{self, Scratch};
use icelet_base::{Tool, fail};
use icelet_hdl::ir::{Direction, Netlist};
use itertools::Itertools;
use num_bigint::BigUint;

use super::{CELL_MODELS_FLAG, Sources};
use crate::simulator::visible_signals;
use crate::{Pin, Simulator};

const BENCH: &str = include_str!("icarus_bench.v");
/// What starts the bench's replies, apart from anything that the design prints.
const REPLY: &str = "@icelet ";
/// The most cycles in one order, and the time after which an order is taken to be caught in a logic loop.
const ORDER_CYCLES: u64 = 256;
const ORDER_TIME: Duration = Duration::from_secs(120);

/// A design running in Icarus Verilog. Reading `x` or `z` from a port fails the next clock edge.
pub struct Icarus {
    /// The inputs, then the outputs, then any inner signals.
    signals: Vec<Signal>,
    inputs: usize,
    ports: usize,
    settled: bool,
    error: Option<anyhow::Error>,
    process: Child,
    orders: ChildStdin,
    replies: Receiver<String>,
    _folder: Scratch,
}

struct Signal {
    name: String,
    width: u32,
    /// `None` if any bit is unknown.
    words: Option<Vec<u64>>,
}

impl Icarus {
    /// Compiles a design that has the ports of `netlist`. Verilog that does not compile is a failed check.
    pub fn new(sources: &Sources, netlist: &Netlist) -> Result<Self> {
        Self::start(sources, netlist, [])
    }

    /// Like [`new`](Self::new), for Verilog that also has all the netlist's inner signals, which can then be found.
    pub fn visible(sources: &Sources, netlist: &Netlist) -> Result<Self> {
        let inner = visible_signals(netlist).filter(|(_, name)| netlist.port(name).is_none());
        Self::start(sources, netlist, inner.map(|(id, name)| (name, netlist[id].shape.width)))
    }

    fn start(sources: &Sources, netlist: &Netlist, inner: impl IntoIterator<Item = (String, u32)>) -> Result<Self> {
        let is_output = |port: &&icelet_hdl::ir::Port| port.direction == Direction::Output;
        let ports = netlist.top().ports.iter().sorted_by_key(is_output).collect_vec();
        let inputs = ports.iter().filter(|port| !is_output(port)).count();
        let signals = ports.iter().map(|port| (port.name.clone(), netlist[port.inner].shape.width)).chain(inner);
        let signals = signals.map(|(name, width)| Signal { name, width, words: Some(Vec::new()) }).collect_vec();

        let folder = Scratch::new()?;
        let clocked = netlist.nodes.iter().any(|node| node.op.is_state());
        files::write(&folder.path().join(".bench.v"), bench(&sources.top, clocked, &signals, inputs, ports.len()))?;
        let mut command = Tool::IVERILOG.command()?;
        command.args(["-g2005", CELL_MODELS_FLAG, "-s", "icelet_pipe_bench", "-o", ".bench.vvp"]);
        if let Some(models) = sources.cell_models()? {
            command.arg("-l").arg(models);
        }
        sources.compile(folder.path(), command.arg(".bench.v"), "the Verilog does not compile in Icarus")?;

        let mut command = Tool::VVP.command()?;
        command.args(["-n", ".bench.vvp"]).current_dir(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().context("cannot run vvp")?;
        let (orders, printed) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || {
            let reply = |line: Vec<u8>| Some(String::from_utf8_lossy(&line).split_once(REPLY)?.1.to_owned());
            BufReader::new(printed)
                .split(b'\n')
                .map_while(Result::ok)
                .filter_map(reply)
                .try_for_each(|r| sender.send(r))
        });
        let ports = ports.len();
        Ok(Self { signals, inputs, ports, settled: false, error: None, process, orders, replies, _folder: folder })
    }

    /// Sends the inputs and runs. Returns the edges given, and whether a watched output changed.
    fn order(&mut self, cycles: u64, watched: &[Pin]) -> Result<(u64, bool)> {
        let mask: BigUint = watched.iter().map(|pin| pin.index).unique().map(|at| BigUint::from(1u8) << at).sum();
        let hex = |signal: &Signal| signal.words.iter().flatten().rev().map(|word| format!("{word:016x}")).join("");
        let inputs = self.signals[..self.inputs].iter().map(|signal| format!(" 0{}", hex(signal))).join("");
        let sent = self.orders.write_all(format!("{cycles} {mask:x}{inputs}\n").as_bytes());
        let reply = match sent.map_or(Err(RecvTimeoutError::Disconnected), |()| self.replies.recv_timeout(ORDER_TIME)) {
            Ok(reply) => reply,
            Err(RecvTimeoutError::Timeout) => fail!("the design hangs in Icarus: its logic does not settle"),
            Err(RecvTimeoutError::Disconnected) => fail!("the design ended the simulation in Icarus"),
        };
        let mut fields = reply.split_whitespace();
        let (edges, changed) = fields.next_tuple().context("Icarus gave a short reply")?;
        for (signal, field) in self.signals[self.inputs..].iter_mut().zip(fields) {
            signal.words = BigUint::parse_bytes(field.as_bytes(), 16).map(|bits| bits.to_u64_digits());
        }
        self.settled = true;
        Ok((edges.parse()?, changed == "1"))
    }
}

/// The bench's text. Signal number `n` is `s<n>` in it.
fn bench(top: &str, clocked: bool, signals: &[Signal], inputs: usize, ports: usize) -> String {
    let declaration = |(at, Signal { name, width, .. }): (usize, &Signal)| match at {
        _ if at < inputs => format!("reg [{}:0] s{at} = 0;", width - 1),
        _ if at < ports => format!("wire [{}:0] s{at};", width - 1),
        _ => format!("wire [{}:0] s{at} = dut.{name};", width - 1),
    };
    let connections = signals[..ports].iter().enumerate().map(|(at, signal)| format!(".{}(s{at})", signal.name));
    let reads = (0..inputs).map(|at| format!("status = $fscanf(STDIN, \"%h\", s{at});"));
    let writes = (inputs..signals.len()).map(|at| format!("$write(\" %h\", s{at});"));
    let parts = [
        ("DECLARATIONS", signals.iter().enumerate().map(declaration).join("\n")),
        ("PORT_COUNT", ports.to_string()),
        ("LOW_BITS", (0..ports).rev().map(|at| format!("s{at}[0]")).join(", ")),
        ("READ_INPUTS", reads.format("\n").to_string()),
        ("WRITE_SIGNALS", writes.format("\n").to_string()),
        (
            "INSTANCE",
            format!("{top} dut ({});", clocked.then(|| ".clk(clk)".into()).into_iter().chain(connections).join(", ")),
        ),
    ];
    parts.iter().fold(BENCH.to_owned(), |text, (name, part)| text.replace(&format!("`{name}"), part))
}

impl Simulator for Icarus {
    fn find(&self, name: &str) -> Option<Pin> {
        let (index, signal) = self.signals.iter().find_position(|signal| signal.name == name)?;
        Some(Pin { index, width: signal.width })
    }

    fn set_word(&mut self, pin: Pin, word: usize, bits: u64) {
        let (words, bits) = (self.signals[pin.index].words.get_or_insert_default(), bits & pin.mask(word));
        words.resize(pin.words(), 0);
        self.settled &= std::mem::replace(&mut words[word], bits) == bits;
    }

    fn get_word(&mut self, pin: Pin, word: usize) -> u64 {
        if !self.settled && self.error.is_none() {
            self.error = self.order(0, &[]).err();
        }
        let Signal { name, words, .. } = &self.signals[pin.index];
        if words.is_none() && pin.index < self.ports {
            self.error.get_or_insert_with(|| icelet_base::CheckFailed(format!("`{name}` is x or z in Icarus")).into());
        }
        words.iter().flatten().nth(word).copied().unwrap_or(0)
    }

    fn run(&mut self, cycles: u64, watched: &[Pin]) -> Result<u64> {
        self.error.take().map_or(Ok(()), Err)?;
        let (mut done, mut changed) = (0, false);
        while done < cycles && !changed {
            let edges;
            (edges, changed) = self.order((cycles - done).min(ORDER_CYCLES), watched)?;
            done += edges;
        }
        Ok(done)
    }
}

impl Drop for Icarus {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
