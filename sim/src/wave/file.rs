//! VCD and FST files behind one interface. Both are written as the run goes, so memory does not grow.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use fst_writer::{FstBodyWriter, FstFileType, FstInfo, FstScopeType, FstSignalId, FstSignalType, FstVarType};
use icelet_base::files::AtomicFile;
use icelet_hdl::ir::Shape;
use num_bigint::BigUint;
use vcd::{IdCode, ReferenceIndex, TimescaleUnit, VarType};

/// An FST block is written out once it takes this much memory.
const FST_BLOCK_BYTES: usize = 4 << 20;
const WRITER: &str = concat!("icelet ", env!("CARGO_PKG_VERSION"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Vcd,
    Fst,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().map(|end| end.to_ascii_lowercase()) {
            Some(end) if end == "vcd" => Ok(Self::Vcd),
            Some(end) if end == "fst" => Ok(Self::Fst),
            _ => bail!("{}: a waveform's name must end in .vcd or .fst", path.display()),
        }
    }
}

/// One row of a waveform.
#[derive(Clone)]
pub struct Trace {
    pub scope: Vec<String>,
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bits(Shape),
    Real,
    /// Of at most this many characters. In FST it is a vector of ASCII codes.
    Text(usize),
}

impl Trace {
    /// The bits that it has in a file, if it is a vector there.
    pub fn vector_width(&self, format: Format) -> Option<u32> {
        match (self.kind, format) {
            (Kind::Bits(shape), _) => Some(shape.width).filter(|&width| width > 1),
            (Kind::Text(length), Format::Fst) => Some(8 * length as u32),
            _ => None,
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Value {
    Unknown,
    Word(u64),
    Wide(BigUint),
    Real(f64),
    Text(Arc<str>),
}

pub struct WaveFile {
    body: Body,
    file: AtomicFile,
    /// Each trace's kind and latest value.
    traces: Vec<(Kind, Option<Value>)>,
    /// Room to spell a value in.
    digits: Vec<u8>,
}

enum Body {
    Vcd(vcd::Writer<BufWriter<File>>, Vec<IdCode>),
    Fst(Box<FstBodyWriter<BufWriter<File>>>, Vec<FstSignalId>),
}

/// A step in the walk through the hierarchy.
enum Step<'a> {
    Enter(&'a str),
    Declare(&'a Trace),
    Leave,
}

/// The hierarchy of traces that are in the order of their scopes.
fn walk(traces: &[Trace]) -> Vec<Step<'_>> {
    let (mut steps, mut open): (_, &[String]) = (Vec::new(), &[]);
    for trace in traces {
        let common = open.iter().zip(&trace.scope).take_while(|(a, b)| a == b).count();
        steps.extend(open[common..].iter().map(|_| Step::Leave));
        steps.extend(trace.scope[common..].iter().map(|name| Step::Enter(name)));
        steps.push(Step::Declare(trace));
        open = &trace.scope;
    }
    steps.extend(open.iter().map(|_| Step::Leave));
    steps
}

impl WaveFile {
    /// Time is in nanoseconds.
    pub fn create(path: &Path, traces: &[Trace]) -> Result<Self> {
        let (format, file) = (Format::of(path)?, AtomicFile::create(path)?);
        let draft = BufWriter::new(File::create(file.draft_path())?);
        let body = if format == Format::Vcd { Self::vcd(draft, traces) } else { Self::fst(draft, traces) }?;
        Ok(Self { body, file, traces: traces.iter().map(|trace| (trace.kind, None)).collect(), digits: Vec::new() })
    }

    fn vcd(file: BufWriter<File>, traces: &[Trace]) -> Result<Body> {
        let (mut writer, mut ids) = (vcd::Writer::new(file), Vec::new());
        writer.version(WRITER)?;
        writer.timescale(1, TimescaleUnit::NS)?;
        for step in walk(traces) {
            match step {
                Step::Enter(name) => writer.add_module(name)?,
                Step::Leave => writer.upscope()?,
                Step::Declare(trace) => {
                    let (kind, width) = match trace.kind {
                        Kind::Bits(shape) => (VarType::Wire, shape.width),
                        Kind::Real => (VarType::Real, 64),
                        Kind::Text(_) => (VarType::String, 1),
                    };
                    let range = trace.vector_width(Format::Vcd).map(|width| ReferenceIndex::Range(width as i32 - 1, 0));
                    ids.push(writer.add_var(kind, width, &trace.name, range)?);
                }
            }
        }
        writer.enddefinitions()?;
        Ok(Body::Vcd(writer, ids))
    }

    fn fst(file: BufWriter<File>, traces: &[Trace]) -> Result<Body> {
        let (version, date, file_type) = (WRITER.into(), String::new(), FstFileType::Verilog);
        let info = FstInfo { start_time: 0, timescale_exponent: -9, version, date, file_type };
        let (mut header, mut ids) = (fst_writer::FstHeaderWriter::new(file, &info)?, Vec::new());
        for step in walk(traces) {
            match step {
                Step::Enter(name) => header.scope(name, "", FstScopeType::Module)?,
                Step::Leave => header.up_scope()?,
                Step::Declare(trace) => {
                    let width = trace.vector_width(Format::Fst);
                    let name = width.map_or(trace.name.clone(), |width| format!("{} [{}:0]", trace.name, width - 1));
                    let (signal, kind) = match trace.kind {
                        Kind::Real => (FstSignalType::real(), FstVarType::Real),
                        _ => (FstSignalType::bit_vec(width.unwrap_or(1)), FstVarType::Wire),
                    };
                    ids.push(header.var(name, signal, kind, fst_writer::FstVarDirection::Implicit, None)?);
                }
            }
        }
        Ok(Body::Fst(Box::new(header.finish()?), ids))
    }

    /// Moves on to a later time.
    pub fn advance(&mut self, time: u64) -> Result<()> {
        match &mut self.body {
            Body::Vcd(writer, _) => writer.timestamp(time)?,
            Body::Fst(writer, _) => {
                if writer.size() > FST_BLOCK_BYTES {
                    writer.flush()?;
                }
                writer.time_change(time)?;
            }
        }
        Ok(())
    }

    /// Gives a trace a value from now on.
    pub fn set(&mut self, trace: usize, value: Value) -> Result<()> {
        let (kind, latest) = &mut self.traces[trace];
        if latest.as_ref() == Some(&value) {
            return Ok(());
        }
        let value = latest.insert(value);
        let real = if let Value::Real(real) = *value { real } else { f64::NAN };
        match (&mut self.body, *kind) {
            (Body::Vcd(writer, ids), Kind::Bits(Shape { width, .. })) => {
                // The library formats a vector a bit at a time, which is slow.
                let (before, after) = if width == 1 { ("", "") } else { ("b", " ") };
                writer.writer().write_all(spell(&mut self.digits, before, value, width))?;
                writeln!(writer.writer(), "{after}{}", ids[trace])?
            }
            (Body::Vcd(writer, ids), Kind::Real) => writer.change_real(ids[trace], real)?,
            (Body::Vcd(writer, ids), Kind::Text(length)) => writer.change_string(ids[trace], &text(value, length))?,
            (Body::Fst(writer, ids), Kind::Bits(shape)) => {
                writer.signal_change(ids[trace], spell(&mut self.digits, "", value, shape.width))?
            }
            (Body::Fst(writer, ids), Kind::Real) => writer.signal_change(ids[trace], &real.to_le_bytes())?,
            (Body::Fst(writer, ids), Kind::Text(length)) => {
                let codes = Value::Wide(BigUint::from_bytes_be(format!("{:length$}", text(value, length)).as_bytes()));
                writer.signal_change(ids[trace], spell(&mut self.digits, "", &codes, 8 * length as u32))?
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        match self.body {
            Body::Vcd(mut writer, _) => writer.flush()?,
            Body::Fst(writer, _) => writer.finish()?.flush()?,
        }
        self.file.commit()
    }
}

/// `prefix`, and then a value's bits as `0`, `1` or `x`, the most significant first.
fn spell<'a>(digits: &'a mut Vec<u8>, prefix: &str, value: &Value, width: u32) -> &'a [u8] {
    digits.clear();
    digits.extend(prefix.bytes());
    let bits = (0..width).rev();
    match value {
        Value::Word(word) => digits.extend(bits.map(|bit| b'0' + (word >> bit.min(63) & 1) as u8)),
        Value::Wide(wide) => digits.extend(bits.map(|bit| b'0' + u8::from(wide.bit(bit.into())))),
        _ => digits.extend(bits.map(|_| b'x')),
    }
    digits
}

/// A value as one word of ASCII, which is all that the formats allow.
fn text(value: &Value, length: usize) -> String {
    let text = match value {
        Value::Text(text) if !text.is_empty() => text,
        _ => "-",
    };
    text.chars().map(|c| if c.is_ascii_graphic() && c != '\\' { c } else { '_' }).take(length).collect()
}
