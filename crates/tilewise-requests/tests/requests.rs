//! The defaults, checks and notes that every front end relies on.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tilewise::ErrorKind;
use tilewise_requests::{
    BestSwaps, Context, Count, Generate, ListMoves, Named, Notes, Optimize, PlanOptions, Playtest,
    PresetKind, Prove, Solve, WordIndex, choices,
};

fn request<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

/// The report of a `solve` request, and its notes.
fn solve(json: Value) -> tilewise::Result<(Value, Vec<String>)> {
    let notes = Notes::default();
    let answer = request::<Solve>(json).run(&Context::new(&notes))?;
    Ok((json!(answer.report()), notes.take()))
}

#[test]
fn a_key_that_is_left_out_has_its_default() {
    fn check<T: Default + Serialize + DeserializeOwned>() {
        let defaults = json!(T::default());
        assert_eq!(json!(request::<T>(json!({}))), defaults);
        assert_eq!(json!(request::<T>(defaults.clone())), defaults);
    }
    check::<Solve>();
    check::<Count>();
    check::<BestSwaps>();
    check::<ListMoves>();
    check::<Generate>();
    check::<Optimize>();
    check::<Prove>();
    check::<Playtest>();
}

#[test]
fn every_choice_is_taken_by_its_option() {
    let choices = choices::all().clone();
    let options = [
        ("moves", choices.moves),
        ("wrap", choices.wrap),
        ("rules", choices.rules),
        ("sort", choices.sort),
    ];
    for (option, names) in options {
        assert!(names.len() > 2, "{option}");
        for name in names {
            let json =
                json!({ "grid": "abcd/efgh/ijkl/mnop", "dictionary": ["abc"], option: name });
            assert_eq!(json!(request::<Solve>(json.clone()))[option], name);
            solve(json).unwrap();
        }
    }
}

#[test]
fn a_grid_comes_as_text_rows_or_tiles() {
    let grids = [
        json!("[th]e/.n"),
        json!({ "text": "[th]e/.n" }),
        json!(["[th]e", ". n"]),
        json!([["th", "e"], ["", "n"]]),
        json!(["[th]e", [".", "n"]]),
    ];
    for grid in grids {
        let (report, notes) =
            solve(json!({ "grid": grid, "dictionary": ["then", "net"] })).unwrap();
        assert_eq!(report["words"][0]["path"], json!([[0, 0], [0, 1], [1, 1]]), "{grid}");
        assert_eq!(report["absent"], json!(["net"]), "{grid}");
        assert_eq!(notes, [""; 0], "{grid}");
    }
}

#[test]
fn faulty_rows_are_refused() {
    let uneven = solve(json!({ "grid": [["a", "b"], ["c"]] })).unwrap_err();
    assert_eq!(uneven.to_string(), "row 2 has 1 tiles, but row 1 has 2; rows must be equal");
    for grid in [json!([]), json!([[]]), json!([[], []]), json!([""])] {
        assert_eq!(solve(json!({ "grid": grid })).unwrap_err().kind(), ErrorKind::Input, "{grid}");
    }
}

#[test]
fn notes_and_errors_name_their_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("grid.txt");
    std::fs::write(&file, "Puzzle 1:\nca\nts").unwrap();
    let (_, notes) = solve(json!({ "grid": { "file": file } })).unwrap();
    assert_eq!(notes, [format!("{}: line 1 was taken for a title: \"Puzzle 1:\"", file.display())]);

    std::fs::write(&file, b"caf\xE9").unwrap();
    let error = solve(json!({ "grid": { "file": file } })).unwrap_err();
    assert!(error.to_string().starts_with(&file.display().to_string()), "{error}");
    assert_eq!(error.remedies()[1].option().unwrap().0, "encoding");
}

#[test]
fn a_name_is_a_preset_or_else_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("house-rules");
    let score = |rules: Value| {
        let outcome = solve(json!({ "grid": "ca/ts", "dictionary": ["cats"], "rules": rules }));
        outcome.map(|(report, _)| report["score"].clone())
    };
    assert_eq!(score(json!("Word-Hunt")).unwrap(), 400);
    let error = score(json!(file)).unwrap_err().to_string();
    assert!(error.contains("choose from boggle") && error.ends_with("or give a file"), "{error}");

    std::fs::write(&file, "points = { 3 = 7 }").unwrap();
    assert_eq!(score(json!(file)).unwrap(), 7);
    let notes = Notes::default();
    let inlined = Named::Name(file.clone()).inlined(PresetKind::Rules, &Context::new(&notes));
    std::fs::remove_file(file).unwrap();
    assert_eq!(score(json!(inlined.unwrap())).unwrap(), 7);
}

#[test]
fn an_index_gives_the_same_answer() {
    let notes = Notes::default();
    let context = Context::new(&notes);
    let request: Solve = request(json!({ "grid": "pers/latg/sine/ters", "sort": "alpha" }));
    let index = WordIndex::new(&request.word_options, &context).unwrap();
    let indexed = request.clone().run_with(Some(&index), &context).unwrap();
    let plain = request.run(&context).unwrap();
    let texts = |report: tilewise_requests::SolveReport| -> Vec<String> {
        report.words.iter().map(|word| word.text().into()).collect()
    };
    assert_eq!(indexed.solution.score(), 4073);
    assert_eq!(texts(indexed.report()), texts(plain.report()));
}

#[test]
fn the_time_limit_of_the_context_replaces_the_default() {
    let notes = Notes::default();
    let context = Context { time_limit: Some(Duration::ZERO), ..Context::new(&notes) };
    let answer = request::<Count>(json!({ "grid": "aa/aa", "strings": ["aa"] })).run(&context);
    assert!(!answer.unwrap().is_complete());
}

#[test]
fn a_size_has_its_dice() {
    let dice_of = |size: &str| {
        let mut plan: PlanOptions = request(json!({ "size": size }));
        plan.use_dice_of_size();
        json!(plan.dice)
    };
    let dice = ["3x3", "4x4", "5x5", "6x6", "2x8"].map(dice_of);
    assert_eq!(json!(dice), json!([null, "modern", "big", "super-big", null]));
}
