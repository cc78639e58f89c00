//! A block diagram, read off the netlist: a module's children in a row, and the buses between them.

use std::collections::{BTreeMap, HashMap, HashSet};

use icelet_hdl::ir::{Direction, Memory, Netlist, Op, ScopeId, SignalId};
use itertools::Itertools;
use serde::Serialize;

use crate::terminal::count;

/// Narrower ports are control, and are not drawn.
const NARROWEST_BUS: u32 = 4;

const BLOCK_WIDTH: usize = 128;
const GAP: usize = 44;
const LINE: usize = 15;
/// The distance between buses that pass above or below the row.
const TRACK: usize = 18;

/// A drawing, in pixels.
#[derive(Debug, Serialize)]
pub struct Diagram {
    width: usize,
    height: usize,
    /// The top and height of the row.
    top: usize,
    block_height: usize,
    block_width: usize,
    line: usize,
    blocks: Vec<Block>,
    buses: Vec<Bus>,
}

#[derive(Debug, Serialize)]
struct Block {
    x: usize,
    name: String,
    /// The first line of the module's header.
    doc: String,
    /// Its memories, hard blocks and flip-flops.
    contents: Vec<String>,
    /// It stands for the module's own ports.
    is_port: bool,
}

#[derive(Debug, Serialize)]
struct Bus {
    /// SVG path data.
    path: String,
    bits: u32,
    label_x: usize,
    label_y: usize,
}

impl Diagram {
    /// The children and memories of the top module, between its inputs and its outputs.
    /// Instances of one module share a block.
    pub fn of(netlist: &Netlist) -> Self {
        let children = netlist.children(ScopeId::TOP).into_group_map_by(|&child| &netlist[child].module);
        let groups = children.into_values().sorted().collect_vec();
        let port =
            |name: &str| Block { x: 0, name: name.into(), doc: String::new(), contents: Vec::new(), is_port: true };
        let memories = netlist.memories.iter().filter(|memory| memory.scope == ScopeId::TOP).collect_vec();
        let memory = |memory: &&Memory| Block {
            doc: memory.doc.clone().unwrap_or_default(),
            contents: vec![memory_size(memory)],
            is_port: false,
            ..port(&memory.name)
        };
        let inside = groups.iter().map(|group| block(netlist, group)).chain(memories.iter().map(memory));
        let mut blocks = [port("in")].into_iter().chain(inside).chain([port("out")]).collect_vec();

        let width_of = |block: &Block| if block.is_port { GAP } else { BLOCK_WIDTH };
        let mut width = 1;
        for block in &mut blocks {
            block.x = width;
            width += width_of(block) + GAP;
        }
        let widths = bus_widths(netlist, &groups, &memories);
        let above = widths.keys().filter(|(from, to)| from + 1 < *to).count();
        let below = widths.keys().filter(|(from, to)| from > to).count();
        let block_height = LINE * (2 + blocks.iter().map(|block| block.contents.len()).max().unwrap_or(0)) + 4;
        let (top, bottom) = (TRACK * above + 12, TRACK * above + 12 + block_height);

        let (mut tracks, mut landings) = ([0, 0], HashMap::new());
        let route = |((from, to), bits): ((usize, usize), u32)| {
            if from + 1 == to {
                let (x, y) = (blocks[from].x + width_of(&blocks[from]), top + block_height / 2);
                return Bus { path: format!("M{x} {y}h{}", GAP - 1), bits, label_x: x + GAP / 2 - 3, label_y: y - 6 };
            }
            let back = usize::from(from > to);
            tracks[back] += 1;
            let (edge, track) =
                if from > to { (bottom, bottom + TRACK * tracks[back]) } else { (top, top - TRACK * tracks[back]) };
            // Each bus meets a block a little further from its middle than the last, on the side that it comes from.
            let mut landing = |at: usize, other: usize| {
                let taken = landings.entry((at, back, other > at)).and_modify(|taken| *taken += 1).or_insert(1usize);
                let (middle, reach) = (blocks[at].x + width_of(&blocks[at]) / 2, width_of(&blocks[at]) / 2);
                let offset = reach - reach * (*taken).min(5) / 6;
                if other > at { middle + offset } else { middle - offset }
            };
            let (start, end) = (landing(from, to), landing(to, from));
            Bus {
                path: format!("M{start} {edge}V{track}H{end}V{edge}"),
                bits,
                label_x: start.midpoint(end),
                label_y: track - 3,
            }
        };
        let buses = widths.into_iter().sorted_by_key(|((from, to), _)| from.abs_diff(*to)).map(route).collect();
        Self {
            width: width - GAP + 1,
            height: bottom + TRACK * below + 6,
            top,
            block_height,
            block_width: BLOCK_WIDTH,
            line: LINE,
            blocks,
            buses,
        }
    }
}

