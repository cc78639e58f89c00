//! How an example's values become Boolean features, on the host or in the core.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use ndarray::{Array2, ArrayView1, ArrayViewD};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::MAX_FEATURES;
use crate::fixed;
use crate::golden::BeatFormat;

/// The most levels for one value.
const MAX_LEVELS: usize = 256;
/// The widest window of adaptive thresholding.
const MAX_WINDOW: usize = 255;

/// A way to choose a [`Booleaniser`]. It parses from `fixed:75,150`, `even:4`, `quantile:4` or `adaptive:11,2`.
#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    /// These levels, for every value.
    Fixed(Vec<f32>),
    /// This many levels, evenly spaced between each value's least and most.
    Even(usize),
    /// This many levels, which split each value's samples into equal shares.
    Quantile(usize),
    /// See [`Booleaniser::Adaptive`].
    Adaptive {
        /// The side of the window, in pixels. It is odd.
        window: usize,
        /// How far below the window's mean the level lies.
        offset: f32,
    },
}

impl FromStr for Method {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, numbers) = text.split_once(':').unwrap_or((text, ""));
        let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        let numbers = numbers.split(',').map(str::trim).filter(|word| !word.is_empty());
        let numbers: Vec<f32> =
            numbers.map(|word| number(word).with_context(|| format!("`{word}` is not a number"))).try_collect()?;
        let whole = |number: f32, most: usize| {
            ensure!(
                number.fract() == 0.0 && (1.0..=most as f32).contains(&number),
                "give a whole number from 1 to {most}"
            );
            Ok(number as usize)
        };
        let adaptive = |window: f32, offset: f32| {
            let window = whole(window, MAX_WINDOW)?;
            ensure!(window % 2 == 1 && window > 1, "give an odd window of at least 3 pixels");
            Ok(Self::Adaptive { window, offset })
        };
        match (name.trim().to_lowercase().as_str(), &numbers[..]) {
            ("fixed", [_, ..]) if numbers.len() <= MAX_LEVELS => Ok(Self::Fixed(numbers)),
            ("even", []) => Ok(Self::Even(4)),
            ("even", &[count]) => Ok(Self::Even(whole(count, MAX_LEVELS)?)),
            ("quantile", []) => Ok(Self::Quantile(4)),
            ("quantile", &[count]) => Ok(Self::Quantile(whole(count, MAX_LEVELS)?)),
            ("adaptive", []) => adaptive(11.0, 2.0),
            ("adaptive", &[window]) => adaptive(window, 2.0),
            ("adaptive", &[window, offset]) => adaptive(window, offset),
            _ => bail!("use fixed:LEVEL[,LEVEL...], even[:COUNT], quantile[:COUNT] or adaptive[:WINDOW[,OFFSET]]"),
        }
    }
}

/// The first stage of a machine. Where a value has several levels, its features follow each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Booleaniser {
    /// The values are the features, each 0 or 1.
    Given {
        /// How many.
        features: usize,
    },
    /// A feature is 1 if its value is above its level. The host compares.
    Levels {
        /// `[value, level]`.
        #[serde(with = "crate::attachment")]
        levels: Array2<f32>,
    },
    /// A feature is 1 if its beat is above its level. The core takes a value a beat, and compares.
    OnChip {
        /// How values become beats.
        format: BeatFormat,
        /// `[value, level]`, as beats.
        #[serde(with = "crate::attachment")]
        levels: Array2<i32>,
    },
    /// A pixel is 1 if it is above the Gaussian-weighted mean of the window around it, less `offset`.
    Adaptive {
        /// The image's height, width and channels.
        shape: [usize; 3],
        /// The side of the window, in pixels. It is odd.
        window: usize,
        /// How far below the mean the level lies.
        offset: f32,
    },
}

