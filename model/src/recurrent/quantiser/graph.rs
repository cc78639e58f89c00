//! A whole network as one cell, and what its structure says about each value.

use anyhow::{Result, bail, ensure};
use ndarray::{Array1, Array2};

use crate::float::{Activation, Cell, Layer, Network, Op, Pool, State, Step, Term};

/// About sixty stacked GRUs. Lowering recurses through the steps.
const MAX_STEPS: usize = 1024;

/// An index into the steps of [`Graph::cell`].
pub type Node = usize;

/// The step that is the network's input.
pub const INPUT: Node = 0;

/// Every layer of a network, as the steps of one cell. Taking the last step of a sequence commutes with all of them,
/// so it leaves no step.
pub struct Graph {
    pub cell: Cell,
    /// The width of each node.
    pub widths: Vec<usize>,
    /// The layer that each node comes from.
    pub layer_of: Vec<usize>,
    /// The output of each layer.
    pub outputs: Vec<Node>,
    /// How many steps, states and outputs read each node.
    pub uses: Vec<usize>,
    /// Whether each node stays within ±1, whatever the input.
    pub bounded: Vec<bool>,
}

impl Graph {
    pub fn new(network: &Network) -> Result<Self> {
        let widths = network.widths()?;
        let mut cell = Cell { steps: vec![Step::Input], states: Vec::new(), output: INPUT };
        let (mut layer_of, mut outputs, mut pooled) = (vec![0], Vec::<Node>::new(), Vec::<bool>::new());
        for (index, Layer { name, sources, op }) in network.layers.iter().enumerate() {
            let x = sources.first().map_or(INPUT, |&source| outputs[source]);
            let after_pool = sources.iter().any(|&source| pooled[source]);
            let refusal = |what: &str, remedy: &str| {
                format!("layer `{name}` is {what}, which the recurrent core cannot compute; {remedy}")
            };
            let output = match op {
                Op::Input { .. } | Op::Pool(Pool::Last) => x,
                Op::Recurrent(_) if after_pool => bail!(refusal("recurrent over a pooled value", "pool after it")),
                Op::Recurrent(inner) => splice(&mut cell, inner, x, &inner.widths(widths[sources[0]])?),
                Op::Dense(dense) => cell.push(linear([(x, dense.weights.clone())], dense.bias.clone())),
                Op::Activation(activation) => apply(&mut cell, x, *activation, widths[index]),
                Op::Add if sources.iter().any(|&source| pooled[source] != after_pool) => {
                    bail!(refusal("the sum of a sequence and a pooled value", "pool both or neither"))
                }
                Op::Add => sources[1..].iter().fold(x, |sum, &source| cell.push(Step::Add(sum, outputs[source]))),
                Op::Conv(_) => bail!(refusal("a convolution", "use only convolutions or only recurrent layers")),
                Op::Pool(_) => bail!(refusal("a mean or maximum over time", "take the last step, or pool on the host")),
            };
            ensure!(cell.steps.len() <= MAX_STEPS, "by layer `{name}` the network has over {MAX_STEPS} vector steps");
            layer_of.resize(cell.steps.len(), index);
            outputs.push(output);
            pooled.push(after_pool || matches!(op, Op::Pool(_)));
            cell.output = output;
        }
        let (widths, uses, bounded) = (cell.widths(network.inputs())?, uses(&cell), bounded(&cell));
        Ok(Self { cell, widths, layer_of, outputs, uses, bounded })
    }

    /// Whether `node` is a gate: a function that gives values from 0 to 1.
    pub fn is_gate(&self, node: Node) -> bool {
        is_gate(&self.cell.steps[node])
    }

    /// Whether `node` is a function whose values have a fixed scale: a gate or a tangent.
    pub fn is_squashed(&self, node: Node) -> bool {
        self.is_gate(node) || matches!(self.cell.steps[node], Step::Apply(_, Activation::Tanh))
    }
}

