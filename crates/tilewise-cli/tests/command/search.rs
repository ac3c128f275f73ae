//! `generate`, `optimize` and `prove`.

use crate::{Folder, run};

#[test]
fn generated_boards_are_ready_to_ship() {
    let folder = Folder::with(&[("dice.txt", b"ca\nat\nts\nsc\n")]);
    let made =
        folder.run("generate --dice dice.txt --require cats --seed 1 --json --svg p.svg").json();
    let solved = run(&format!("solve {} --json", made["board"].as_str().unwrap())).json();
    assert_eq!((&made["score"], &made["count"]), (&solved["score"], &solved["count"]));
    assert!(made["words"].as_array().unwrap().iter().any(|word| word["word"] == "cats"));
    assert!(folder.read("p.svg").contains(">cats<"));
}

#[test]
fn threads_change_no_board() {
    for line in [
        "generate --count 40 --words 200..210 --all-tiles-used",
        "optimize --size 3x3 --target 500",
    ] {
        let [one, three] =
            [1, 3].map(|threads| run(&format!("{line} --seed 2 --threads {threads}")));
        assert_eq!((one.status, &one.out), (0, &three.out));
    }
}

#[test]
fn a_search_that_falls_short_says_why() {
    run("generate --require counterrevolutionary").fails(1, "too long");
    run("generate --words 9..3").fails(2, "the range 9..3 is empty");
    run("generate --words 9000.. --time-limit 2")
        .fails(3, "the hardest to meet was the number of words");
    let missed = run("optimize --size 2x2 --target 999 --runs 2 --json");
    assert_eq!((missed.status, missed.json()["boards"].as_array().unwrap().len()), (3, 10));
}

#[test]
fn the_ready_block_list_knows_rude_words_and_spares_their_hosts() {
    assert_eq!(
        run("solve shit/kcat --word shit --word shitake --word cat --block-offensive --summary")
            .out,
        "1 cat 1\n"
    );
}