/// Making one.
impl Booleaniser {
    /// Fits `method` to data with one example per row. Without a method, data of 0s and 1s is taken as it is, and any
    /// other gets four quantiles.
    pub fn fit(method: Option<&Method>, data: ArrayViewD<f32>) -> Result<Self> {
        ensure!(data.ndim() >= 2 && !data.is_empty(), "its shape is {:?}; give one example per row", data.shape());
        let values = data.len() / data.shape()[0];
        let rows = data.to_shape((data.shape()[0], values))?;
        let fitted = |count: usize, level: &(dyn Fn(&[f32], f64) -> f32 + Sync)| {
            ensure!(
                values * count <= MAX_FEATURES,
                "{values} values of {count} levels are more than {MAX_FEATURES} features"
            );
            let levels_of = |value: usize| {
                let sorted = rows.column(value).into_iter().copied().sorted_unstable_by(f32::total_cmp).collect_vec();
                (1..=count).map(move |step| level(&sorted, step as f64 / (count + 1) as f64))
            };
            let levels = (0..values).into_par_iter().flat_map_iter(levels_of).collect();
            Ok(Self::Levels { levels: Array2::from_shape_vec((values, count), levels)? })
        };
        let booleaniser = match method {
            None if data.iter().all(|&value| value == 0.0 || value == 1.0) => Self::Given { features: values },
            None => fitted(4, &quantile)?,
            Some(&Method::Quantile(count)) => fitted(count, &quantile)?,
            Some(&Method::Even(count)) => fitted(count, &|sorted, share| {
                let (least, most) = (f64::from(sorted[0]), f64::from(sorted[sorted.len() - 1]));
                (least + (most - least) * share) as f32
            })?,
            Some(Method::Fixed(levels)) => Self::fixed(values, levels),
            Some(&Method::Adaptive { window, offset }) => match *data.shape() {
                [_, height, width] | [_, 1, height, width] => {
                    Self::Adaptive { shape: [height, width, 1], window, offset }
                }
                [_, height, width, channels] => Self::Adaptive { shape: [height, width, channels], window, offset },
                _ => bail!(
                    "its shape is {:?}, but adaptive thresholding needs images: [examples, height, width], \
                     or with channels last",
                    data.shape()
                ),
            },
        };
        booleaniser.check().map(|()| booleaniser)
    }

    /// The same levels for each of `values` values.
    pub fn fixed(values: usize, levels: &[f32]) -> Self {
        Self::Levels { levels: Array2::from_shape_fn((values, levels.len()), |(_, level)| levels[level]) }
    }

    /// Moves the comparing into the core. If the values are `whole` numbers and the levels fit 16 bits, a beat is the
    /// value itself and no feature changes. Otherwise each value is scaled to 16 bits around its levels.
    pub fn on_chip(self, whole: bool) -> Result<Self> {
        let levels = match self {
            Self::Levels { levels } => levels,
            Self::OnChip { .. } => return Ok(self),
            Self::Given { .. } => bail!("the values are Boolean already, so the core has nothing to compare"),
            Self::Adaptive { .. } => {
                bail!("the core compares with fixed, even or quantile levels, but not adaptive ones")
            }
        };
        // A saturated beat must still lie above the highest level.
        let bits_for =
            |&level: &f32| [0, 1].map(|above| fixed::signed_bits(level.floor().clamp(-1e9, 1e9) as i64 + above));
        let bits = levels.iter().flat_map(bits_for).fold(1, u32::max);
        let format = if whole && bits <= 16 {
            BeatFormat::uniform(levels.nrows(), bits.next_multiple_of(8), 1.0)
        } else {
            let (scale, zero) = levels.rows().into_iter().map(scale_around).unzip();
            BeatFormat { bits: 16, scale, zero }
        };
        let beat = |(value, level): (usize, usize)| {
            let exact = f64::from(levels[[value, level]]) / format.scale[value] + format.zero[value] as f64;
            (if whole && bits <= 16 { exact.floor() as i64 } else { fixed::nearest(exact) }) as i32
        };
        Ok(Self::OnChip { levels: Array2::from_shape_fn(levels.dim(), beat), format })
    }

