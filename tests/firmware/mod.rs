//! A microcontroller's program, compiled with the generated driver and run as a process.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use icelet_base::files::{self, Scratch};
use icelet_base::tools;

const STRICT: &str = "-std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -O1";

pub struct Firmware(Scratch);

impl Firmware {
    /// `main` includes `spi.h` for its port.
    pub fn compile(main: &str, driver: Vec<(String, String)>) -> Self {
        let (folder, mut cc) = (Scratch::new().unwrap(), Command::new("cc"));
        let own = [("main.c", main), ("spi.h", include_str!("spi.h"))].map(|(name, text)| (name.into(), text.into()));
        for (name, text) in driver.into_iter().chain(own) {
            files::write(&folder.path().join(&name), text).unwrap();
            cc.args(name.ends_with(".c").then_some(name));
        }
        tools::run(cc.args(STRICT.split(' ')).args(["-o", "firmware"]).current_dir(folder.path())).unwrap();
        Self(folder)
    }

    /// Runs it for as long as `chip` answers its transfers. Returns its exit status and what it reported.
    pub fn run(
        &self,
        arguments: impl IntoIterator<Item = impl ToString>,
        mut chip: impl FnMut(Vec<u8>) -> Option<Vec<u8>>,
    ) -> (Option<i32>, String) {
        let mut command = Command::new(self.0.path().join("firmware"));
        command.args(arguments.into_iter().map(|argument| argument.to_string()));
        let mut running = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut mosi, mut miso, mut length) = (running.stdout.take().unwrap(), running.stdin.take().unwrap(), [0]);
        while mosi.read_exact(&mut length).is_ok() {
            let mut sent = vec![0; length[0].into()];
            mosi.read_exact(&mut sent).unwrap();
            let Some(received) = chip(sent) else { break };
            miso.write_all(&received).unwrap();
        }
        drop(miso);
        let done = running.wait_with_output().unwrap();
        (done.status.code(), String::from_utf8(done.stderr).unwrap())
    }
}
