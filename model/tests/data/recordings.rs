//! CSV recordings, and results as CSV.

use icelet_model::data::{self, DataSet, DecimalMark, Names, Recording};
use icelet_model::score::Answers;
use ndarray::array;

use crate::{assert_refused, file};

const CLEAN: &str = "Segment,AccX,AccY,Label
1,0.5,-1,Rest
1,1.5,-2,Rest
1,2.5,-3,Rest
1,3.5,-4,Café
1,4.5,-5,Café
2,5.5,-6,Café
2,6.5,-7,Café
";

fn asking(recording: Recording) -> Names {
    let recording = Recording { window: recording.window.or(Some(2)), ..recording };
    Names { channels: vec!["AccX".into(), "AccY".into()], labels: Vec::new(), recording }
}

fn read_with(text: impl AsRef<[u8]>, recording: Recording) -> anyhow::Result<DataSet> {
    let (_folder, path) = file("herd.csv", text);
    data::read_all(&[path], &asking(recording), &Names::default())
}

fn read(text: impl AsRef<[u8]>) -> anyhow::Result<DataSet> {
    read_with(text, Recording::default())
}

fn lines(set: &DataSet) -> Vec<u32> {
    set.origins.starts.iter().map(|&(_, line)| line).collect()
}

#[test]
fn windows_stay_in_their_segment_and_are_labelled_with_shares() {
    let set = read(CLEAN).unwrap();
    assert_eq!(
        set.x,
        array![[[0.5, -1.0], [1.5, -2.0]], [[2.5, -3.0], [3.5, -4.0]], [[5.5, -6.0], [6.5, -7.0]]].into_dyn()
    );
    assert_eq!(set.labels, Some(array![[0.0, 1.0], [0.5, 0.5], [1.0, 0.0]].into_dyn()));
    assert_eq!(set.names.labels, ["Café", "Rest"]);
    assert_eq!(lines(&read_with(CLEAN, Recording { hop: Some(1), ..Recording::default() }).unwrap()), [2, 3, 4, 5, 7]);
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let semicolons = CLEAN.replace(',', ";");
    let texts = [
        semicolons.replace('.', ","),
        format!("sep=;\n{semicolons}"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', ", "),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",\n\n  \n,,,\n"),
        CLEAN.replace("AccX", "acc_x").replace("Label", "LABEL "),
        CLEAN.replace('-', "−").replace("1,1.5", "1.0,15e-1"),
        CLEAN.replacen("Rest", "rest.", 1).replacen('é', "e\u{301}", 1),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{CLEAN}"),
        format!("Herd 7; AccX, in g\n\nExported,today\n{CLEAN}"),
    ];
    let wide: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = read(CLEAN).unwrap();
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        let set = read(&bytes).unwrap();
        let same = (&set.x, &set.labels, &set.names.labels) == (&clean.x, &clean.labels, &clean.names.labels);
        assert!(same, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    for (text, words) in [
        (CLEAN.replace("2.5", ""), "line 4, column `AccX`: the value is missing"),
        (CLEAN.replace("2.5", "NaN").replace('\n', "\r\n\r\n"), "line 7, column `AccX`: the value is missing"),
        (CLEAN.replace("-7", "inf").trim_end().replace('\n', "\r"), "line 8, column `AccY`: `inf` is not a finite"),
        (CLEAN.replace("2.5", "2,5"), "line 4 has 5 fields"),
        (CLEAN.replace("-7,Café\n", "-"), "line 8 has 3 fields"),
        (CLEAN.replacen("Café", "\"Café", 1), "line 5: a quote"),
        (CLEAN.replace("Label\n", "Label\n,g,g,\n"), "units"),
        (CLEAN.replace("AccY", "Y"), "no column `AccY` (--channels); its columns are `Segment`, `AccX`, `Y`, `Label`"),
        (CLEAN.replace("Segment", "AccX"), "2 columns headed `AccX`"),
        (CLEAN.replace(',', ";").replace("2.5", "2,5"), "line 2 has `0.5`, but line 4 has `2,5`"),
        ("1,2\n3,4\n".into(), "no header"),
        ("AccX,AccY\n".into(), "no complete sample"),
        ("AccX,AccY\n1,2\n".into(), "longest unbroken stretch has 1"),
        (format!("AccX,AccY\n1,{}", "2".repeat(5 << 20)), "longer than 4 MiB"),
    ] {
        assert_refused(read(text), &["herd.csv", words]);
    }
    assert_refused(read(b"AccX,AccY,Label\n1,2,Caf\xe9\n"), &["line 2", "UTF-8"]);
}

#[test]
fn a_mark_that_could_separate_thousands_is_not_guessed() {
    let text = "AccX;AccY\n1,234;5\n12,000;6\n";
    assert_refused(read(text), &["line 2", "`1,234`", "--decimal"]);
    assert_refused(read(text.replace(',', ".")), &["line 2", "`1.234`", "--decimal"]);
    for (mark, first) in [(DecimalMark::Comma, 1.234), (DecimalMark::Point, 1234.0)] {
        assert_eq!(
            read_with(text, Recording { decimal: Some(mark), ..Recording::default() }).unwrap().x[[0, 0, 0]],
            first
        );
    }
}

#[test]
fn no_window_spans_a_sample_that_is_left_out() {
    let (dropped, skipped) = (vec!["other".into()], Recording { skip_missing: true, ..Recording::default() });
    for (row, recording) in [
        ("1.5,-2,Other", Recording { drop: dropped, ..Recording::default() }),
        ("1.5,-2,", Recording::default()),
        ("n/a,-2,Rest", skipped),
    ] {
        let set = read_with(CLEAN.replace("1.5,-2,Rest", row), recording).unwrap();
        assert_eq!(lines(&set), [4, 7]);
        assert!(set.remarks[0].contains("left out 1 sample"));
    }
    assert_refused(read_with(CLEAN, Recording { drop: vec!["Rset".into()], ..Recording::default() }), &["`Rset`"]);
}

#[test]
fn a_model_reads_new_recordings_by_what_it_remembers() {
    let merge = [("rest".into(), "Still".into())].into();
    let names = read_with(CLEAN, Recording { merge, ..Recording::default() }).unwrap().names;
    let names: Names = serde_json::from_str(&serde_json::to_string(&names).unwrap()).unwrap();
    let again = |text| data::read(&file("new.csv", text).1, &names);

    let set = again("Label,AccY,AccX\nRest,1,2\nRest,3,4\n").unwrap();
    assert_eq!((set.x, set.labels), (array![[[2.0, 1.0], [4.0, 3.0]]].into_dyn(), Some(array![[0.0, 1.0]].into_dyn())));
    assert_eq!(again("AccX,AccY\n1,2\n3,4\n").unwrap().labels, None);
    assert_refused(again("AccX,AccY,Label\n1,2,Rest\n3,4,Run\n"), &["`Run`", "line 3", "--merge"]);
}

#[test]
fn each_file_of_a_folder_is_a_group() {
    let (folder, _) = file("b.CSV", CLEAN);
    std::fs::write(folder.path().join("a.csv"), CLEAN.replace("\n2,", "\n1,")).unwrap();
    std::fs::write(folder.path().join("notes.txt"), "not data").unwrap();
    let set = data::read(folder.path(), &asking(Recording::default())).unwrap();
    assert_eq!((lines(&set), set.groups), (vec![2, 4, 6, 2, 4, 7], Some(vec![0, 0, 0, 1, 1, 1])));
}

#[test]
fn targets_are_labels_at_every_step() {
    let set = read_with(CLEAN, Recording { target_columns: vec!["Segment".into()], ..Recording::default() }).unwrap();
    assert_eq!(set.labels, Some(array![[[1.0], [1.0]], [[1.0], [1.0]], [[2.0], [2.0]]].into_dyn()));
}

#[test]
fn results_keep_names_as_text() {
    let mut set = read("AccX,AccY,Label\n1,2,=1+1\n3,4,\"a,b\"\n").unwrap();
    set.origins.files = vec!["@herd.csv".into()];
    let answers =
        Answers { values: array![[[0.75, -0.25]]], are_classes: true, are_graded: true, channels_first: false };
    let (_folder, path) = file("out.csv", "");
    data::write_csv(&path, &answers, &set).unwrap();
    let wanted = "input,file,line,class,'=1+1,\"a,b\"\n0,'@herd.csv,2,'=1+1,0.75,-0.25\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), wanted);
}