    /// Refuses one that is not consistent with itself.
    pub(super) fn check(&self) -> Result<()> {
        let features = self.features();
        ensure!((1..=MAX_FEATURES).contains(&features), "it has {features} features; use 1 to {MAX_FEATURES}");
        match self {
            Self::Given { .. } => {}
            Self::Levels { levels } => ensure!(levels.iter().all(|level| level.is_finite()), "a level is not finite"),
            Self::OnChip { format, levels } => {
                format.check()?;
                let (least, most) = fixed::range(format.bits);
                let inside = levels.iter().all(|&level| (least..most).contains(&level.into()));
                let whole_bytes = format.bits == format.beat_bits() && format.bits <= 16;
                ensure!(inside && whole_bytes && format.channels() == levels.nrows(), "its levels and beats disagree");
            }
            &Self::Adaptive { window, offset, .. } => {
                ensure!(window % 2 == 1 && window <= MAX_WINDOW && offset.is_finite(), "its adaptive window is wrong");
            }
        }
        Ok(())
    }
}

/// Using one.
impl Booleaniser {
    /// The values in an example.
    pub fn values(&self) -> usize {
        match self {
            Self::Levels { levels } => levels.nrows(),
            Self::OnChip { levels, .. } => levels.nrows(),
            Self::Given { .. } | Self::Adaptive { .. } => self.features(),
        }
    }

    /// The features that it makes of an example.
    pub fn features(&self) -> usize {
        match self {
            Self::Given { features } => *features,
            Self::Levels { levels } => levels.len(),
            Self::OnChip { levels, .. } => levels.len(),
            Self::Adaptive { shape, .. } => shape.iter().fold(1, |size, &side| side.saturating_mul(size)),
        }
    }

    /// The input beats for data with one example per row of its first axis.
    pub fn encode(&self, data: ArrayViewD<f32>) -> Result<Vec<Vec<i64>>> {
        let (shape, values) = (data.shape(), self.values());
        let fits = shape.len() >= 2 && shape[1..].iter().product::<usize>() == values;
        ensure!(fits, "its shape is {shape:?}, but the machine takes {values} values for each row of the first axis");
        ensure!(!data.is_empty(), "its shape is {shape:?}, which holds no input");
        let data = data.as_standard_layout();
        let all = data.as_slice().expect("standard layout");
        let is_boolean = |value: &f32| (*value == 0.0) | (*value == 1.0);
        if matches!(self, Self::Given { .. }) && !all.iter().fold(true, |so_far, value| so_far & is_boolean(value)) {
            let (index, value) = all.iter().find_position(|value| !is_boolean(value)).expect("there is one");
            bail!(
                "input {}, value {} is {value}, but the machine takes features of 0 or 1; booleanise the data, \
                 or make the model with --booleanise",
                index / values,
                index % values
            );
        }
        Ok(all.par_chunks(values).map(|example| self.beats(example)).collect())
    }

    /// The features of one example's beats, packed eight to a byte, lowest bit first.
    pub fn features_of(&self, beats: &[i64]) -> Vec<u8> {
        match self {
            Self::OnChip { levels, .. } => {
                let above = levels.indexed_iter().map(|((value, _), &level)| beats[value] > level.into());
                packed(&above.collect_vec(), |&bit| bit).collect()
            }
            _ => beats.iter().map(|&beat| beat as u8).collect(),
        }
    }

    pub(super) fn beat_format(&self) -> BeatFormat {
        match self {
            Self::OnChip { format, .. } => format.clone(),
            _ => BeatFormat::uniform(self.features().div_ceil(8), 8, 1.0),
        }
    }

    /// Beats that give these features, or as nearly as levels allow. Raw values lie right at a level.
    pub(super) fn beats_near(&self, features: &[bool]) -> Vec<i64> {
        let Self::OnChip { levels, .. } = self else { return as_beats(packed(features, |&bit| bit)) };
        let beat = |(levels, wanted): (ArrayView1<i32>, &[bool])| {
            let highest_passed =
                levels.iter().zip(wanted).filter(|(_, above)| **above).map(|(level, _)| level + 1).max();
            i64::from(highest_passed.or(levels.iter().copied().min()).expect("there is a level"))
        };
        levels.rows().into_iter().zip(features.chunks(levels.ncols())).map(beat).collect()
    }

