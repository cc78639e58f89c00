//! Verilator: its C++ is compiled to a shared library, which is cached and loaded into this process.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use icelet_base::files::{self, Scratch};
use icelet_base::{Tool, fail, tools};
use itertools::Itertools;
use libloading::Library;

use super::cache::{self, cached};
use super::{CELL_MODELS_FLAG, Sources};
use crate::{Pin, Simulator};

const SHIM: &str = include_str!("shim.cpp");
const WAIVERS: &str = "`verilator_config\nlint_off -file \"*cells_sim.v\"\nlint_off -rule TIMESCALEMOD\n";
/// Without `-fwrapv`, a signed product that wraps is undefined in Verilator 5.006, and can lose its sign.
const CXX_FLAGS: &str =
    "-std=c++17 -fwrapv -fPIC -w -pthread -fvisibility=hidden -DVL_USER_FATAL -DVL_USER_STOP -DVL_USER_FINISH";

/// What a Verilated model is built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Build {
    /// A short build. Only ports can be found.
    #[default]
    Quick,
    /// Inner signals can be found too, at some cost in speed.
    Visible,
    /// `-O3 -march=native`.
    Fastest,
}

/// Checks a design with `verilator --lint-only -Wall`. Any warning is a failed check.
pub fn lint(sources: &Sources) -> Result<()> {
    let scratch = Scratch::new()?;
    let mut command = verilator(sources, scratch.path())?;
    sources.compile(scratch.path(), command.args(["--lint-only", "-Wall"]), "`verilator -Wall` finds fault").map(drop)
}

/// A built design, from which any thread can load instances.
pub(crate) struct Verilated {
    top: String,
    path: PathBuf,
}

impl Verilated {
    pub fn new(sources: &Sources, build: Build) -> Result<Self> {
        Ok(Self { top: sources.top.clone(), path: library(sources, build)? })
    }
}

/// A design running in Verilator.
pub struct Verilator {
    top: String,
    instance: *mut c_void,
    find: unsafe extern "C" fn(*mut c_void, *const c_char, *const c_char, *mut u32) -> *mut u8,
    run: unsafe extern "C" fn(*mut c_void, bool, *mut u64, *mut Watch, usize) -> *const c_char,
    delete: unsafe extern "C" fn(*mut c_void),
    /// Where each pin is in the instance, and its size in bytes.
    places: RefCell<Vec<(*mut u8, usize)>>,
    watches: Vec<Watch>,
    settled: bool,
    _library: Library,
}

#[repr(C)]
struct Watch {
    signal: *const u8,
    before: u8,
}

impl Verilator {
    /// Builds a design, or takes it from the cache, and powers it up. Verilog that does not compile is a failed check.
    pub fn new(sources: &Sources) -> Result<Self> {
        Self::built(sources, Build::default())
    }

    /// Like [`new`](Self::new), with a choice of build.
    pub fn built(sources: &Sources, build: Build) -> Result<Self> {
        Self::load(&Verilated::new(sources, build)?)
    }

    pub(crate) fn load(Verilated { top, path }: &Verilated) -> Result<Self> {
        let cannot = || format!("cannot load {}: delete it, and it will be built again", path.display());
        // SAFETY: the library was built from shim.cpp, which gives these functions these types.
        // It stays loaded for as long as `Self` can call them.
        unsafe {
            let library = Library::new(path).with_context(cannot)?;
            Ok(Self {
                top: top.clone(),
                find: *library.get("icelet_find")?,
                run: *library.get("icelet_run")?,
                delete: *library.get("icelet_delete")?,
                instance: library.get::<unsafe extern "C" fn() -> *mut c_void>("icelet_new")?(),
                places: RefCell::default(),
                watches: Vec::new(),
                settled: false,
                _library: library,
            })
        }
    }

    /// The bytes of one word of a pin. Verilator keeps them least significant first, as the hosts that it runs on do.
    fn bytes(&mut self, pin: Pin, word: usize) -> &mut [u8] {
        let (start, size) = self.places.get_mut()[pin.index];
        // SAFETY: `find` gave this place and size in the live instance, which only `&mut self` can run or change.
        let bytes = unsafe { std::slice::from_raw_parts_mut(start, size) };
        &mut bytes[8 * word..size.min(8 * word + 8)]
    }
}

