//! Models the clock source that a bitstream sets up.
//!
//! A simulation by cycles has no frequency, so the frequency is worked out from the dividers and compared with the
//! plan's. The port `clk` then passes to the source's outputs for as long as the source's own pins let it run.

use anyhow::{Context, Result};
use icelet_base::{CheckFailed, fail};
use icelet_hdl::board::pads::PLL_LOCKED;
use icelet_hdl::board::{Hertz, PadKind, Plan, Source};

use super::database::Place;
use super::{Chip, Part};

pub fn model(chip: &Chip, plan: &Plan) -> Result<Part> {
    let mut part = Part { ports: vec!["input clk".into()], ..Part::default() };
    let hz = match plan.clock.source {
        Source::Pin => {
            let (pad, hz) = board_clock(chip, plan)?;
            part.statements.extend(chip.fabric.pad(pad).map(|net| format!("assign {net} = clk;")));
            hz
        }
        Source::Pll(_) => pll(chip, plan, &mut part)?,
        Source::Hfosc { .. } => oscillator(chip, "HFOSC", "CLKHF", 48e6, &mut part)?,
        Source::Lfosc => oscillator(chip, "LFOSC", "CLKLF", 10e3, &mut part)?,
    };
    if (hz / plan.clock.hz - 1.0).abs() > 1e-6 {
        fail!("the bitstream makes a clock of {}, not {}", Hertz(hz), Hertz(plan.clock.hz));
    }
    Ok(part)
}

fn board_clock<'a>(chip: &'a Chip, plan: &Plan) -> Result<(&'a Place, f64)> {
    let pad = plan.pads.iter().find(|pad| pad.kind == PadKind::Clock);
    let (pad, clock) = pad.zip(plan.board.clock.as_ref()).context("the plan lacks its clock pin")?;
    Ok((chip.database.pad(&plan.board.package.to_string(), pad.pin.as_str())?, clock.mhz * 1e6))
}

fn oscillator(chip: &Chip, kind: &str, pin: &str, undivided_hz: f64, part: &mut Part) -> Result<f64> {
    let block = chip.database.hard_blocks(kind).next().with_context(|| format!("IceStorm knows no {kind}"))?;
    let place = |suffix: &str| block.place(&format!("{pin}{suffix}"));
    let net = |suffix: &str| place(suffix).and_then(|place| chip.fabric.net(place));
    let (Some(powered), Some(enabled)) = (net("PU"), net("EN")) else { fail!("the bitstream leaves the {kind} off") };
    let outputs = [net("").filter(|_| chip.oscillators.contains(&kind)), net("_FABRIC")].into_iter().flatten();
    part.statements.extend(outputs.map(|output| format!("assign {output} = clk & {powered} & {enabled};")));
    let divider = |suffix| i32::from(place(suffix).and_then(|bit| chip.configuration.bit(bit)) == Some(true));
    Ok(undivided_hz / 2f64.powi(divider("_DIV_0") + 2 * divider("_DIV_1")))
}

fn pll(chip: &Chip, plan: &Plan, part: &mut Part) -> Result<f64> {
    let setting = |name: &str| {
        let missing = || CheckFailed("the bitstream does not set up the PLL with one output".into());
        chip.fabric.pll.get(name).map(String::as_str).ok_or_else(missing)
    };
    let divider = |name| -> Result<f64> {
        Ok(u32::from_str_radix(setting(name)?.split_once("'b").unwrap_or_default().1, 2)?.into())
    };
    let (pad, reference_hz) = board_clock(chip, plan)?;
    let fed_by_board = match setting("cell")? {
        "SB_PLL40_PAD" => {
            let own = chip.database.hard_blocks("PLL").find_map(|pll| pll.place("PLLOUT_A"));
            own.is_some_and(|own| *pad == Place::pad(own.tile, &own.name))
        }
        _ => chip.fabric.net(pad) == Some(setting("REFERENCECLK")?),
    };
    if !fed_by_board || setting("FEEDBACK_PATH")? != "\"SIMPLE\"" || setting("PLLOUT_SELECT")? != "\"GENCLK\"" {
        fail!("the bitstream's PLL does not multiply the board's clock with simple feedback");
    }

    let running = format!("{} & !{}", setting("RESETB")?, setting("BYPASS")?);
    let outputs = ["PLLOUTCORE", "PLLOUTGLOBAL"].into_iter().filter_map(|port| setting(port).ok());
    part.statements.extend(outputs.map(|output| format!("assign {output} = clk & {running};")));
    part.statements.push(format!("assign {} = {PLL_LOCKED} & {running};", setting("LOCK")?));
    part.ports.push(format!("input {PLL_LOCKED}"));
    Ok(reference_hz * (divider("DIVF")? + 1.0) / (divider("DIVR")? + 1.0) / divider("DIVQ")?.exp2())
}