    fn beats(&self, example: &[f32]) -> Vec<i64> {
        let features = match self {
            Self::Given { .. } => return as_beats(packed(example, |&value| value != 0.0)),
            Self::OnChip { format, .. } => return format.encode(example.iter().copied()),
            Self::Levels { levels } => {
                let mut above = Vec::with_capacity(levels.len());
                for (value, levels) in
                    example.iter().zip(levels.as_slice().expect("standard layout").chunks(levels.ncols()))
                {
                    above.extend(levels.iter().map(|level| value > level));
                }
                above
            }
            &Self::Adaptive { shape, window, offset } => {
                let means = gaussian_means(example, shape, window);
                example.iter().zip(means).map(|(&pixel, mean)| f64::from(pixel + offset) > mean).collect()
            }
        };
        as_beats(packed(&features, |&bit| bit))
    }
}

impl fmt::Display for Booleaniser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let levels = |count: usize| format!("{count} level{} a value", if count == 1 { "" } else { "s" });
        match self {
            Self::Given { .. } => write!(f, "given as 0 or 1"),
            Self::Levels { levels: table } => write!(f, "{}, on the host", levels(table.ncols())),
            Self::OnChip { format, levels: table } => {
                write!(f, "{} of {} bits, in the core", levels(table.ncols()), format.bits)
            }
            Self::Adaptive { window, offset, .. } => {
                write!(f, "adaptive, window {window}, offset {offset}, on the host")
            }
        }
    }
}

fn packed<T>(items: &[T], is_set: impl Fn(&T) -> bool) -> impl Iterator<Item = u8> {
    items.chunks(8).map(move |eight| eight.iter().rfold(0, |byte, item| byte << 1 | u8::from(is_set(item))))
}

/// Beats are two's complement, whatever their bits mean.
fn as_beats(bytes: impl Iterator<Item = u8>) -> Vec<i64> {
    bytes.map(|byte| i64::from(byte.cast_signed())).collect()
}

/// The level that leaves `share` of the sorted samples at or below it. It stays under the largest sample where it
/// can, so that the feature is not always 0.
fn quantile(sorted: &[f32], share: f64) -> f32 {
    let below_largest = sorted.partition_point(|&sample| sample < sorted[sorted.len() - 1]);
    sorted[((sorted.len() as f64 * share).ceil() as usize).min(below_largest).saturating_sub(1)]
}

/// A power-of-two scale and a zero that put one value's levels in the middle half of 16 bits.
fn scale_around(levels: ArrayView1<f32>) -> (f64, i64) {
    let (least, most) = levels.iter().map(|&level| f64::from(level)).minmax().into_option().expect("there is a level");
    // Steps finer than those of an `f32` would tell nothing more.
    let finest = (least.abs().max(most.abs()) * f64::from(f32::EPSILON) / 4.0).max(f64::from(f32::MIN_POSITIVE));
    let scale = ((most - least) / 32768.0).max(finest).log2().ceil().exp2();
    (scale, -fixed::nearest(least.midpoint(most) / scale))
}

/// The weighted mean of the window around each pixel, channel by channel. Edge pixels repeat beyond the image.
fn gaussian_means(image: &[f32], [height, width, channels]: [usize; 3], window: usize) -> Vec<f64> {
    let radius = window / 2;
    let sigma = 0.3 * (radius as f64 - 1.0) + 0.8;
    let bell = (0..window).map(|tap| (-(tap.abs_diff(radius) as f64 / sigma).powi(2) / 2.0).exp()).collect_vec();
    let total: f64 = bell.iter().sum();
    // Summing differences from the centre keeps a flat region's mean exact.
    let blur = |pixels: Vec<f64>, (length, stride): (usize, usize)| {
        let mean = |index: usize| {
            let place = index / stride % length;
            let neighbour =
                |tap: usize| index - place * stride + (place + tap).saturating_sub(radius).min(length - 1) * stride;
            let pulls = bell.iter().enumerate().map(|(tap, weight)| weight * (pixels[neighbour(tap)] - pixels[index]));
            pixels[index] + pulls.sum::<f64>() / total
        };
        (0..pixels.len()).map(mean).collect()
    };
    [(width, channels), (height, width * channels)]
        .into_iter()
        .fold(image.iter().map(|&pixel| pixel.into()).collect(), blur)
}
