//! `icelet energy`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context, Result};
use icelet_model::Model;
use icelet_sim::energy::{Node, Technology};
use serde::Serialize;

use crate::energy::{Energy, USUAL_RATE};
use crate::options::data::DataOptions;
use crate::options::hardware::Hardware;
use crate::options::positive;
use crate::terminal::{Terminal, count};

/// Count memory accesses and multiplies on your data, and estimate energy and power at --rate (default 25)
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  icelet energy model.icelet test.npy --rate 50 --technology ice40 --battery-mah 1300"
)]
pub struct Command {
    /// An .icelet file
    model: PathBuf,

    /// The inputs: .npy, .npz, CSV or IDX
    data: PathBuf,

    /// What each event costs: 45nm, ice40, or a file of your own
    #[arg(long, value_name = "NAME|FILE", default_value = "45nm")]
    technology: String,

    #[command(flatten)]
    battery: Battery,

    #[command(flatten)]
    hardware: Hardware,

    #[command(flatten)]
    reading: DataOptions,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Battery life")]
struct Battery {
    /// The battery's capacity
    #[arg(long, value_name = "MAH", value_parser = positive)]
    battery_mah: Option<f64>,

    /// The sensor's mean current
    #[arg(long, value_name = "UA", value_parser = positive, requires = "battery_mah")]
    sensor_ua: Option<f64>,

    /// The radio's current while it sleeps
    #[arg(long, value_name = "UA", value_parser = positive, requires = "battery_mah")]
    radio_sleep_ua: Option<f64>,

    /// The charge of one radio message, in millicoulombs
    #[arg(long, value_name = "MC", value_parser = positive, requires_all = ["battery_mah", "messages_per_day"])]
    message_mc: Option<f64>,

    /// How often the radio sends
    #[arg(long, value_name = "N", value_parser = positive, requires = "message_mc")]
    messages_per_day: Option<f64>,
}

impl Battery {
    fn node(&self) -> Option<Node> {
        Some(Node {
            battery_mah: self.battery_mah?,
            sensor_ua: self.sensor_ua.unwrap_or(0.0),
            radio_sleep_ua: self.radio_sleep_ua.unwrap_or(0.0),
            message_mc: self.message_mc.unwrap_or(0.0),
            messages_per_day: self.messages_per_day.unwrap_or(0.0),
        })
    }
}

#[derive(Serialize)]
struct Estimated {
    #[serde(flatten)]
    energy: Energy,
    #[serde(skip_serializing_if = "Option::is_none")]
    battery_days: Option<f64>,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let (model, technology) = (Model::load(&self.model)?, Technology::named(&self.technology)?);
        let set = self.reading.read(&self.data, &model, terminal)?;
        let inputs = model.encode(set.x.view()).with_context(|| self.data.display().to_string())?;
        let (core, rate) = (self.hardware.core(&model)?, self.hardware.rate.unwrap_or(USUAL_RATE));
        let energy = Energy::measure(&model, &core, &inputs, rate, technology, terminal)?;
        let battery_days =
            self.battery.node().map(|node| node.days(energy.counted.power_nw, energy.technology.supply_v.value));
        terminal.show(&Estimated { energy, battery_days });
        Ok(())
    }
}

impl Display for Estimated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.energy)?;
        self.battery_days
            .iter()
            .try_for_each(|&days| writeln!(f, "An ideal battery would last {} days.", count(days as u64)))?;
        let leaves_out = &self.energy.technology.leaves_out;
        if leaves_out.is_empty() { Ok(()) } else { write!(f, "It leaves out {leaves_out}.") }
    }
}
