//! The jobs, and the answer that each must give.

pub struct Job {
    pub name: &'static str,
    /// The command's arguments. `@NAME` is a file that [`inputs`](crate::inputs) makes.
    line: &'static str,
    pub expected: Expected,
}

/// What a job's answer is held to. None of these comes from the build under test.
pub enum Expected {
    /// The output of the [plain method](crate::plain).
    PlainOutput,
    /// The length of the run that the plain method finds.
    PlainRunLength,
    /// The figures of the first release that had the level. A seed gives the random bot the same games in every release.
    Playtest(PlaytestFigures),
    /// So many boards, each of which meets the job's conditions by the plain method.
    Generated { boards: usize },
    /// So many daily boards, each with a longest word of its own, by the plain method.
    Dailies { boards: usize },
    /// So many word searches, in which each word can be read just once.
    WordSearches { puzzles: usize },
    /// A board of the target's score or more, from each of so many seeds.
    Optimum { target: u64, seeds: usize },
    /// Exactly the boards that reach a score. They are not known for every word list.
    Proof { at_least: u64, enable2k: ProofFigures, built_in: Option<ProofFigures> },
    /// A sample of this size from so many tasks.
    Estimate { sampled: u64, tasks: u64 },
}

/// No game meets its goal of tiles, so each is played to its end.
#[derive(Debug, PartialEq)]
pub struct PlaytestFigures {
    pub moves_played: u64,
    pub shuffles: u64,
    pub nearest_loss: u64,
    /// That game's progress times the goal of tiles. With no other goal, it is the tiles cleared.
    pub nearest_progress: u64,
}

#[derive(Debug, PartialEq)]
pub struct ProofFigures {
    pub boards: usize,
    pub best_score: u64,
}

const fn against_plain(name: &'static str, line: &'static str) -> Job {
    Job { name, line, expected: Expected::PlainOutput }
}

pub const JOBS: &[Job] = &[
    against_plain("score-dice-4", "score --dict @words @dice-4"),
    against_plain("score-uniform-4", "score --dict @words @uniform-4"),
    against_plain("score-good-4", "score --dict @words @good-4"),
    against_plain("score-dice-5", "score --dict @words @dice-5"),
    against_plain("solve-one", "solve --summary --dict @words @best"),
    against_plain("solve-uniform", "solve --summary --dict @words @uniform"),
    against_plain("solve-dice", "solve --summary --dict @words @faces"),
    against_plain("count-uniform", "count --wrap @uniform --queries @uniform-strings"),
    against_plain("count-two", "count --wrap @two --queries @two-strings"),
    Job { name: "swap", line: "swap --json @candy", expected: Expected::PlainRunLength },
    against_plain("contest-english", "contest solve boggle @contest-english"),
    against_plain("contest-five", "contest solve boggle @contest-five"),
    against_plain("contest-one", "contest solve boggle @contest-one"),
    Job {
        name: "playtest-8",
        line: "match3 playtest --json --bot random --games 30000 @level-8",
        expected: Expected::Playtest(PlaytestFigures {
            moves_played: 3_000_000,
            shuffles: 1453,
            nearest_loss: 20_687,
            nearest_progress: 354,
        }),
    },
    Job {
        name: "playtest-8-specials",
        line: "match3 playtest --json --bot random --games 30000 @level-8-specials",
        expected: Expected::Playtest(PlaytestFigures {
            moves_played: 3_000_000,
            shuffles: 1223,
            nearest_loss: 21_482,
            nearest_progress: 479,
        }),
    },
    Job {
        name: "playtest-12",
        line: "match3 playtest --json --bot random --games 10000 @level-12",
        expected: Expected::Playtest(PlaytestFigures {
            moves_played: 1_000_000,
            shuffles: 0,
            nearest_loss: 7107,
            nearest_progress: 441,
        }),
    },
    Job {
        name: "playtest-9-obstacles",
        line: "match3 playtest --json --bot random --games 10000 @level-9-obstacles",
        expected: Expected::Playtest(PlaytestFigures {
            moves_played: 998_830,
            shuffles: 32_984,
            nearest_loss: 2774,
            nearest_progress: 75_064,
        }),
    },
    Job {
        name: "generate",
        line: "generate --dict @words --count 1000 --words 90..110 --require garden \
               --all-tiles-used",
        expected: Expected::Generated { boards: 1000 },
    },
    Job {
        name: "generate-year",
        line: "generate --dict @words --count 365 --common english --min-length 4 --words 40..60 \
               --longest 9.. --all-tiles-used --block-offensive",
        expected: Expected::Dailies { boards: 365 },
    },
    Job {
        name: "wordsearch-easy",
        line: "wordsearch --json --dict @six-letter-words --pick 15 --size 15x15 --count 1000",
        expected: Expected::WordSearches { puzzles: 1000 },
    },
    Job {
        name: "wordsearch-tight",
        line: "wordsearch --json --dict @six-letter-words --pick 24 --size 13x13 --count 1000",
        expected: Expected::WordSearches { puzzles: 1000 },
    },
    Job {
        name: "optimize-4x4",
        line: "optimize --json --dict @words --size 4x4 --target 3625 --time-limit 600",
        expected: Expected::Optimum { target: 3625, seeds: 20 },
    },
    Job {
        name: "optimize-5x5",
        line: "optimize --json --dict @words --size 5x5 --target 10406 --time-limit 600",
        expected: Expected::Optimum { target: 10406, seeds: 5 },
    },
    Job {
        name: "prove-3x3",
        line: "prove --json --dict @words --size 3x3 --at-least 500",
        expected: Expected::Proof {
            at_least: 500,
            enable2k: ProofFigures { boards: 42, best_score: 545 },
            built_in: Some(ProofFigures { boards: 1135, best_score: 637 }),
        },
    },
    Job {
        name: "long-prove-10-letters",
        line: "prove --json --dict @words --size 3x4 --alphabet aeilnprstd --at-least 1500",
        expected: Expected::Proof {
            at_least: 1500,
            enable2k: ProofFigures { boards: 11, best_score: 1651 },
            built_in: None,
        },
    },
    Job {
        name: "long-prove-3x4",
        line: "prove --json --dict @words --size 3x4 --at-least 1500",
        expected: Expected::Proof {
            at_least: 1500,
            enable2k: ProofFigures { boards: 33, best_score: 1651 },
            built_in: None,
        },
    },
    Job {
        name: "long-estimate-4x4",
        line: "prove --json --dict @words --size 4x4 --at-least 3500 --estimate --sample 40",
        expected: Expected::Estimate { sampled: 40, tasks: 20_655 },
    },
];

impl Job {
    pub fn is_long(&self) -> bool {
        self.name.starts_with("long-")
    }

    pub fn subcommand(&self) -> &'static str {
        self.arguments().next().unwrap()
    }

    pub fn arguments(&self) -> impl Iterator<Item = &'static str> {
        self.line.split(' ').map(|argument| argument.trim_start_matches('@'))
    }

    pub fn input_files(&self) -> impl Iterator<Item = &'static str> {
        self.line.split(' ').filter_map(|argument| argument.strip_prefix('@'))
    }

    pub fn has_plain_method(&self) -> bool {
        matches!(self.expected, Expected::PlainOutput | Expected::PlainRunLength)
    }
}
