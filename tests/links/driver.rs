//! The C driver, compiled, against the simulated top.

use std::process::Command;

use icelet_base::files::Scratch;
use icelet_base::tools;
use icelet_hdl::board::{BoardDesign, BoardOptions};
use icelet_hdl::cores::{self, Core, CoreOptions};
use icelet_model::{Integer, Model};
use icelet_sim::board::{Bench, Wire};
use icelet_sim::{Sim, Simulator, Sources, Verilator};
use itertools::Itertools;
use ndarray::ArrayD;

use crate::firmware::Firmware;

const LABEL: &str = "gr\u{e4}zing \"*/ ??/ \\ %s {{ x }}";
const ABSENT: &str = "1";
const OTHER_MODEL: &str = "2";
const HUNG: &str = "4";
const OVERFLOW: &str = "5";

/// A model, its design, and firmware that uses its driver.
struct Product {
    model: Model,
    core: Core,
    design: BoardDesign,
    input: ArrayD<f32>,
    firmware: Firmware,
}

impl Product {
    fn new(shape: &str, input: ArrayD<f32>) -> Self {
        let folder = Scratch::new().unwrap();
        let path = |name: &str| folder.path().join(name);
        tools::run(Command::new(env!("CARGO_BIN_EXE_icelet")).args(shape.split(' ')).arg("-o").arg(path("model")))
            .unwrap();
        let mut model = Model::load(&path("model")).unwrap();
        model.names.labels = vec![LABEL.into()];
        let options = CoreOptions { name: "collar".into(), ..CoreOptions::default() };
        let core = match &model.integer {
            Integer::Recurrent(program) => cores::recurrent::build(program, &options),
            Integer::Tsetlin(machine) => cores::tsetlin::build(machine, &options, &Default::default()),
            Integer::Tcn(_) => unreachable!("the link is the same for it"),
        }
        .unwrap();
        let design = BoardDesign::new(&core, model.golden(), model.fingerprint(), &BoardOptions::default()).unwrap();

        let driver = icelet::driver::files("collar", &design.plan, &core, &model).unwrap();
        Self { model, core, design, input, firmware: Firmware::compile(include_str!("firmware.c"), driver) }
    }

    fn recurrent() -> Self {
        let reals = vec![0.3, -0.71, 1e9, -1e9, 0.0, 0.999, -0.000_3, 5.0];
        Self::new(
            "new gru --layers 1 --width 5 --inputs 2 --outputs 3 --steps 4",
            ArrayD::from_shape_vec(vec![1, 4, 2], reals).unwrap(),
        )
    }

    /// The firmware's report for each call. `cable` may change each numbered transfer on its way to or from the chip.
    fn run(&self, simulator: &mut dyn Simulator, cable: impl Fn(usize, bool, &mut [u8])) -> Vec<String> {
        let (mut bench, mut numbers) = (Bench::new(simulator, &self.design.plan, None).unwrap(), 0..100_000);
        let (status, report) = self.firmware.run(&self.input, |mut sent| {
            let number = numbers.next()?;
            cable(number, true, &mut sent);
            let mut received = bench.exchange(&sent, sent.len()).unwrap();
            cable(number, false, &mut received);
            Some(received)
        });
        assert_eq!(status, Some(0), "the firmware never finished");
        assert_eq!(report.lines().next(), Some(LABEL));
        report.lines().skip(1).map(String::from).collect()
    }

    /// Holds a report to the golden model's beats and real values.
    #[track_caller]
    fn assert_right(&self, line: &str) {
        let golden = self.model.golden();
        let beats = golden.infer(&self.model.encode(self.input.view()).unwrap()[0]);
        let pairs = line.strip_prefix("0 ").unwrap_or_else(|| panic!("the result is {line}")).split(' ').tuples();
        let got = pairs.map(|(beat, real)| (beat.parse::<i64>().unwrap(), real.parse::<f32>().unwrap())).collect_vec();
        assert_eq!(got, beats.iter().copied().zip(golden.output().decode(&beats)).collect_vec());
    }

    fn check(&self, simulator: &mut dyn Simulator) {
        let [whole, cramped, again, stepped] = &self.run(simulator, |_, _, _| ())[..] else { panic!("a call failed") };
        [whole, again, stepped].into_iter().for_each(|line| self.assert_right(line));
        assert_eq!(cramped, OVERFLOW);
    }
}

#[test]
fn drives_the_verilated_top() {
    let product = Product::recurrent();
    product.check(&mut Verilator::new(&Sources::of(&product.design.top)).unwrap());
}

#[test]
fn packs_features_for_a_tsetlin_machine() {
    let features = ArrayD::from_shape_fn(vec![1, 21], |at| f32::from(at[1] % 3 != 0));
    let product = Product::new("new tsetlin --inputs 21 --outputs 3 --clauses 20", features);
    product.check(&mut Sim::new(&product.design.top));
}

#[test]
fn booleanises_as_the_model_does() {
    let values = ArrayD::from_shape_fn(vec![1, 21], |at| [-1.0, -0.3, 0.1, 0.100_001, 1e-7, 2.0, 3.0][at[1] % 7]);
    let product = Product::new("new tsetlin --inputs 21 --outputs 3 --booleanise fixed:-0.3,1e-7,0.1,2", values);
    product.check(&mut Sim::new(&product.design.top));
}

#[test]
fn recovers_from_a_changed_bit_and_names_what_it_cannot_mend() {
    let product = Product::recurrent();
    let fresh = Sim::new(&product.design.top);
    for at in 0..32 {
        let flip = |number, to_chip, bytes: &mut [u8]| {
            bytes[at / 2 % 3] ^= u8::from(number == at && to_chip == (at % 2 == 0)) << (at % 7)
        };
        product.assert_right(&product.run(&mut fresh.clone(), flip)[0]);
    }

    assert_eq!(product.run(&mut fresh.clone(), |_, _, bytes| bytes.fill(0xff)), [ABSENT]);
    let other = BoardDesign::new(&product.core, product.model.golden(), [9; 32], &BoardOptions::default()).unwrap();
    assert_eq!(product.run(&mut Sim::new(&other.top), |_, _, _| ()), [OTHER_MODEL]);
}

#[test]
fn gives_up_on_a_core_that_never_answers() {
    let features = ArrayD::zeros(vec![1, 21]);
    let mut product = Product::new("new tsetlin --inputs 21 --outputs 3 --clauses 4", features);
    let stuck = product.design.top.signals().find(|(_, node)| node.name.as_deref() == Some("m_axis_tvalid")).unwrap().0;
    product.design.top.nodes[stuck.index()].op = icelet_hdl::ir::Op::Const(0u8.into());
    assert_eq!(product.run(&mut Sim::new(&product.design.top), |_, _, _| ()), [HUNG]);
}
