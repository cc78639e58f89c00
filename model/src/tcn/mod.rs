//! Temporal convolutional networks, and any other network without a recurrent layer, as integer arithmetic.
//!
//! [`quantise`] turns a float network into a [`Program`]: a list of [`Filter`]s, which stand for convolutions, dense
//! layers and sums alike. Convolutions may use [Mitchell's multiplication](mitchell); everything else is exact.
//!
//! ```
//! use icelet_model::Golden;
//! use icelet_model::tcn::{Architecture, Multiplier, Options, quantise};
//!
//! let network = Architecture::default().network(1);
//! let calibration = ndarray::Array3::from_shape_fn((8, 32, 3), |(n, t, c)| ((n * 7 + t * 3 + c) as f32).sin());
//! let options = Options { multiplier: Multiplier::Mitchell, ..Options::default() };
//! let (program, _errors) = quantise(&network, calibration.view(), &options)?;
//! assert_eq!(program.infer(&[0; 5 * 3]).len(), 5 * 4);
//! # anyhow::Ok(())
//! ```

mod architecture;
mod check;
mod grid;
mod infer;
pub mod mitchell;
mod options;
mod program;
mod quantise;
mod refine;
mod rounding;
mod scales;
mod stages;
mod sums;
mod tuning;

pub use architecture::{Architecture, Padding};
pub use options::{FixedFormat, Multiplier, Options};
pub use program::{Extent, Filter, Finish, Layer, Op, Product, Program, Tap};
pub use quantise::quantise;
