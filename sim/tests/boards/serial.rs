//! A real serial port, with the simulated top behind a pseudo-terminal.
#![cfg(unix)]

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use icelet_model::golden::Golden;
use icelet_sim::board::{Bench, Wire};
use serialport::{SerialPort, TTYPort};

use crate::links::failure;
use crate::mixer::{Mixer, Rig, links};

/// Runs `inputs` through a terminal. Each byte on its way to the board passes `cable`, with its number.
fn through_terminal(rig: &Rig, inputs: &[Vec<i64>], cable: fn(usize, u8) -> Option<u8>) -> Result<Vec<Vec<i64>>> {
    let (mut board_end, host_end) = TTYPort::pair()?;
    // The host wants the port to itself, but the terminal closes unless something holds it open.
    let port = host_end.name().unwrap();
    let _held_open = std::fs::File::open(&port)?;
    drop(host_end);
    board_end.set_timeout(Duration::from_millis(2))?;
    let done = AtomicBool::new(false);
    std::thread::scope(|threads| {
        threads.spawn(|| {
            let mut simulator = rig.simulator();
            let mut bench = Bench::new(&mut simulator, &rig.design.plan, None).unwrap();
            // An earlier host left in the middle of a frame, and never read its reply.
            board_end.write_all(&bench.exchange(&[1, 2], 2).unwrap()).unwrap();
            let (mut buffer, mut numbers) = ([0; 64], 0..);
            while !done.load(Ordering::Relaxed) {
                let count = board_end.read(&mut buffer).unwrap_or(0);
                let bytes: Vec<u8> =
                    buffer[..count].iter().zip(&mut numbers).filter_map(|(&byte, at)| cable(at, byte)).collect();
                board_end.write_all(&bench.exchange(&bytes, 1).unwrap()).unwrap();
            }
        });
        let answers = rig.target().run_on_port(&port, inputs, &());
        done.store(true, Ordering::Relaxed);
        answers
    })
}

fn rig(think: usize) -> Rig {
    let [_, uart] = links();
    Mixer { think, copies: 2, ..Mixer::new(16, 24) }.with_weights(10, false).on_board(&uart)
}

#[test]
fn runs_a_fast_core_and_a_slow_one() {
    for rig in [rig(1), rig(3000)] {
        let inputs = rig.model.inputs([150, 1, 20]);
        assert_eq!(through_terminal(&rig, &inputs, |_, byte| Some(byte)).unwrap(), rig.model.infer_many(&inputs));
    }
}

#[test]
fn recovers_from_a_lost_byte_and_a_changed_one() {
    let rig = rig(1);
    let inputs = rig.model.inputs([10; 12]);
    let cable = |at, byte| (at != 300).then_some(byte ^ u8::from(at == 902));
    assert_eq!(through_terminal(&rig, &inputs, cable).unwrap(), rig.model.infer_many(&inputs));
}

#[test]
fn says_when_nothing_answers_or_there_is_no_port() {
    let rig = rig(1);
    let inputs = rig.model.inputs([1]);
    assert!(failure(through_terminal(&rig, &inputs, |_, _| None)).contains("nothing answers"));
    let folder = tempfile::tempdir().unwrap();
    let absent = folder.path().join("ttyUSB9");
    let error = rig.target().run_on_port(absent.to_str().unwrap(), &inputs, &()).unwrap_err();
    assert!(error.to_string().contains("ttyUSB9"));
}
