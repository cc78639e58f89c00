//! Battery life, as in TinyCowNet's Table 13.

/// A battery, and what drains it beside the core.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// The battery's capacity.
    pub battery_mah: f64,
    /// The sensor's mean current.
    pub sensor_ua: f64,
    /// The radio's current while it sleeps.
    pub radio_sleep_ua: f64,
    /// The charge of one message.
    pub message_mc: f64,
    /// How often the radio sends.
    pub messages_per_day: f64,
}

const SECONDS_PER_DAY: f64 = 86_400.0;

impl Node {
    /// The days that an ideal battery lasts with a core that draws `core_nw` from a supply of `supply_v`.
    pub fn days(self, core_nw: f64, supply_v: f64) -> f64 {
        let steady_amperes = (self.sensor_ua + self.radio_sleep_ua) * 1e-6 + core_nw * 1e-9 / supply_v;
        let coulombs_per_day = steady_amperes * SECONDS_PER_DAY + self.messages_per_day * self.message_mc * 1e-3;
        self.battery_mah * 3.6 / coulombs_per_day
    }
}
