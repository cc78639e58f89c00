//! Ending on Ctrl-C or another signal with no half-written file and no program left running.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// Set by the signal itself, so before any thread can find that a tool has died of the same signal.
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static GATE: Mutex<()> = Mutex::new(());

/// Makes a signal wait for as long as the result lives. If one has come already, this never returns.
pub fn defer() -> MutexGuard<'static, ()> {
    let gate = GATE.lock().unwrap_or_else(PoisonError::into_inner);
    if SIGNALLED.load(Ordering::SeqCst) {
        drop(gate);
        loop {
            std::thread::park();
        }
    }
    gate
}

/// From now on SIGINT, SIGTERM and SIGHUP stop this program's tools and discard its unfinished files. It then dies of
/// the signal, so that a shell's loop ends too. A signal that is being ignored, as under `nohup`, stays so.
pub fn clean_up_on_signals() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigHandler, Signal, signal};

        // SAFETY: no handler is installed, and the one that is returned is not called.
        let is_heeded = |&each: &Signal| !matches!(unsafe { signal(each, SigHandler::SigIgn) }, Ok(SigHandler::SigIgn));
        let heeded = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP].into_iter().filter(is_heeded);
        let heeded: Vec<i32> = heeded.map(|each| each as i32).collect();
        let mut signals = signal_hook::iterator::Signals::new(&heeded)?;
        heeded.iter().try_for_each(|&each| signal_hook::flag::register(each, SIGNALLED.clone()).map(drop))?;
        std::thread::spawn(move || {
            for signal in signals.forever() {
                let _gate = GATE.lock();
                crate::processes::children(std::process::id()).into_iter().for_each(crate::processes::stop);
                crate::files::discard_unfinished();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
    Ok(())
}
