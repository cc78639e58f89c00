//! What the help and the docs tell a user to type.

use clap::CommandFactory;
use icelet::commands::Cli;

use crate::user::{User, repository};

/// The icelet command lines in some shell text, each as its words.
fn commands(script: &str) -> Vec<Vec<String>> {
    let script = script.replace("\\\n", "");
    let lines = script
        .lines()
        .flat_map(|line| line.split(" #").next())
        .flat_map(|line| line.split([';', '&', '|', '>', '(', ')']));
    let words = |line: &str| line.split_whitespace().map(|word| word.trim_matches(['\'', '"']).to_owned()).collect();
    lines.filter(|line| line.trim().starts_with("icelet ")).map(words).collect()
}

/// The `sh` blocks of a Markdown page.
fn scripts(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").filter_map(|block| block.strip_prefix("sh\n"))
}

#[track_caller]
fn parse(words: &[String]) {
    Cli::command().try_get_matches_from(words).unwrap_or_else(|error| panic!("{}: {error}", words.join(" ")));
}

#[test]
fn every_subcommand_has_an_example_that_parses() {
    Cli::command().debug_assert();
    for subcommand in Cli::command().get_subcommands() {
        let examples = commands(&subcommand.get_after_help().map(ToString::to_string).unwrap_or_default());
        assert!(!examples.is_empty(), "`{}` has no example", subcommand.get_name());
        examples.iter().for_each(|words| parse(words));
    }
}

#[test]
fn every_command_in_the_docs_parses() {
    let docs = repository().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| icelet_base::files::extension(path) == "md").chain([repository().join("README.md")]);
    let pages: Vec<_> = pages.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let lines: Vec<_> = pages.iter().flat_map(|page| scripts(page)).flat_map(commands).collect();
    assert!(lines.len() > 20, "{lines:?}");
    lines.iter().for_each(|words| parse(words));
}

#[test]
fn the_ci_recipe_passes_until_the_model_changes() {
    let user = User::new();
    let new = |seed| user.json(&format!("new gru --layers 2 --width 3 --steps 6 --seed {seed} -o model.icelet"));
    new(1);
    user.write_noise("test.npy", &[3, 6, 3]);
    user.json("generate model.icelet -o design");
    let page = std::fs::read_to_string(repository().join("docs/ci.md")).unwrap();
    let recipe: Vec<_> = scripts(&page).flat_map(commands).map(|words| words[1..].join(" ")).collect();
    recipe.iter().for_each(|line| _ = user.json(line));
    assert!(user.read("results.xml").contains("failures=\"0\""));
    new(2);
    recipe.iter().for_each(|line| _ = user.fails(1, line, &[]));
}

#[test]
fn bash_completes_subcommands_options_and_values() {
    let user = User::new();
    user.write("icelet.bash", user.json("completions bash")["script"].as_str().unwrap());
    for (typed, offered) in [("ver", "verify"), ("verify --lev", "--level"), ("verify --level bit", "bitstream")] {
        let press_tab = format!(
            "source icelet.bash; COMP_WORDS=(icelet {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _icelet icelet ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; printf %s \"${{COMPREPLY[*]}}\""
        );
        user.write("tab.bash", press_tab);
        assert_eq!(user.shell(0, "bash tab.bash"), offered);
    }
}
