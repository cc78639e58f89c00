//! Groups of options that several subcommands share.

pub mod data;
pub mod formats;
pub mod hardware;
pub mod shape;
pub mod tcn;
pub mod training;
pub mod tsetlin;
pub mod wave;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

/// Parses one of an enum's variants by name, in any letter case, and lists them in the help.
pub fn one_of<T: VariantArray + Copy + Into<&'static str> + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let names = T::VARIANTS.iter().map(|&variant| variant.into());
    PossibleValuesParser::new(names).map(|name| {
        *T::VARIANTS.iter().find(|&&variant| name.eq_ignore_ascii_case(variant.into())).expect("clap allows no other")
    })
}

/// Parses a whole number from 1 to `most`.
pub fn up_to(most: usize) -> impl TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=most as u64)
}

/// Parses a finite number above zero.
pub fn positive(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0).ok_or("give a number above zero".into())
}
