//! The frames that both links carry. docs/protocol.md describes them.
//!
//! The host sends a [`command`] byte and a value; at the same time it receives a [`status`] byte and a value. Values
//! are two's complement, the most significant byte first.

/// The bits of a frame's first byte from the host.
pub mod command {
    /// The frame's value is an input beat.
    pub const WRITE: u8 = 1 << 0;
    /// That beat ends a sequence. With [`RESET`], asks for the high half of the identity.
    pub const LAST: u8 = 1 << 1;
    /// Stops the core until the next frame without this bit, and asks for half of the identity.
    pub const RESET: u8 = 1 << 2;
    /// On the UART, a frame of one byte that does nothing.
    pub const FILLER: u8 = 0xff;
}

/// The bits of a frame's first byte from the chip.
pub mod status {
    /// Where [`SIGNATURE`] is.
    pub const SIGNATURE_MASK: u8 = 0b11;
    /// What neither a dead wire nor a floating one gives.
    pub const SIGNATURE: u8 = 0b10;
    /// The output beat ends an answer.
    pub const LAST: u8 = 1 << 2;
    /// The frame's value is an output beat.
    pub const VALID: u8 = 1 << 3;
    /// The frame's input beat is taken. After a refusal it stays clear until a frame without `WRITE` has passed.
    pub const ROOM: u8 = 1 << 4;
    /// The core is out of reset.
    pub const RUNNING: u8 = 1 << 5;
    /// Changes with every whole frame.
    pub const TURN: u8 = 1 << 6;
    /// The parity of the frame before: all its bits in both directions, except this one.
    pub const CHECK: u8 = 1 << 7;
}

/// The bytes of identity that a `RESET` frame returns, straight after the status.
pub const IDENTITY_BYTES: usize = 2;
/// The longest frame of any design.
pub const LONGEST_FRAME: usize = 9;

/// What a host must know of a design.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Protocol {
    /// The bytes in each frame's value: enough for a beat either way.
    pub value_bytes: usize,
    /// Tells this model, at this frame length, from others.
    pub identity: u32,
}

impl Protocol {
    /// For a model with this fingerprint, whose core's wider stream has `beat_bits`.
    pub fn new(fingerprint: [u8; 32], beat_bits: u32) -> Self {
        let value_bytes = (beat_bits.div_ceil(8) as usize).max(IDENTITY_BYTES);
        let [a, b, c, d, ..] = fingerprint;
        Self { value_bytes, identity: u32::from_be_bytes([a, b, c, d]) ^ (value_bytes - IDENTITY_BYTES) as u32 }
    }

    /// The same for a batteryless design, whose beats mean something else: no host may mistake one for the other.
    pub fn numbered(self) -> Self {
        Self { identity: self.identity ^ 1 << 31, ..self }
    }

    /// The bytes in a frame.
    pub fn frame_bytes(self) -> usize {
        1 + self.value_bytes
    }
}
