//! What `generate` does to a folder that is already there.

use crate::user::{SMALL, User, assert_says};

const GENERATE: &str = "generate model.icelet -o design";
const CORE: &str = "design/rtl/icelet_core.v";

fn generated() -> User {
    let user = User::with_model(SMALL);
    user.icelet(0, GENERATE);
    user
}

#[test]
fn check_fails_once_the_model_the_options_or_a_file_differ() {
    let user = generated();
    user.shell(0, "cp -r design before");
    user.icelet(0, &format!("{GENERATE} --check"));
    assert_says(&user.icelet(1, &format!("{GENERATE} --check --board upduino")), "board/pins.pcf");
    user.icelet(0, &format!("new {SMALL} --seed 2 -o other.icelet"));
    assert_says(&user.icelet(1, "generate other.icelet -o design --check"), "test/expected.hex");
    user.icelet(1, "generate model.icelet -o absent --check");
    user.shell(0, "diff -r design before && test ! -e absent && rm design/Makefile");
    assert_says(&user.icelet(1, &format!("{GENERATE} --check")), "Makefile");
}

#[test]
fn an_edited_file_is_replaced_only_by_force() {
    let user = generated();
    user.edit(CORE, |text| format!("// mine\n{text}"));
    user.shell(0, "cp -r design before");
    for command in ["generate", "build"] {
        let said = user.icelet(2, &format!("{command} model.icelet -o design --link uart --name other"));
        assert_says(&said, "rtl/icelet_core.v");
        user.shell(0, "diff -r design before");
    }
    user.icelet(0, &format!("{GENERATE} --force"));
    assert!(!user.read(CORE).contains("// mine"));
}

#[test]
fn a_file_that_was_never_ours_is_not_overwritten() {
    let user = User::with_model(SMALL);
    for name in ["Makefile", "build/yosys.log"] {
        user.write(&format!("design/{name}"), "mine");
        assert_says(&user.icelet(2, GENERATE), name);
        assert_eq!(user.read(&format!("design/{name}")), "mine");
        assert!(!user.has("design/rtl"));
    }
}

#[test]
fn our_stale_files_go_and_the_users_stay() {
    let user = generated();
    let mine = ["design/notes.txt", "design/rtl/filter.v", "design/build/notes.txt"];
    mine.iter().chain(&["design/build/icelet.bin"]).for_each(|name| user.write(name, "text"));
    user.icelet(0, GENERATE);
    assert!(user.has("design/build/icelet.bin"), "nothing changed, so the bitstream is current");

    user.icelet(0, &format!("{GENERATE} --name cow --link uart"));
    assert!(mine.iter().all(|name| user.has(name)));
    assert!(user.has("design/rtl/cow_core.v"));
    assert!(
        [CORE, "design/build/icelet.bin", "design/icelet.core", "design/driver"].iter().all(|name| !user.has(name))
    );
}

#[test]
fn windows_line_ends_are_no_edit() {
    let user = generated();
    for name in [CORE, "design/icelet-manifest.json"] {
        user.edit(name, |text| text.replace('\n', "\r\n"));
    }
    user.icelet(0, &format!("{GENERATE} --check"));
    user.icelet(0, &format!("{GENERATE} --device ul640"));
}

#[test]
fn a_manifest_cannot_claim_files_outside_its_folder() {
    let user = generated();
    user.edit("design/icelet-manifest.json", |text| text.replace("build/yosys.log", "build/../../model.icelet"));
    user.icelet(0, &format!("{GENERATE} --name cow --force"));
    assert!(user.has("model.icelet"));
}

#[test]
fn a_missing_tool_is_named_and_nothing_is_touched() {
    let user = generated();
    user.shell(0, "cp -r design before");
    let said = user.shell(2, "PATH= \"$ICELET\" build model.icelet -o design --name cow");
    assert_says(&said, "needs yosys");
    user.shell(0, "diff -r design before");
}

#[test]
fn a_folder_keeps_its_options_until_others_are_given() {
    let user = generated();
    let usual = user.read("design/board/pins.pcf");
    user.icelet(0, &format!("{GENERATE} --board upduino"));
    user.shell(0, "cp -r design before");
    assert_says(&user.icelet(0, GENERATE), "keeping the options that the folder was made with: --board=upduino");
    user.shell(0, "diff -r design before");
    assert_says(&user.icelet(0, &format!("{GENERATE} --board icebreaker")), "replacing");
    assert_eq!(user.read("design/board/pins.pcf"), usual);
}

#[test]
fn a_folder_of_another_model_is_named_as_that() {
    let user = generated();
    user.write_noise("x.npy", &[2, 6, 3]);
    user.icelet(0, &format!("new {SMALL} --seed 2 -o other.icelet"));
    user.fails(1, "verify other.icelet x.npy --rtl design", &["made from another model"]);
}
