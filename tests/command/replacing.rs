//! What `generate` does to a folder that is already there.

use crate::desk::{Desk, SMALL, assert_says};

const GENERATE: &str = "generate model.icelet -o design";
const CORE: &str = "design/rtl/icelet_core.v";

fn generated() -> Desk {
    let desk = Desk::new(SMALL);
    desk.icelet(0, GENERATE);
    desk
}

#[test]
fn check_fails_once_the_model_the_options_or_a_file_differ() {
    let desk = generated();
    desk.shell(0, "cp -r design before");
    desk.icelet(0, &format!("{GENERATE} --check"));
    assert_says(&desk.icelet(1, &format!("{GENERATE} --check --board upduino")), "board/pins.pcf");
    desk.icelet(0, &format!("new {SMALL} --seed 2 -o other.icelet"));
    assert_says(&desk.icelet(1, "generate other.icelet -o design --check"), "test/expected.hex");
    desk.icelet(1, "generate model.icelet -o absent --check");
    desk.shell(0, "diff -r design before && test ! -e absent && rm design/Makefile");
    assert_says(&desk.icelet(1, &format!("{GENERATE} --check")), "Makefile");
}

#[test]
fn an_edited_file_is_replaced_only_by_force() {
    let desk = generated();
    desk.edit(CORE, |text| format!("// mine\n{text}"));
    desk.shell(0, "cp -r design before");
    for command in ["generate", "build"] {
        let said = desk.icelet(2, &format!("{command} model.icelet -o design --link uart --name other"));
        assert_says(&said, "rtl/icelet_core.v");
        desk.shell(0, "diff -r design before");
    }
    desk.icelet(0, &format!("{GENERATE} --force"));
    assert!(!desk.read(CORE).contains("// mine"));
}

#[test]
fn a_file_that_was_never_ours_is_not_overwritten() {
    let desk = Desk::new(SMALL);
    for name in ["Makefile", "build/yosys.log"] {
        desk.write(&format!("design/{name}"), "mine");
        assert_says(&desk.icelet(2, GENERATE), name);
        assert_eq!(desk.read(&format!("design/{name}")), "mine");
        assert!(!desk.has("design/rtl"));
    }
}

#[test]
fn our_stale_files_go_and_the_users_stay() {
    let desk = generated();
    let mine = ["design/notes.txt", "design/rtl/filter.v", "design/build/notes.txt"];
    mine.iter().chain(&["design/build/icelet.bin"]).for_each(|name| desk.write(name, "text"));
    desk.icelet(0, GENERATE);
    assert!(desk.has("design/build/icelet.bin"), "nothing changed, so the bitstream is current");

    desk.icelet(0, &format!("{GENERATE} --name cow --link uart"));
    assert!(mine.iter().all(|name| desk.has(name)));
    assert!(desk.has("design/rtl/cow_core.v"));
    assert!(
        [CORE, "design/build/icelet.bin", "design/icelet.core", "design/driver"].iter().all(|name| !desk.has(name))
    );
}

#[test]
fn windows_line_ends_are_no_edit() {
    let desk = generated();
    for name in [CORE, "design/icelet-manifest.json"] {
        desk.edit(name, |text| text.replace('\n', "\r\n"));
    }
    desk.icelet(0, &format!("{GENERATE} --check"));
    desk.icelet(0, &format!("{GENERATE} --device ul640"));
}

#[test]
fn a_manifest_cannot_claim_files_outside_its_folder() {
    let desk = generated();
    desk.edit("design/icelet-manifest.json", |text| text.replace("build/yosys.log", "build/../../model.icelet"));
    desk.icelet(0, &format!("{GENERATE} --name cow --force"));
    assert!(desk.has("model.icelet"));
}

#[test]
fn a_missing_tool_is_named_and_nothing_is_touched() {
    let desk = generated();
    desk.shell(0, "cp -r design before");
    let said = desk.shell(2, "PATH= \"$ICELET\" build model.icelet -o design --name cow");
    assert_says(&said, "needs yosys");
    desk.shell(0, "diff -r design before");
}
