//! Options that say what hardware to make of a model.

use anyhow::{Result, ensure};
use icelet_hdl::board::{Board, BoardDesign, BoardOptions, ClockChoice, LinkKind};
use icelet_hdl::cores::{self, Core, CoreOptions};
use icelet_hdl::device::Device;
use icelet_model::{Integer, Model};

use super::{one_of, positive, tsetlin, up_to};

/// What hardware to make.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Hardware")]
pub struct Hardware {
    /// The chip [default: the board's]
    #[arg(long, value_parser = one_of::<Device>(), ignore_case = true)]
    pub device: Option<Device>,

    /// icebreaker, upduino, icesugar, pico-ice, or a board file of your own
    /// [default: icebreaker; for the UL640, a bare package]
    #[arg(long, value_name = "NAME|FILE")]
    pub board: Option<String>,

    /// The link to the host [default: spi]
    #[arg(long, value_parser = one_of::<LinkKind>(), ignore_case = true)]
    pub link: Option<LinkKind>,

    /// The UART's speed
    #[arg(long, value_name = "N")]
    pub baud: Option<u32>,

    /// fastest, lowest (that keeps up with --rate), board, pll[:MHZ], hfosc[:MHZ], lfosc, or a frequency in MHz
    #[arg(long, default_value = "fastest")]
    pub clock: ClockChoice,

    /// Lanes that work side by side, in a TCN or Tsetlin core [default: chosen for the device and rate]
    #[arg(long, value_name = "N", value_parser = up_to(256))]
    pub lanes: Option<usize>,

    /// Input steps a second to keep up with
    #[arg(long, value_name = "HZ", value_parser = positive)]
    pub rate: Option<f64>,

    /// The prefix of every module's name, so that two cores can share a design
    #[arg(long, default_value = "icelet", value_parser = module_prefix)]
    pub name: String,

    /// Which core holds a Tsetlin machine.
    #[command(flatten)]
    pub tsetlin: tsetlin::Cores,
}

impl Hardware {
    /// The core for `model`.
    pub fn core(&self, model: &Model) -> Result<Core> {
        let options =
            CoreOptions { name: self.name.clone(), device: self.board()?.device, lanes: self.lanes, rate: self.rate };
        if !matches!(model.integer, Integer::Tsetlin(_)) {
            self.tsetlin.refuse()?;
        }
        match &model.integer {
            Integer::Recurrent(program) => cores::recurrent::build(program, &options),
            Integer::Tcn(program) => cores::tcn::build(program, &options),
            Integer::Tsetlin(machine) => cores::tsetlin::build(machine, &options, &self.tsetlin.options()?),
        }
    }

    /// These options, less those that are for another kind of model.
    pub fn suiting(&self, model: &Model) -> Self {
        match model.integer {
            Integer::Recurrent(_) => Self { lanes: None, tsetlin: Default::default(), ..self.clone() },
            Integer::Tcn(_) => Self { tsetlin: Default::default(), ..self.clone() },
            Integer::Tsetlin(_) => self.clone(),
        }
    }

    /// The board that was named, or else the device's usual one.
    pub fn board(&self) -> Result<Board> {
        let Some(name) = &self.board else { return Ok(Board::default_for(self.device.unwrap_or_default())) };
        let board = Board::load(name)?;
        let agree = self.device.is_none_or(|device| device == board.device);
        ensure!(agree, "the board `{name}` has a {}: leave out --device, or --board", board.device.title());
        Ok(board)
    }

    /// The core of `model` on the board.
    pub fn design(&self, model: &Model, core: &Core) -> Result<BoardDesign> {
        self.design_below(model, core, None)
    }

    /// The same, with a clock that icelet chooses kept below `clock_limit_hz`.
    pub fn design_below(&self, model: &Model, core: &Core, clock_limit_hz: Option<f64>) -> Result<BoardDesign> {
        let options = BoardOptions {
            board: Some(self.board()?),
            link: self.link.unwrap_or_default(),
            baud: self.baud,
            clock: self.clock,
            clock_limit_hz,
            rate: self.rate,
            steps: model.network.as_ref().filter(|network| network.is_recurrent()).map(|network| network.steps),
        };
        BoardDesign::new(core, model.golden(), model.fingerprint(), &options)
    }
}

fn module_prefix(text: &str) -> Result<String, String> {
    let plain = text.len() <= 32 && icelet_hdl::build::identifier(&format!("{text}_core")) == format!("{text}_core");
    plain.then(|| text.to_owned()).ok_or("use a letter, then up to 31 letters, digits and single underscores".into())
}
