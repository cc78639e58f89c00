//! What the templates of the folder, the driver and the report have in common.

use icelet_model::tsetlin::Booleaniser;
use icelet_model::{Integer, Model};
use itertools::Itertools;
use minijinja::{Environment, UndefinedBehavior, Value, context};

/// An environment in which a line of tags leaves nothing, and printing an unknown name is an error.
pub fn environment<'a>() -> Environment<'a> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_keep_trailing_newline(true);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment
}

/// How generated files name their model.
pub fn short_fingerprint(model: &Model) -> String {
    model.fingerprint()[..8].iter().map(|byte| format!("{byte:02x}")).join("")
}

/// The levels that the host compares values with: a row for each value.
pub fn host_levels(model: &Model) -> Option<Vec<String>> {
    let Integer::Tsetlin(machine) = &model.integer else { return None };
    let Booleaniser::Levels { levels } = machine.booleaniser() else { return None };
    Some(levels.rows().into_iter().map(|row| row.iter().map(|level| format!("{level:?}")).join(", ")).collect())
}

/// Where the files come from, and what the model leaves to the host.
pub fn model_facts(model: &Model) -> Value {
    let machine = if let Integer::Tsetlin(machine) = &model.integer { Some(machine) } else { None };
    let takes_features = machine.filter(|machine| !matches!(machine.booleaniser(), Booleaniser::OnChip { .. }));
    let layout = model.network.as_ref().map(|network| &network.layout);
    context! {
        version => env!("CARGO_PKG_VERSION"),
        fingerprint => short_fingerprint(model),
        votes => machine.is_some(),
        features => takes_features.map(|machine| machine.features()),
        booleanisation => takes_features.map(|machine| machine.booleaniser().to_string()),
        values => host_levels(model).map(|rows| rows.len()),
        softmax => layout.is_some_and(|layout| layout.softmax),
        sigmoid => layout.is_some_and(|layout| layout.sigmoid),
    }
}
