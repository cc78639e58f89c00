//! The order in which logic settles.

use super::{Netlist, SignalId};

impl Netlist {
    /// Every node, each after its operands, and otherwise in the order that they were made.
    pub fn settling_order(&self) -> Vec<SignalId> {
        self.order_or_loop().expect("a finished netlist has no loops")
    }

    /// The settling order, or the signals of a combinational loop.
    pub(crate) fn order_or_loop(&self) -> Result<Vec<SignalId>, Vec<SignalId>> {
        #[derive(Clone, Copy)]
        enum Mark {
            New,
            Open,
            Settled,
        }
        let mut marks = vec![Mark::New; self.nodes.len()];
        let mut order = Vec::with_capacity(self.nodes.len());
        let mut path = Vec::new();
        for (root, _) in self.signals() {
            let mut next = Some(root);
            loop {
                match next.map(|id| (id, marks[id.index()])) {
                    Some((id, Mark::New)) => {
                        marks[id.index()] = Mark::Open;
                        path.push((id, self[id].op.operands().into_iter()));
                    }
                    Some((id, Mark::Open)) => {
                        return Err(path
                            .iter()
                            .map(|&(on_path, _)| on_path)
                            .skip_while(|&on_path| on_path != id)
                            .collect());
                    }
                    Some((_, Mark::Settled)) => {}
                    None => {
                        let (id, _) = path.pop().expect("the node whose operands ran out");
                        marks[id.index()] = Mark::Settled;
                        order.push(id);
                    }
                }
                let Some((_, operands)) = path.last_mut() else { break };
                next = operands.next();
            }
        }
        Ok(order)
    }
}
