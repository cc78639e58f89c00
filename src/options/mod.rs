//! Groups of options that several subcommands share.

pub mod data;
pub mod formats;
pub mod hardware;
pub mod shape;
pub mod tcn;
pub mod training;
pub mod tsetlin;
pub mod wave;

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use icelet_base::files;
use strum::VariantArray;

/// Extensions that promise a format. Any other, as in `model.v2` or `out.tmp`, promises nothing.
const FORMATS: &str = "csv fst gz h5 hdf5 html icelet jpeg jpg json keras mat npy npz onnx parquet pdf pkl png pt pth svg \
    tflite toml tsv txt v vcd xlsx xml yaml";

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

/// Parses the name of a file to write in one of `formats`, which must not promise another.
pub fn output_as(formats: &'static [&str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| check_promise(&path, formats).map(|()| path))
}

/// Refuses the name of a file to write in one of `formats`, if it promises another.
pub fn check_promise(path: &Path, formats: &[&str]) -> anyhow::Result<()> {
    let promised = files::extension(path);
    let is_broken = FORMATS.split(' ').any(|format| format == promised) && !formats.contains(&promised.as_str());
    anyhow::ensure!(!is_broken, "this file is not written as .{promised}; end its name in .{}", formats.join(" or ."));
    Ok(())
}

/// Parses a finite number above zero.
pub fn positive(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0).ok_or("give a number above zero".into())
}