fn block(netlist: &Netlist, group: &[ScopeId]) -> Block {
    let first = &netlist[group[0]];
    let name = first.instance.trim_start_matches("u_");
    let name = if group.len() == 1 {
        name.into()
    } else {
        format!("{} × {}", name.trim_end_matches(char::is_numeric), group.len())
    };
    let inside = |scope: ScopeId| {
        std::iter::successors(Some(scope), |&scope| netlist[scope].parent).any(|scope| group.contains(&scope))
    };
    Block {
        x: 0,
        name,
        doc: first.doc.lines().next().unwrap_or("").into(),
        contents: contents(netlist, inside),
        is_port: false,
    }
}

/// What the scopes that are `inside` hold, a line for each kind of thing.
fn contents(netlist: &Netlist, inside: impl Fn(ScopeId) -> bool) -> Vec<String> {
    let in_fabric = |scope| inside(scope) && netlist.primitive_of(scope).is_none();
    let memories = netlist.memories.iter().filter(|memory| in_fabric(memory.scope)).map(memory_size);
    let cells = (0..)
        .map(ScopeId)
        .zip(&netlist.scopes)
        .filter(|&(id, _)| inside(id))
        .filter_map(|(_, scope)| Some(scope.primitive.as_ref()?.cell.clone()));
    let things = memories.chain(cells).sorted().dedup_with_count();
    let things = things.map(|(copies, thing)| if copies == 1 { thing } else { format!("{copies} of {thing}") });
    let registers = netlist.nodes.iter().filter(|node| matches!(node.op, Op::Register { .. }) && in_fabric(node.scope));
    let bits: u32 = registers.map(|node| node.shape.width).sum();
    things.chain((bits > 0).then(|| format!("{} register bits", count(bits)))).collect()
}

fn memory_size(memory: &Memory) -> String {
    let kind = if memory.write.is_some() { "RAM" } else { "ROM" };
    format!("{kind} {} × {}", count(memory.contents.len()), memory.shape.width)
}

/// The widest bus from each block to each other, by their places in the row.
fn bus_widths(netlist: &Netlist, groups: &[Vec<ScopeId>], memories: &[&Memory]) -> BTreeMap<(usize, usize), u32> {
    let top = netlist.top().ports.iter().map(|port| match port.direction {
        Direction::Output => (groups.len() + memories.len() + 1, false, netlist[port.inner].op.operands()[0]),
        _ => (0, true, port.inner),
    });
    let children = (1..).zip(groups).flat_map(|(place, group)| {
        let ports = group.iter().flat_map(|&child| &netlist[child].ports);
        ports.filter_map(move |port| Some((place, port.direction == Direction::Output, port.outer?)))
    });
    let memories = (groups.len() + 1..).zip(memories).flat_map(|(place, Memory { read, write, .. })| {
        let written = write.iter().flat_map(|write| [write.address, write.data]);
        written.chain([read.address]).map(move |signal| (place, false, signal)).chain([(place, true, read.data)])
    });
    let (sources, sinks): (Vec<_>, Vec<_>) = top.chain(children).chain(memories).partition(|&(_, drives, _)| drives);
    let sources: HashMap<SignalId, usize> = sources.into_iter().map(|(place, _, signal)| (signal, place)).collect();

    let is_bus = |&signal: &SignalId| netlist[signal].shape.width >= NARROWEST_BUS;
    let mut widths = BTreeMap::new();
    for (to, _, sink) in sinks {
        let (mut pending, mut seen) = (vec![sink], HashSet::new());
        while let Some(signal) = pending.pop() {
            match (sources.get(&signal), &netlist[signal].op) {
                _ if !is_bus(&signal) || !seen.insert(signal) => {}
                (Some(&from), _) if from == to => {}
                (Some(&from), _) => {
                    let bits = netlist[signal].shape.width.min(netlist[sink].shape.width);
                    widths.entry((from, to)).and_modify(|widest: &mut u32| *widest = bits.max(*widest)).or_insert(bits);
                }
                (None, &Op::Register { next, .. }) => pending.push(next),
                (None, op) => pending.extend(op.operands()),
            }
        }
    }
    widths
}
