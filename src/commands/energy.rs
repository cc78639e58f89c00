//! `icelet energy`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context, Result};
use icelet_model::Model;
use icelet_sim::board::Target;
use icelet_sim::energy::{Intermittent, Node, SquareWave, Technology};
use serde::Serialize;

use crate::doubts;
use crate::energy::{Energy, USUAL_RATE, joules};
use crate::options::data::DataOptions;
use crate::options::hardware::Hardware;
use crate::options::positive;
use crate::terminal::{Terminal, amount, quantity, table};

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

    /// What each event costs: 45nm, ice40, or a file of your own [default: 45nm; with --duty or --core wired, ice40]
    #[arg(long, value_name = "NAME|FILE")]
    technology: Option<String>,

    /// Also give the latency and energy of a --batteryless design whose supply is on for this much of each period
    #[arg(long, value_name = "PERCENT", value_parser = percent, requires = "batteryless")]
    duty: Option<f64>,

    /// That supply's period, in seconds
    #[arg(long, value_name = "S", value_parser = positive, default_value_t = 10.0, requires = "duty")]
    period: f64,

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
    #[serde(skip_serializing_if = "Option::is_none")]
    duty: Option<Intermittent>,
}

fn percent(text: &str) -> Result<f64, String> {
    let share = positive(text.trim_end_matches('%')).ok().filter(|&share| share <= 100.0);
    share.ok_or("give a percentage above 0, and at most 100".into())
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let named = self.technology.as_deref().or(self.duty.map(|_| "ice40"));
        let (model, named) = (Model::load(&self.model)?, named.map(Technology::named).transpose()?);
        let set = self.reading.read(&self.data, &model, terminal)?;
        let inputs = model.encode(set.x.view()).with_context(|| self.data.display().to_string())?;
        let (core, rate) = (self.hardware.core(&model)?, self.hardware.rate.unwrap_or(USUAL_RATE));
        let technology = named.map_or_else(|| Technology::usual_for(&core), Ok)?;
        let under_duty = |duty_percent| {
            let design = self.hardware.design(&model, &core)?;
            let target = Target { plan: &design.plan, core: &core, model: model.golden() };
            let wave = SquareWave { duty_percent, period_s: self.period };
            technology.intermittent(target, &design.top, &inputs, wave, terminal)
        };
        let duty = self.duty.map(under_duty).transpose()?;
        let energy = Energy::measure(&model, &core, &inputs, rate, technology, terminal)?;
        doubts::about_rate(&core, energy.counted.cycles / energy.steps as f64, rate)
            .inspect(|doubt| terminal.remark(doubt));
        let battery_days =
            self.battery.node().map(|node| node.days(energy.counted.power_nw, energy.technology.supply_v.value));
        terminal.show(&Estimated { energy, battery_days, duty });
        Ok(())
    }
}

impl Display for Estimated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.energy)?;
        self.battery_days
            .iter()
            .try_for_each(|&days| writeln!(f, "An ideal battery would last {} days.", amount(days)))?;
        if let Some(duty) = &self.duty {
            let seconds = |seconds: f64| quantity(seconds, "s");
            let (percent, period) = (duty.wave.duty_percent, seconds(duty.wave.period_s));
            writeln!(f, "The whole design, flat out, on a supply that is on for {percent}% of every {period}:")?;
            let parts = Vec::from_iter(duty.consumers.iter().map(|part| format!("{} {}", joules(part.nj), part.name)));
            let rows = [
                ("latency", format!("{}; {} on steady power", seconds(duty.latency_s), seconds(duty.steady_latency_s))),
                ("energy per inference", format!("{}: {}", joules(duty.energy_nj), parts.join(", "))),
                ("each cut costs", format!("{} to boot, {} to resume", seconds(duty.boot_s), seconds(duty.resume_s))),
            ];
            let shown = rows.into_iter().take(if percent < 100.0 { 3 } else { 2 });
            writeln!(f, "{}", table(None, shown.map(|(name, value)| [name.to_owned(), value])))?;
        }
        let leaves_out = &self.energy.technology.leaves_out;
        if leaves_out.is_empty() { Ok(()) } else { write!(f, "It leaves out {leaves_out}.") }
    }
}
