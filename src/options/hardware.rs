//! Options that say what hardware to make of a model.

use anyhow::Result;
use icelet_hdl::cores::{Core, CoreOptions};
use icelet_hdl::device::Device;
use icelet_model::Model;

use super::{one_of, positive, up_to};

/// What hardware to make.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Hardware")]
pub struct Hardware {
    /// The chip [default: the board's]
    #[arg(long, value_parser = one_of::<Device>(), ignore_case = true)]
    pub device: Option<Device>,

    /// Lanes that work side by side, in a TCN or Tsetlin core [default: chosen for the device and rate]
    #[arg(long, value_name = "N", value_parser = up_to(256))]
    pub lanes: Option<usize>,

    /// Input steps a second to keep up with
    #[arg(long, value_name = "HZ", value_parser = positive)]
    pub rate: Option<f64>,

    /// The prefix of every module's name, so that two cores can share a design
    #[arg(long, default_value = "icelet", value_parser = module_prefix)]
    pub name: String,
}

impl Hardware {
    /// The core for `model`.
    pub fn core(&self, model: &Model) -> Result<Core> {
        let _options = CoreOptions {
            name: self.name.clone(),
            device: self.device.unwrap_or_default(),
            lanes: self.lanes,
            rate: self.rate,
        };
        anyhow::bail!("no core for {} yet", model.steps())
    }
}

fn module_prefix(text: &str) -> Result<String, String> {
    let plain = text.len() <= 32 && icelet_hdl::build::identifier(&format!("{text}_core")) == format!("{text}_core");
    plain.then(|| text.to_owned()).ok_or("use a letter, then up to 31 letters, digits and single underscores".into())
}
