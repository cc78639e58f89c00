//! Divides a core into control, which the input's values cannot reach, and data, which they can.

use std::sync::Arc;

use icelet_hdl::cores::{INPUT, OUTPUT};
use icelet_hdl::ir::{Direction, Netlist, Shape, SignalId};

use crate::circuit::{Action, Circuit, Effect, Id};
use crate::machine::Program;

pub struct Split {
    /// Runs the control effects of the whole circuit, and exports the control words that data needs.
    pub control: Arc<Program<i32>>,
    /// For each word, whether it is data.
    pub is_data: Vec<bool>,
    /// For each bank, whether data effects reach it.
    pub is_data_bank: Vec<bool>,
    pub data_effects: Vec<Effect>,
    /// The words of state and memory that may differ between instances.
    pub data_words: usize,
    pub output_shape: Shape,
}

impl Split {
    pub fn new(netlist: &Netlist, counted: &[SignalId]) -> Self {
        let circuit = Circuit::<i32>::new(netlist, counted);
        let words = |port: &str| netlist.port(port).map_or(&[][..], |id| &circuit.signals[id.index()]);
        let (mut is_data, mut is_data_bank) = (vec![false; circuit.ops.len()], vec![false; circuit.banks.len()]);
        words(&format!("{INPUT}_tdata")).iter().for_each(|&id| is_data[id as usize] = true);

        let bank_of = |effect: &Effect| match effect.action {
            Action::Read { bank, .. } | Action::Write { bank, .. } => Some(bank),
            _ => None,
        };
        let (mut data_effects, mut control_effects) = (Vec::new(), circuit.effects.clone());
        loop {
            for (id, op) in circuit.ops.iter().enumerate() {
                is_data[id] |= op.operands().any(|operand| is_data[operand as usize]);
            }
            let touches_data = |effect: &mut Effect| {
                effect.operands().iter().any(|&id| is_data[id as usize])
                    || bank_of(effect).is_some_and(|bank| is_data_bank[bank])
            };
            let reached: Vec<_> = control_effects.extract_if(.., touches_data).collect();
            if reached.is_empty() {
                break;
            }
            reached.iter().filter_map(|effect| effect.target()).for_each(|state| is_data[state as usize] = true);
            reached.iter().filter_map(bank_of).for_each(|bank| is_data_bank[bank] = true);
            data_effects.extend(reached);
        }
        // Writes go last, so that reads see the words from before the edge.
        data_effects.sort_by_key(|effect| matches!(effect.action, Action::Write { .. }));

        let outputs = netlist.top().ports.iter().filter(|port| port.direction == Direction::Output);
        let mut needed: Vec<Id> = outputs.flat_map(|port| words(&port.name).to_vec()).collect();
        needed.extend(data_effects.iter().flat_map(|effect| effect.operands()));
        let data_logic = circuit.cone(needed.iter().copied()).into_iter().filter(|&id| is_data[id as usize]);
        needed.extend(data_logic.flat_map(|id| circuit.op(id).operands()).collect::<Vec<_>>());
        needed.retain(|&id| !is_data[id as usize]);

        let written = data_effects.iter().filter(|effect| matches!(effect.action, Action::Write { .. }));
        let data_words =
            circuit.state + written.filter_map(bank_of).map(|bank| circuit.banks[bank].len()).sum::<usize>();
        let output_shape = netlist.port(&format!("{OUTPUT}_tdata")).map_or(Shape::BIT, |id| netlist[id].shape);
        let reset = words("rst").first().copied();
        let control = Program::new(circuit, control_effects, needed, reset);
        Self { control, is_data, is_data_bank, data_effects, data_words, output_shape }
    }

    /// Whether all inputs of one length take the same cycles and give the same counts, whatever their values.
    pub fn counts_ignore_values(&self, netlist: &Netlist) -> bool {
        let ports = netlist.top().ports.iter().filter(|port| port.direction == Direction::Output);
        let handshakes = ports.filter(|port| port.name != format!("{OUTPUT}_tdata"));
        let mut words = handshakes.flat_map(|port| &self.control.circuit.signals[port.inner.index()]);
        !words.any(|&id| self.is_data[id as usize])
            && !self.data_effects.iter().any(|effect| matches!(effect.action, Action::Count { .. }))
    }

    pub fn counters(&self) -> usize {
        self.control.circuit.counters
    }
}
