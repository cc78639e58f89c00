//! The hardware options that a folder was made with, as words of the command line.

use clap::{Args, FromArgMatches};
use icelet_hdl::board::ClockChoice;
use icelet_hdl::cores::CoreOptions;

use crate::options::hardware::Hardware;
use crate::options::tsetlin::Cores;

/// The options that were not left at their defaults.
pub fn words(hardware: &Hardware) -> Vec<String> {
    fn word(option: &str, value: Option<impl ToString>) -> Option<String> {
        Some(format!("--{option}={}", value?.to_string()))
    }
    let Hardware { device, board, link, baud, clock, lanes, rate, name, tsetlin } = hardware;
    let Cores { core, early_exit, batteryless, rules } = tsetlin;
    let words = [
        word("device", *device),
        word("board", board.as_ref()),
        word("link", link.map(<&str>::from)),
        word("baud", *baud),
        word("clock", Some(clock).filter(|&&clock| clock != ClockChoice::default())),
        word("lanes", *lanes),
        word("rate", *rate),
        word("name", Some(name).filter(|&name| *name != CoreOptions::default().name)),
        word("core", *core),
        early_exit.then(|| "--early-exit".into()),
        batteryless.then(|| "--batteryless".into()),
        word("rules", rules.map(|rules| format!("{},{},{}", rules.threshold, rules.specificity, rules.seed))),
    ];
    words.into_iter().flatten().collect()
}

/// The options that `words` give, if they are all understood.
pub fn parse(words: &[String]) -> Option<Hardware> {
    let command = Hardware::augment_args(clap::Command::new("icelet").no_binary_name(true));
    Hardware::from_arg_matches(&command.try_get_matches_from(words).ok()?).ok()
}

#[test]
fn every_option_survives_the_round_trip() {
    let typed = "--device=ul640 --board=mine.toml --link=uart --baud=9600 --clock=pll:24 --lanes=2 --rate=2.5 \
        --name=cow --core=learning --early-exit --batteryless --rules=10,3.5,7";
    let typed: Vec<_> = typed.split(' ').map(String::from).collect();
    assert_eq!(words(&parse(&typed).unwrap()), typed);
    assert!(words(&parse(&[]).unwrap()).is_empty());
}
