//! Ending a program with all that it has started: yosys runs abc, and a compiler its passes.

/// Ends `process` and its descendants. Each is frozen first, so that it starts no more.
pub fn stop(process: u32) {
    #[cfg(unix)]
    {
        use nix::sys::signal::{Signal, kill};

        let send = |signal| _ = kill(nix::unistd::Pid::from_raw(process as i32), signal);
        send(Signal::SIGSTOP);
        children(process).into_iter().for_each(stop);
        send(Signal::SIGTERM);
        send(Signal::SIGCONT);
    }
}

/// The processes that `parent` has started. None are found on a system without `/proc`.
pub fn children(parent: u32) -> Vec<u32> {
    let child = |entry: std::fs::DirEntry| {
        let process = entry.file_name().to_str()?.parse().ok()?;
        // "pid (name) state parent ...", where the name may hold anything.
        let status = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        (status.rsplit_once(") ")?.1.split(' ').nth(1)?.parse() == Ok(parent)).then_some(process)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
