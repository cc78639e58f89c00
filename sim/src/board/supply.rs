//! A supply that comes and goes.

/// One spell of power, and the outage after it, in cycles of the design's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spell {
    /// From the end of configuration to the cut.
    pub on: u64,
    /// From the cut to the end of the next configuration.
    pub off: u64,
}

/// What a design was doing when its power was cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cut {
    /// It was writing the FRAM's byte at this address.
    pub writing_at: Option<usize>,
    /// It was reading back from the FRAM what an earlier spell had left there.
    pub resuming: bool,
}

/// Where a bench is in its spells. After the last one, power stays on.
pub(super) struct Supply {
    spells: Box<dyn Iterator<Item = Spell>>,
    /// The cycle at which power next goes or returns.
    pub changes_at: u64,
    /// The length of the next outage, while power is on.
    outage: Option<u64>,
}

impl Supply {
    /// A supply that is on from the cycle `now`.
    pub fn new(spells: impl Iterator<Item = Spell> + 'static, now: u64) -> Self {
        let mut supply = Self { spells: Box::new(spells), changes_at: now, outage: None };
        supply.change();
        supply
    }

    pub fn is_on(&self) -> bool {
        self.outage.is_some()
    }

    /// Makes the change that is due.
    pub fn change(&mut self) {
        let cycles = self.outage.take().unwrap_or_else(|| {
            let Spell { on, off } = self.spells.next().unwrap_or(Spell { on: u64::MAX, off: 0 });
            self.outage = Some(off);
            on
        });
        self.changes_at = self.changes_at.saturating_add(cycles);
    }
}
