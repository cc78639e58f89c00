//! What verification found, as text and as JUnit XML.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use icelet_base::fail;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde::Serialize;

use crate::Mismatch;

/// The checks that were made, in order. Verification stops at the first that fails.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// Other crates may add their own.
    pub checks: Vec<Check>,
}

/// One engine's run, held to the golden model.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    /// The engine and how it was driven, such as `verilator, with stalls and a reset`.
    pub name: String,
    /// How many inputs were to be sent.
    pub inputs: usize,
    /// The cycles that were simulated.
    pub cycles: u64,
    /// The time that it took.
    pub seconds: f64,
    /// How it came out.
    pub outcome: Outcome,
}

/// How a check came out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Everything agreed.
    Passed,
    /// It was not made, for this reason.
    Skipped(String),
    /// Something did not.
    Failed(Box<Failure>),
}

/// Why a check failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Failure {
    /// What was seen at the ports, or what the compiler said.
    pub symptom: String,
    /// The earliest value, inside the core if it can be seen there, that differs from the golden model's.
    pub mismatch: Option<Mismatch>,
    /// More to go by, such as the seed of the stalls.
    pub notes: Vec<String>,
    /// A waveform of the cycles around the failure.
    pub wave: Option<PathBuf>,
    /// The GTKWave layout that opens it there.
    pub layout: Option<PathBuf>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.symptom)?;
        self.mismatch.iter().try_for_each(|mismatch| write!(f, "\nfirst difference: {mismatch}"))?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))?;
        if let Some((wave, layout)) = self.wave.as_ref().zip(self.layout.as_ref()) {
            write!(f, "\nwaveform: {}; GTKWave opens it there from {}", wave.display(), layout.display())?;
        }
        Ok(())
    }
}

impl Report {
    /// The first check that failed, and why.
    pub fn failure(&self) -> Option<(&Check, &Failure)> {
        self.checks.iter().find_map(|check| match &check.outcome {
            Outcome::Failed(failure) => Some((check, &**failure)),
            _ => None,
        })
    }

    /// A failed check as an error that tells all about it.
    pub fn verdict(&self) -> Result<()> {
        match self.failure() {
            Some((check, failure)) => fail!("{}: {failure}", check.name),
            None => Ok(()),
        }
    }

    /// The report as JUnit XML, with a test case for each check.
    pub fn junit(&self, suite: &str) -> String {
        let count = |wanted: fn(&Outcome) -> bool| self.checks.iter().filter(|check| wanted(&check.outcome)).count();
        let suite = legal_in_xml(suite);
        let totals = [
            ("name", suite.clone()),
            ("tests", self.checks.len().to_string()),
            ("failures", count(|outcome| matches!(outcome, Outcome::Failed(_))).to_string()),
            ("errors", "0".into()),
            ("skipped", count(|outcome| matches!(outcome, Outcome::Skipped(_))).to_string()),
            ("time", format!("{:.3}", self.checks.iter().map(|check| check.seconds).sum::<f64>())),
        ];
        let mut xml = quick_xml::Writer::new_with_indent(Vec::new(), b' ', 2);
        let written = xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None))).and_then(|()| {
            xml.create_element("testsuites").write_inner_content(|xml| {
                let element = xml.create_element("testsuite").with_attributes(totals.iter().map(|(k, v)| (*k, &**v)));
                element
                    .write_inner_content(|xml| self.checks.iter().try_for_each(|check| check.junit(xml, &suite)))
                    .map(drop)
            })
        });
        written.expect("a vector takes any bytes");
        String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n"
    }
}

impl Check {
    fn junit(&self, xml: &mut quick_xml::Writer<Vec<u8>>, suite: &str) -> std::io::Result<()> {
        let (name, time) = (legal_in_xml(&self.name), format!("{:.3}", self.seconds));
        let case =
            xml.create_element("testcase").with_attributes([("classname", suite), ("name", &name), ("time", &time)]);
        let (tag, text) = match &self.outcome {
            Outcome::Passed => return case.write_empty().map(drop),
            Outcome::Skipped(reason) => ("skipped", legal_in_xml(reason)),
            Outcome::Failed(failure) => ("failure", legal_in_xml(&failure.to_string())),
        };
        let message = ("message", text.lines().next().unwrap_or_default());
        case.write_inner_content(|xml| {
            xml.create_element(tag).with_attribute(message).write_text_content(BytesText::new(&text)).map(drop)
        })
        .map(drop)
    }
}

/// XML has no way to hold most control characters, even escaped.
fn legal_in_xml(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'), "?")
}