impl Simulator for Verilator {
    fn find(&self, name: &str) -> Option<Pin> {
        let path = format!("TOP.{}.{name}", self.top);
        let (start, width) = [("", name), path.rsplit_once('.')?].into_iter().find_map(|(scope, name)| {
            let (scope, name, mut width) = (CString::new(scope).ok()?, CString::new(name).ok()?, 0);
            // SAFETY: the instance is live, and the strings outlive the call.
            let start = unsafe { (self.find)(self.instance, scope.as_ptr(), name.as_ptr(), &mut width) };
            (!start.is_null()).then_some((start, width))
        })?;
        let size = if width <= 64 { width.div_ceil(8).next_power_of_two() } else { 4 * width.div_ceil(32) };
        let mut places = self.places.borrow_mut();
        places.push((start, size as usize));
        Some(Pin { index: places.len() - 1, width })
    }

    fn set_word(&mut self, pin: Pin, word: usize, bits: u64) {
        let bytes = self.bytes(pin, word);
        let new = &(bits & pin.mask(word)).to_le_bytes()[..bytes.len()];
        if bytes != new {
            bytes.copy_from_slice(new);
            self.settled = false;
        }
    }

    fn get_word(&mut self, pin: Pin, word: usize) -> u64 {
        if !self.settled {
            // The model keeps its error, so the next clock edge reports it.
            let _ = self.run(0, &[]);
        }
        self.bytes(pin, word).iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte))
    }

    fn run(&mut self, mut cycles: u64, watched: &[Pin]) -> Result<u64> {
        let places = self.places.get_mut();
        self.watches.clear();
        self.watches.extend(watched.iter().map(|pin| Watch { signal: places[pin.index].0, before: 0 }));
        let settled = std::mem::replace(&mut self.settled, true);
        // SAFETY: the instance is live, each watch points into it, and an error is a C string that it owns.
        unsafe {
            let error = (self.run)(self.instance, settled, &mut cycles, self.watches.as_mut_ptr(), watched.len());
            if !error.is_null() {
                fail!("Verilator stopped at {}", CStr::from_ptr(error).to_string_lossy());
            }
        }
        Ok(cycles)
    }
}

impl Drop for Verilator {
    fn drop(&mut self) {
        // SAFETY: the instance is live until now, and the library is unloaded only after this.
        unsafe { (self.delete)(self.instance) }
    }
}

/// The start of a command that reads a design in `folder`.
fn verilator(sources: &Sources, folder: &Path) -> Result<Command> {
    let mut command = Tool::VERILATOR.command()?;
    files::write(&folder.join("waivers.vlt"), WAIVERS)?;
    command.args(["--no-timing", CELL_MODELS_FLAG, "--top-module", &sources.top, "waivers.vlt"]);
    if let Some(models) = sources.cell_models()? {
        command.arg("-v").arg(models);
    }
    Ok(command)
}

/// The shared library of a design.
fn library(sources: &Sources, build: Build) -> Result<PathBuf> {
    let (verilator_flags, cxx_flags) = match build {
        Build::Quick => ("-O3", "-O1"),
        Build::Visible => ("--public-flat-rw", "-O1"),
        Build::Fastest => ("-O3", "-O3 -march=native"),
    };
    let toolchain = Toolchain::find()?;
    let models = sources.cell_models()?.map(fs::read_to_string).transpose()?.unwrap_or_default();
    // Unlike machines may share a cache.
    let processor = if build == Build::Fastest { toolchain.macros(cxx_flags)? } else { String::new() };
    let mut ingredients =
        vec![&toolchain.identity, SHIM, verilator_flags, cxx_flags, &processor, &models, &sources.top];
    ingredients.extend(sources.files.iter().flat_map(|(name, text)| [name.as_str(), text]));

    cached(&ingredients, cache::LIBRARY, |folder, library| {
        let mut command = verilator(sources, folder)?;
        command.args("--cc --prefix Vtop -Mdir cpp --x-assign fast -Wno-fatal -Wno-lint -Wno-style".split(' '));
        sources.compile(folder, command.arg(verilator_flags), "the Verilog does not compile in Verilator")?;
        let unit = folder.join("cpp/unit.cpp");
        files::write(&unit, translation_unit(&folder.join("cpp"))?)?;
        let mut command = toolchain.compiler(cxx_flags);
        tools::run(command.arg("-shared").arg(unit).arg(toolchain.runtime()?).arg("-o").arg(library)).map(drop)
    })
}

