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
    run("generate --words 9000.. --time-limit 4")
        .fails(3, "the hardest to meet was the number of words");
    assert_eq!(run("optimize --time-limit 0 --json").json()["boards"].as_array().unwrap().len(), 1);
    assert_eq!(run("prove --size 4x4 --time-limit 0 --json").json()["complete"], false);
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

#[test]
fn shards_merge_into_the_whole_answer() {
    let (folder, line) = (Folder::with(&[]), "prove --size 2x3 --alphabet aeilrst --json");
    let whole = folder.run(line).json();
    assert!(whole["complete"] == true && whole["boards"][0]["score"] == whole["at_least"]);
    assert_eq!(folder.run(&format!("{line} --shard 0/2 --state a")).status, 0);
    folder.run("prove --merge a").fails(3, "tasks: 1, 3, 5");
    folder.run(&format!("{line} --state a --min-length 4")).fails(2, "made with other rules");
    folder.run(&format!("{line} --state a --word tea")).fails(2, "made with another word list");
    folder.run(&format!("{line} --shard 1/2 --state b"));
    assert_eq!(folder.run("prove --merge a b --json").json()["boards"], whole["boards"]);
    let estimate = folder.run(&format!("{line} --estimate --sample 5")).json();
    assert!(estimate["sampled"] == 5 && estimate["tasks"] == whole["tasks"]);
}

#[test]
fn a_killed_proof_resumes() {
    let (folder, line) =
        (Folder::with(&[]), "prove --size 3x3 --alphabet aelprst --at-least 520 --json");
    let mut child = std::process::Command::new(snapbox::cmd::cargo_bin!("tilewise"))
        .current_dir(folder.0.path())
        .args(line.split(' ').chain(["--state", "s", "--threads", "1"]))
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let log = folder.0.path().join("s/shard-0-of-1.log");
    while child.try_wait().unwrap().is_none()
        && std::fs::read_to_string(&log).map_or(0, |log| log.lines().count()) < 9
    {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let resumed = folder.run(&format!("{line} --state s"));
    resumed.fails(0, "resuming with");
    assert_eq!(resumed.json(), folder.run(line).json());
    assert!(resumed.json()["boards"].as_array().unwrap().len() > 1);
    assert_eq!(
        folder.read("s/shard-0-of-1.log").lines().filter(|l| l.ends_with("]}")).count(),
        102
    );
}

#[test]
fn what_a_proof_does_not_cover_is_refused() {
    run("prove --size 5x5").fails(2, "up to 4x4");
    run("prove --size 2x2 --rules ruzzle").fails(2, "score by length");
    run("prove --size 2x2 --reuse").fails(2, "reuse");
    run(&format!("prove --size 2x2 --word {}", ('가'..).take(41).collect::<String>()))
        .fails(2, "there are 41");
}
