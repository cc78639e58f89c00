//! Files and programs.

use std::io::Write;
use std::process::Command;

use icelet_base::files::{self, AtomicFile, Scratch};
use icelet_base::tools;

#[test]
fn a_draft_that_is_dropped_leaves_the_old_file_and_nothing_else() {
    let folder = Scratch::new().unwrap();
    let path = folder.path().join("result");
    files::write(&path, "old").unwrap();
    AtomicFile::create(&path).unwrap().write_all(b"half of the new").unwrap();
    assert_eq!(files::read(&path, 3).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert!(files::read(&path, 2).unwrap_err().to_string().contains("limit"));
}

#[test]
fn a_hopeless_program_is_stopped() {
    assert!(!tools::output_unless(Command::new("sleep").arg("30"), || true).unwrap().status.success());
    assert!(tools::output_unless(Command::new("sleep").arg("0"), || false).unwrap().status.success());
}