/// All of a model's C++ and the shim as one file, so that headers are parsed once.
fn translation_unit(folder: &Path) -> Result<String> {
    let header = fs::read_to_string(folder.join("Vtop.h"))?;
    let ports = header.lines().filter_map(port_declared).collect_vec();
    let clock = if ports.iter().any(|&(name, _)| name == "clk") { "#define CLOCK\n" } else { "" };
    let ports = ports.iter().map(|(name, width)| format!("X({name}, {width})")).join(" ");

    let paths: Vec<_> = fs::read_dir(folder)?.map_ok(|entry| entry.path()).try_collect()?;
    let (mut each_cycle, mut once) = (String::new(), String::new());
    for path in paths.iter().filter(|path| path.extension().is_some_and(|end| end == "cpp")).sorted() {
        let part = if path.to_string_lossy().ends_with("__Slow.cpp") { &mut once } else { &mut each_cycle };
        part.extend(String::from_utf8_lossy(&fs::read(path)?).lines().map(counting_turns));
    }
    // Optimising the code that fills the memories would take longer than all the rest.
    let unoptimised = "#pragma GCC optimize(\"O0\")\n#pragma clang optimize off\n";
    Ok(format!("static void icelet_turn();\n{each_cycle}#define PORTS(X) {ports}\n{clock}{SHIM}{unoptimised}{once}"))
}

/// A line of a model's C++, made to call the shim at each turn if it is a loop of the Verilog's. Verilator bounds only
/// its own loops, which settle the logic.
fn counting_turns(line: &str) -> String {
    let is_loop = line.trim_start_matches([' ', '}']).starts_with("while (") && !line.contains("Continue)");
    line.replacen("while (", "while (icelet_turn(), ", is_loop.into()) + "\n"
}

/// The name and width in a line such as `VL_IN16(&s_axis_tdata,15,0);`.
fn port_declared(line: &str) -> Option<(&str, u32)> {
    let (kind, rest) = line.trim().split_once("(&")?;
    let (name, high, low) = rest.split([',', ')']).next_tuple()?;
    kind.starts_with("VL_").then_some((name, high.parse::<i32>().ok()?.abs_diff(low.parse().ok()?) + 1))
}

/// The C++ compiler, and Verilator's headers.
struct Toolchain {
    compiler: cc::Tool,
    include: PathBuf,
    /// Changes when either does.
    identity: String,
}

impl Toolchain {
    fn find() -> Result<Self> {
        let root = tools::run(Tool::VERILATOR.command()?.args(["--getenv", "VERILATOR_ROOT"]))?;
        let include = Path::new(String::from_utf8_lossy(&root.stdout).trim()).join("include");
        let version = files::read(&include.join("verilated_config.h"), 1 << 20)?;

        let needs = "Verilator needs a C++ compiler: install one (on Debian, `apt-get install g++`), or set CXX";
        let (host, mut build) = (target_lexicon::HOST.to_string(), cc::Build::new());
        build.cpp(true).host(&host).target(&host).opt_level(1).debug(false);
        let compiler = build.cargo_metadata(false).cargo_warnings(false).try_get_compiler().context(needs)?;
        let about = tools::run(compiler.to_command().arg("--version")).context(needs)?;
        let identity = format!("{host} {CXX_FLAGS} {:?} {:?} {version:?}", compiler.args(), about.stdout);
        Ok(Self { compiler, include, identity })
    }

    fn compiler(&self, flags: &str) -> Command {
        let mut command = self.compiler.to_command();
        command.args(CXX_FLAGS.split(' ')).args(flags.split(' '));
        command.arg("-I").arg(&self.include).arg("-I").arg(self.include.join("vltstd"));
        command
    }

    /// The macros that the compiler defines under `flags`, which name the instruction sets that it will use.
    fn macros(&self, flags: &str) -> Result<String> {
        let defined = tools::run(self.compiler(flags).args("-dM -E -x c++ /dev/null".split(' ')))?;
        Ok(String::from_utf8_lossy(&defined.stdout).lines().sorted().join("\n"))
    }

    /// The object file of Verilator's run-time library.
    fn runtime(&self) -> Result<PathBuf> {
        let text = "#include \"verilated.cpp\"\n#include \"verilated_threads.cpp\"\n";
        cached(&[&self.identity, text], cache::OBJECT, |folder, object| {
            files::write(&folder.join("runtime.cpp"), text)?;
            tools::run(self.compiler("-O1").arg("-c").arg(folder.join("runtime.cpp")).arg("-o").arg(object)).map(drop)
        })
    }
}
