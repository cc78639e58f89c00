//! Describing hardware in Rust.
//!
//! [`Module`]s and [`Signal`]s are `Copy` handles into a [`Design`], so expressions nest freely. Arithmetic never
//! loses bits: narrowing is spelled [`wrap`](Signal::wrap), [`saturate`](Signal::saturate) or
//! [`round`](Signal::round). Mistakes are collected, each with its line of Rust, and [`Design::finish`] reports them.
//!
//! ```
//! use icelet_hdl::build::{Design, Shape};
//!
//! let design = Design::new("demo", "mac", "Sums products while `add` is high.");
//! let m = design.top();
//! let (x, w) = (m.pin_in("x", Shape::signed(12)), m.pin_in("w", Shape::signed(10)));
//! let product = m.delay("product", x * w);
//! let sum = m.reg("sum", Shape::signed(28)).reset(0);
//! m.when(m.pin_in("add", Shape::BIT), || sum.next(sum.wrapping_add(product)));
//! m.pin_out("y", sum.round(9).saturate(Shape::signed(12)));
//!
//! let files = icelet_hdl::verilog::print(&design.finish()?);
//! assert!(files[0].text.contains("module demo_mac"));
//! # anyhow::Ok(())
//! ```

mod arithmetic;
mod bits;
mod control;
mod design;
mod instance;
mod memory;
mod module;
pub(crate) mod names;
mod signal;
mod stream;

pub use control::{Branches, Counter, Fsm};
pub use design::Design;
pub use instance::Instance;
pub use memory::Memory;
pub use module::Module;
pub use names::identifier;
pub use signal::{Signal, Value};
pub use stream::Stream;

pub use crate::ir::Shape;
