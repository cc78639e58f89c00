//! Ctrl-C and its kin, sent to icelet alone in the middle of a long job.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::time::Duration;

use crate::user::{User, exits};

const SLOW_YOSYS: &str = r#"[ "$1" = -V ] && exit
touch "$TMPDIR/litter"
sleep 60 &
echo $! > "$HOME/grandchild"
wait
"#;

/// Starts a build behind the shell commands `first`, and returns it once its tool has a child, with that child's id.
fn slow_build(user: &User, first: &str) -> (Child, String) {
    user.json("new rnn --layers 1 --width 2 --steps 2 -o m.icelet");
    user.write_script("yosys", SLOW_YOSYS);
    std::fs::create_dir(user.path("tmp")).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{first} exec \"$0\" build m.icelet -o design 2> log"), env!("CARGO_BIN_EXE_icelet")]);
    shell.envs([("YOSYS", "yosys"), ("TMPDIR", "tmp"), ("HOME", "")].map(|(name, file)| (name, user.path(file))));
    let build = shell.current_dir(user.path("")).spawn().unwrap();
    eventually(|| std::fs::read_to_string(user.path("grandchild")).is_ok_and(|id| id.ends_with('\n')));
    (build, user.read("grandchild").trim().to_owned())
}

fn send(signal: &str, to: &Child) {
    exits(0, Command::new("sh").args(["-c", &format!("kill -{signal} {}", to.id())]));
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    assert!((0..3000).any(|_| holds() || {
        std::thread::sleep(Duration::from_millis(10));
        false
    }));
}

#[test]
fn a_signal_leaves_no_file_and_no_process() {
    let user = User::new();
    let (mut build, grandchild) = slow_build(&user, "");
    send("TERM", &build);
    assert_eq!(build.wait().unwrap().signal(), Some(15));
    eventually(|| std::fs::read(format!("/proc/{grandchild}/cmdline")).unwrap_or_default().is_empty());
    assert!(user.path("tmp").read_dir().unwrap().next().is_none() && !user.path("design").exists());
}

#[test]
fn under_nohup_a_hangup_is_ignored() {
    let user = User::new();
    let (mut build, _) = slow_build(&user, "trap '' HUP;");
    send("HUP", &build);
    send("TERM", &build);
    assert_eq!(build.wait().unwrap().signal(), Some(15));
}

#[test]
fn a_long_stage_is_logged_where_there_is_no_terminal() {
    let user = User::new();
    let (mut build, _) = slow_build(&user, "");
    eventually(|| user.read("log").contains("synthesising"));
    send("TERM", &build);
    build.wait().unwrap();
}

/// Runs a command until it has written `file`, and then stops it with `signal`.
fn stop_at(user: &User, line: &str, file: &str, signal: &str) {
    let mut job = user.command(line).spawn().unwrap();
    eventually(|| user.path(file).exists());
    send(signal, &job);
    assert!(job.wait().unwrap().signal().is_some(), "`{line}` ended by itself");
}

#[test]
fn an_interrupted_training_leaves_a_whole_model() {
    let user = User::with_example();
    stop_at(&user, "train gru test.npz --epochs 100000 --validation 0 -o t.icelet", "t.icelet", "TERM");
    assert_eq!(user.json("run t.icelet test.npz")["inputs"], 256);
}

#[test]
fn a_killed_search_resumes_to_the_same_front() {
    let user = User::with_example();
    let search = "search test.npz --kinds rnn --trials 12 --epochs 3 --jobs 1";
    stop_at(&user, &format!("{search} -o killed"), "killed/heats/002.json", "KILL");
    for folder in ["killed", "whole"] {
        user.json(&format!("{search} -o {folder}"));
    }
    assert_eq!(user.read("killed/front.csv"), user.read("whole/front.csv"));
}