/// The steps that `step` reads.
pub fn operands(step: &Step) -> Vec<Node> {
    match *step {
        Step::Input | Step::State(_) => Vec::new(),
        Step::Linear { ref terms, .. } => terms.iter().map(|term| term.source).collect(),
        Step::Add(a, b) | Step::Mul(a, b) => vec![a, b],
        Step::Complement(a) | Step::Apply(a, _) => vec![a],
    }
}

/// Appends the states of `inner` and its steps, which have these `widths` and read `input`. Returns its output.
fn splice(cell: &mut Cell, inner: &Cell, input: Node, widths: &[usize]) -> Node {
    let first_state = cell.states.len();
    let mut at: Vec<Node> = Vec::new();
    for (step, &width) in inner.steps.iter().zip(widths) {
        at.push(match *step {
            Step::Input => input,
            Step::State(state) => cell.push(Step::State(first_state + state)),
            Step::Linear { ref terms, ref bias } => {
                cell.push(linear(terms.iter().map(|term| (at[term.source], term.weights.clone())), bias.clone()))
            }
            Step::Add(a, b) => cell.push(Step::Add(at[a], at[b])),
            Step::Mul(a, b) => cell.push(Step::Mul(at[a], at[b])),
            Step::Complement(a) => cell.push(Step::Complement(at[a])),
            Step::Apply(a, activation) => apply(cell, at[a], activation, width),
        });
    }
    cell.states.extend(inner.states.iter().map(|state| State { initial: state.initial.clone(), next: at[state.next] }));
    at[inner.output]
}

fn linear(terms: impl IntoIterator<Item = (Node, Array2<f32>)>, bias: Array1<f32>) -> Step {
    Step::Linear { terms: terms.into_iter().map(|(source, weights)| Term { source, weights }).collect(), bias }
}

/// Appends `activation` of `x`. A leaky ReLU becomes `slope x + (1 - slope) relu(x)`.
fn apply(cell: &mut Cell, x: Node, activation: Activation, width: usize) -> Node {
    let Activation::LeakyRelu { slope } = activation else { return cell.push(Step::Apply(x, activation)) };
    let positive = cell.push(Step::Apply(x, Activation::Relu));
    let times = |factor: f32| Array2::from_diag_elem(width, factor);
    cell.push(linear([(x, times(slope)), (positive, times(1.0 - slope))], Array1::zeros(width)))
}

fn uses(cell: &Cell) -> Vec<usize> {
    let mut uses = vec![0; cell.steps.len()];
    let kept = cell.states.iter().map(|state| state.next).chain([cell.output]);
    cell.steps.iter().flat_map(operands).chain(kept).for_each(|node| uses[node] += 1);
    uses
}

fn is_gate(step: &Step) -> bool {
    matches!(step, Step::Apply(_, Activation::Sigmoid | Activation::HardSigmoid { .. }))
}

/// Assumes that every state stays within ±1, then drops the assumptions that do not hold until the rest do.
fn bounded(cell: &Cell) -> Vec<bool> {
    let mut bounded = vec![true; cell.steps.len()];
    let factors = |node: Node| if let Step::Mul(a, b) = cell.steps[node] { vec![a, b] } else { Vec::new() };
    let shares = |gate: Node, rest: Node| is_gate(&cell.steps[gate]) && cell.steps[rest] == Step::Complement(gate);
    let blends = |a, b| itertools::iproduct!(factors(a), factors(b)).any(|(a, b)| shares(a, b) || shares(b, a));
    loop {
        let holds = |step: &Step| match *step {
            Step::Input | Step::Linear { .. } => false,
            Step::State(state) => {
                let State { initial, next } = &cell.states[state];
                bounded[*next] && initial.iter().all(|value| value.abs() <= 1.0)
            }
            Step::Add(a, b) => bounded[a] && bounded[b] && blends(a, b),
            Step::Mul(a, b) => bounded[a] && bounded[b],
            Step::Complement(a) => is_gate(&cell.steps[a]),
            Step::Apply(a, Activation::Relu) => bounded[a],
            Step::Apply(..) => true,
        };
        let next: Vec<bool> = cell.steps.iter().map(holds).collect();
        if next == bounded {
            return bounded;
        }
        bounded = next;
    }
}
