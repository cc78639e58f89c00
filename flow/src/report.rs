//! What nextpnr's JSON report says, and how much of that can be believed.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use icelet_base::files;
use icelet_hdl::device::Resources;
use serde::{Deserialize, Serialize};

/// The ratings of the hard blocks in Lattice FPGA-DS-02008, sections 4.19 to 4.21. nextpnr times no path through a
/// DSP, so its figure says nothing of them.
const DSP_MHZ: f64 = 50.0;
const SPRAM_MHZ: f64 = 70.0;
const BLOCK_RAM_MHZ: f64 = 150.0;

/// How fast a routed design can be clocked, as far as the tools can tell.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Timing {
    /// The lower of `routed_mhz` and the data sheet's rating of each hard block in use.
    pub fmax_mhz: f64,
    /// nextpnr's figure for the fabric.
    pub routed_mhz: f64,
    /// The hard block whose rating is below `routed_mhz`, if any.
    pub limited_by: Option<&'static str>,
    /// The placer's seed.
    pub seed: u32,
    /// The slowest path from register to register.
    pub critical_path: Vec<Hop>,
}

/// A cell on the critical path, and the net that it drives.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hop {
    /// The net.
    pub net: String,
    /// The delay through the cell. The last hop's includes the setup time.
    pub logic_ns: f64,
    /// The delay along the net.
    pub routing_ns: f64,
}

impl Timing {
    /// The nets at the two ends of the critical path, and its depth.
    pub fn path_summary(&self) -> String {
        match &self.critical_path[..] {
            [] => "no path".into(),
            [only] => only.net.clone(),
            [first, .., last] => format!("{} to {} through {} cells", first.net, last.net, self.critical_path.len()),
        }
    }
}

#[derive(Deserialize)]
pub(crate) struct Report {
    utilization: BTreeMap<String, Use>,
    #[serde(default)]
    fmax: BTreeMap<String, Clock>,
    #[serde(default)]
    critical_paths: Vec<CriticalPath>,
}

#[derive(Deserialize)]
struct Use {
    used: usize,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
}

#[derive(Deserialize)]
struct CriticalPath {
    from: String,
    to: String,
    path: Vec<Segment>,
}

#[derive(Deserialize)]
struct Segment {
    delay: f64,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    net: String,
}

impl Report {
    pub fn read(path: &Path) -> Result<Self> {
        serde_json::from_slice(&files::read(path, 1 << 28)?).context("cannot understand nextpnr's report")
    }

    pub fn resources(&self) -> Resources {
        let used = |kind: &str| self.utilization.get(kind).map_or(0, |kind| kind.used);
        Resources {
            logic_cells: used("ICESTORM_LC"),
            ebr: used("ICESTORM_RAM"),
            spram: used("ICESTORM_SPRAM"),
            dsp: used("ICESTORM_DSP"),
        }
    }

    pub fn timing(&self, seed: u32) -> Result<Timing> {
        let slowest = self.fmax.iter().min_by(|a, b| a.1.achieved.total_cmp(&b.1.achieved));
        let (clock, &Clock { achieved }) = slowest.context("nextpnr found no clocked path to time")?;
        let routed_mhz = (achieved * 100.0).floor() / 100.0;
        let rating = rating(self.resources()).filter(|&(_, mhz)| mhz < routed_mhz);
        let on_clock = |edge: &str| edge.split_once(' ').is_some_and(|(_, net)| net == clock);
        let path = self.critical_paths.iter().find(|path| on_clock(&path.from) && on_clock(&path.to));
        Ok(Timing {
            fmax_mhz: rating.map_or(routed_mhz, |(_, mhz)| mhz),
            routed_mhz,
            limited_by: rating.map(|(block, _)| block),
            seed,
            critical_path: path.map(CriticalPath::hops).unwrap_or_default(),
        })
    }
}

/// The slowest kind of hard block in use, and its rating in MHz.
fn rating(used: Resources) -> Option<(&'static str, f64)> {
    [(used.dsp, "DSP", DSP_MHZ), (used.spram, "SPRAM", SPRAM_MHZ), (used.ebr, "block RAM", BLOCK_RAM_MHZ)]
        .into_iter()
        .find_map(|(count, block, mhz)| (count > 0).then_some((block, mhz)))
}

impl CriticalPath {
    fn hops(&self) -> Vec<Hop> {
        let (mut hops, mut logic_ns) = (Vec::new(), 0.0);
        for Segment { delay, kind, net } in &self.path {
            if kind == "routing" {
                hops.push(Hop { net: net.clone(), logic_ns: std::mem::take(&mut logic_ns), routing_ns: *delay });
            } else {
                logic_ns += delay;
            }
        }
        if let Some(last) = hops.last_mut() {
            last.logic_ns += logic_ns;
        }
        hops
    }
}
