//! Compiling a program with Cranelift, and calling the result.

use std::sync::Mutex;

use cranelift_codegen::ir::{AbiParam, types};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::{Program, frame};
use crate::circuit::{Id, Word};

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Its cycles are done or the status changed, and the exports are up to date.
    Done,
    /// It cannot go on, and the exports are stale.
    Unsettled,
    Fault {
        fault: usize,
        address: usize,
    },
}

/// What compiled code is told, and what it answers. The code takes the fields' places from here.
#[derive(Default)]
#[repr(C)]
pub struct Call {
    /// The cycles to run; afterwards, those that are left.
    pub cycles: u64,
    /// It stops once the status under this mask is not `before`.
    pub mask: i64,
    pub before: i64,
    /// Afterwards, the address of a fault.
    pub address: u64,
    /// Whether all state but the inputs is known to keep to the code's habits, before and afterwards.
    pub was_habitual: bool,
    pub is_habitual: bool,
}

/// What compiled code returns, if not a fault's number.
pub const DONE: i64 = -1;
pub const UNSETTLED: i64 = -2;

/// A program as machine code.
pub struct Compiled {
    function: unsafe extern "C" fn(words: *mut u8, counters: *mut u64, call: *mut Call) -> i64,
    /// The bytes of words, and the counters, that it reaches.
    extent: (usize, usize),
    module: Mutex<Option<JITModule>>,
}

impl Compiled {
    /// See [`frame::function`]. `None` if Cranelift cannot make code for this processor.
    pub fn new<W: Word>(program: &Program<W>, low: Option<Id>, habits: &[(Id, W)]) -> Option<Self> {
        // The circuit is already simplified and its code placed; Cranelift's optimiser adds time and no speed.
        let flags = [("opt_level", "none"), ("enable_verifier", "false")];
        cranelift_native::builder().ok()?;
        let mut module = JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names()).ok()?);
        let mut context = module.make_context();
        context.func.signature.params = vec![AbiParam::new(types::I64); 3];
        context.func.signature.returns = vec![AbiParam::new(types::I64)];
        let mut scratch = FunctionBuilderContext::new();
        let mut code = FunctionBuilder::new(&mut context.func, &mut scratch);
        frame::function(&mut code, program, low, habits);
        code.finalize(module.target_config());

        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        module.define_function(id, &mut context).ok()?;
        module.finalize_definitions().ok()?;
        let address = module.get_finalized_function(id);
        Some(Self {
            // SAFETY: it was compiled with this signature, in the host's calling convention, and lives until `drop`.
            function: unsafe { std::mem::transmute::<*const u8, unsafe extern "C" fn(_, _, _) -> _>(address) },
            extent: (size_of::<W>() * program.offsets.last()?, program.circuit.counters),
            module: Mutex::new(Some(module)),
        })
    }

    /// Runs an instance.
    #[inline]
    pub fn run<W: Word>(&self, words: &mut [W], counters: &mut [u64], call: &mut Call) -> Stop {
        assert_eq!((size_of_val(words), counters.len()), self.extent);
        // SAFETY: the code reaches only `call` and fixed places within the extent just checked. Where it adds an
        // index to a bank's place, it first masks that index to the bank's length.
        match unsafe { (self.function)(words.as_mut_ptr().cast(), counters.as_mut_ptr(), call) } {
            DONE => Stop::Done,
            UNSETTLED => Stop::Unsettled,
            fault => Stop::Fault { fault: fault as usize, address: call.address as usize },
        }
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().ok().and_then(Option::take) {
            // SAFETY: the code is called only through `self`, so it is not running and will not run again.
            unsafe { module.free_memory() }
        }
    }
}
