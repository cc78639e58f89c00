//! The packages, and the pins that a design may use on each.

use serde::Deserialize;

use crate::device::Device;

/// A chip's package. It prints as nextpnr spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Package {
    /// The UP5K's 48-pin QFN.
    #[serde(alias = "SG48")]
    Sg48,
    /// The UP5K's 30-ball WLCSP.
    #[serde(alias = "UWG30")]
    Uwg30,
    /// The UL640's 16-ball WLCSP.
    #[serde(alias = "SWG16")]
    Swg16,
    /// The UL640's 36-ball BGA.
    #[serde(alias = "CM36A")]
    Cm36a,
}

impl Package {
    /// The chip inside.
    pub fn device(self) -> Device {
        match self {
            Self::Sg48 | Self::Uwg30 => Device::Up5k,
            Self::Swg16 | Self::Cm36a => Device::Ul640,
        }
    }

    /// The I/O pins, without the open-drain LED drivers: from IceStorm's chipdb-5k.txt and Project Combine's
    /// ice40t01.json.
    pub(super) fn pins(self) -> &'static str {
        match self {
            Self::Sg48 => {
                "2 3 4 6 9 10 11 12 13 14 15 16 17 18 19 20 21 23 25 26 27 28 31 32 34 35 36 37 38 42 43 44 45 46 47 48"
            }
            Self::Uwg30 => "A1 A2 A4 B1 B3 C1 C3 D1 D3 D5 E1 E3 E4 E5 F1 F2 F4 F5",
            Self::Swg16 => "C1 C2 C3 D1 D2",
            Self::Cm36a => "A3 A4 B2 B5 B6 C1 C2 C6 D1 D2 D5 D6 E1 E2 E5 E6 F1 F2 F3 F5 F6",
        }
    }

    pub(super) fn has(self, pin: &str) -> bool {
        self.pins().split(' ').any(|known| known == pin)
    }

    /// The pin whose input path the PLL takes over. `None` where icelet does not use the PLL.
    pub(super) fn pll_pin(self) -> Option<&'static str> {
        match self {
            Self::Sg48 => Some("35"),
            Self::Uwg30 => Some("B3"),
            Self::Swg16 | Self::Cm36a => None,
        }
    }
}
