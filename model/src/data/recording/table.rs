//! A CSV file as a table: finds its separator and its header, and gives its rows with their line numbers.

use std::io::{self, Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use csv::ByteRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

use crate::data::names::{fold, listed, quoted};
use crate::data::source::Bytes;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header must lie within this many rows and bytes of the start.
const PREAMBLE: (usize, u64) = (200, 1 << 18);
/// The most bytes in one row.
const MAX_ROW: usize = 1 << 22;

/// The rows below a header.
pub struct Table {
    rows: csv::Reader<Lines>,
    header: ByteRecord,
    headings: Vec<String>,
    pub separator: u8,
}

/// What [`Table::next`] found.
#[derive(PartialEq)]
pub enum Row {
    Sample,
    /// The header again, where files were joined.
    Header,
    End,
}

impl Table {
    /// Skips to the header: the first row that names the most of `wanted`.
    pub fn open(bytes: Bytes, wanted: &[String]) -> Result<Self> {
        let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut start = Vec::new();
        text.by_ref().take(PREAMBLE.1).read_to_end(&mut start)?;
        let odd = start.iter().filter(|&&byte| byte < b'\t' || (0x0e..0x1a).contains(&byte)).count();
        ensure!(odd * 20 <= start.len(), "it is not an .npy, .npz or IDX file, nor a CSV recording in UTF-8");
        let (separator, index) = find_header(&start, wanted).context("it has no rows")?;

        let mut rows = reader(Box::new(Cursor::new(start).chain(text)), separator);
        let header = rows.byte_records().nth(index).expect("just seen")?;
        let mut headings = texts(&header);
        headings.truncate(filled(&header));
        Ok(Self { rows, header, headings, separator })
    }

    /// The column's heading, as the file spells it.
    pub fn heading(&self, column: usize) -> &str {
        &self.headings[column]
    }

    /// The column of that name, if there is one.
    pub fn optional(&self, name: &str) -> Result<Option<usize>> {
        let exact = self.headings.iter().positions(|heading| heading == name).collect_vec();
        let alike = self.headings.iter().positions(|heading| key(heading) == key(name)).collect_vec();
        let found = if exact.is_empty() { alike } else { exact };
        ensure!(found.len() < 2, "it has {} columns headed {}; rename all but one", found.len(), quoted(name));
        Ok(found.first().copied())
    }

    /// The column of that name, which `option` gives.
    pub fn column(&self, name: &str, option: &str) -> Result<usize> {
        self.optional(name)?
            .with_context(|| format!("it has no column {} ({option}); {}", quoted(name), self.describe()))
    }

    /// What its columns are, for a message.
    pub fn describe(&self) -> String {
        if self.headings.iter().all(|heading| is_number(heading)) {
            return "it has no header; add a first row that names the columns".into();
        }
        let unreadable = self.headings.iter().any(|heading| heading.contains(char::REPLACEMENT_CHARACTER));
        format!("its columns are {}{}", listed(&self.headings), if unreadable { "; save it as UTF-8" } else { "" })
    }

    /// The line on which the latest row ends.
    pub fn line(&self) -> u64 {
        self.rows.position().line() - 1
    }

    /// Reads the next row that is not empty. A sample has a field for each column.
    pub fn next(&mut self, row: &mut ByteRecord) -> Result<Row> {
        loop {
            self.rows.get_mut().in_row = 0;
            let before = self.line();
            if !self.rows.read_byte_record(row).with_context(|| format!("after line {before}"))? {
                return Ok(Row::End);
            }
            let (fields, columns) = (filled(row), self.headings.len());
            if self.line() != before + 1 && row.as_slice().contains(&b'\n') {
                let swallowed = row.as_slice().iter().filter(|&&byte| byte == self.separator).count();
                ensure!(swallowed + 1 < columns, "line {}: a quote (\") opens and is not closed", before + 1);
            }
            if fields == 0 || fields == 1 && row[0].starts_with(b"```") {
                continue;
            } else if *row == self.header {
                return Ok(Row::Header);
            } else if fields <= columns && columns <= row.len() {
                return Ok(Row::Sample);
            }
            let (fields, cause) = match self.separator {
                _ if fields < columns => (row.len(), "complete or remove that row"),
                b',' => (fields, "if its numbers have decimal commas, save it with semicolons between the fields"),
                _ => (fields, "give each column a heading"),
            };
            bail!("line {} has {fields} fields, but the header has {columns}; {cause}", self.line());
        }
    }
}

/// The separator, and the header's index among the rows.
///
/// Where no row names a wanted column, the widest row of words is the best thing to show the user.
fn find_header(start: &[u8], wanted: &[String]) -> Option<(u8, usize)> {
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        let rows = reader(Box::new(Cursor::new(start.to_vec())), separator).into_byte_records();
        rows.take(PREAMBLE.0).map_while(Result::ok).enumerate().map(move |(index, row)| (separator, index, texts(&row)))
    });
    let rank = |(_, _, cells): &(u8, usize, Vec<String>)| {
        let keys = cells.iter().map(|cell| key(cell)).collect_vec();
        let named = wanted.iter().filter(|name| keys.contains(&key(name))).count();
        let filled = || cells.iter().filter(|cell| !cell.is_empty());
        let words = if named > 0 { 0 } else { filled().filter(|cell| !is_number(cell)).count() };
        std::cmp::Reverse((named, filled().count() > 1, words))
    };
    candidates.min_by_key(rank).map(|(separator, index, _)| (separator, index))
}

fn reader(text: Bytes, separator: u8) -> csv::Reader<Lines> {
    let lines = Lines { text: Box::new(text.chain(&b"\n"[..])), after_return: false, in_row: 0 };
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(lines)
}

fn texts(row: &ByteRecord) -> Vec<String> {
    row.iter().map(|cell| String::from_utf8_lossy(cell).trim().trim_matches('"').to_owned()).collect()
}

/// The fields up to the last one that holds anything.
fn filled(row: &ByteRecord) -> usize {
    row.iter().rposition(|cell| !cell.trim_ascii().is_empty()).map_or(0, |last| last + 1)
}

fn is_number(text: &str) -> bool {
    text.replace(',', ".").parse::<f32>().is_ok()
}

/// `Acc X`, `acc_x` and `AccX` are one heading.
fn key(heading: &str) -> String {
    fold(heading).replace(|c: char| c.is_whitespace() || c == '_', "")
}

/// Text in which every line ends with `\n`, so that lines are counted as an editor counts them.
struct Lines {
    text: Bytes,
    after_return: bool,
    /// The bytes read since the current row began.
    in_row: usize,
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.text.read(buffer)?;
            self.in_row += read;
            if self.in_row > MAX_ROW {
                let limit = MAX_ROW >> 20;
                return Err(io::Error::other(format!("a row is longer than {limit} MiB; is a quote (\") left open?")));
            }
            if !self.after_return && !buffer[..read].contains(&b'\r') {
                return Ok(read);
            }
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_return && byte == b'\n'));
                self.after_return = byte == b'\r';
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
