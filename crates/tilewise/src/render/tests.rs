//! What an XML parser reads in the drawings. Hostile text must come back unchanged, and not as markup.

use roxmltree::Document;

use super::svg::escaped;
use super::{Paper, Picture, Printout, printable, puzzle_sheet, win_rate_chart};
use crate::match3::{Level, Playtest};
use crate::words::{Dictionary, Puzzle, Rules, Solver};
use crate::wordsearch::Maker;
use crate::{Cell, Control, Folding, Geometry, Grid, Moves, Size, Tile, Wrap};

const HOSTILE_TEXTS: [&str; 8] = [
    "</text><script>alert(1)</script>",
    "</title><script/>",
    "x\"onload=\"alert(1)",
    "x'onload='alert(1)",
    "&amp;&lt;&",
    "<!--a",
    "a]]>",
    "a\u{1b}\u{7}\u{FFFF}",
];

/// The text of each element of `svg` that is called `name`.
fn texts_of(svg: &str, name: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap_or_else(|error| panic!("{error}: {svg}"));
    assert!(!document.descendants().any(|node| node.has_tag_name("script")), "{svg}");
    let elements = document.descendants().filter(|node| node.has_tag_name(name));
    elements.map(|element| element.text().unwrap_or_default().into()).collect()
}

/// The body of a page, which is well-formed XML too.
fn body_of(html: &str) -> &str {
    &html[html.find("<body>").unwrap()..html.find("</html>").unwrap()]
}

fn grid_of_one_tile(text: &str) -> Grid {
    Grid::of_tiles(Size::new(1, 1).unwrap(), [Some(Tile::new(text))].into_iter())
}

#[test]
fn escaped_text_cannot_leave_an_attribute() {
    for text in HOSTILE_TEXTS {
        for quote in ['"', '\''] {
            let xml = format!("<g id={quote}{}{quote}/>", escaped(text));
            let document = Document::parse(&xml).unwrap_or_else(|error| panic!("{error}: {xml}"));
            let attributes = document.root_element().attributes();
            let values: Vec<&str> = attributes.map(|attribute| attribute.value()).collect();
            assert_eq!(values, [printable(text)]);
        }
    }
}

#[test]
fn a_hostile_tile_is_drawn_as_text() {
    for text in HOSTILE_TEXTS {
        let grid = grid_of_one_tile(text);
        let svg = Picture::new(&grid).to_svg().unwrap();
        assert_eq!(texts_of(&svg, "text"), [printable(text)]);
    }
}

#[test]
fn a_hostile_word_is_printed_as_text() {
    for text in HOSTILE_TEXTS {
        let grid = grid_of_one_tile(text);
        let solver = Solver::new(Dictionary::from_words([text]).unwrap(), Rules::default());
        let solution = solver.solve(&grid, &Control::new()).unwrap();
        let svg = puzzle_sheet([(Picture::new(&grid), &solution)]).unwrap();
        let copies =
            texts_of(&svg, "text").iter().filter(|&found| *found == printable(text)).count();
        assert_eq!(copies, 2, "one on the tile and one in the key: {svg}");
    }
}

#[test]
fn hostile_titles_words_and_messages_are_printed_as_text() {
    for text in HOSTILE_TEXTS {
        let made = Maker::new([format!("{text}zz")]).message(text).run(&Control::new()).unwrap();
        let printout = Printout::of_word_searches(&made.puzzles, false).title(text);
        let in_svg = texts_of(&printout.to_svg(), "text");
        assert_eq!(
            in_svg.iter().filter(|found| found.starts_with(&*printable(text))).count(),
            4,
            "{in_svg:?}"
        );

        let html = printout.to_html(Paper::Letter);
        let body = body_of(&html);
        assert_eq!(texts_of(body, "h1"), [&*printable(text), "Answers"]);
        assert_eq!(
            texts_of(body, "bdi")
                .iter()
                .filter(|found| found.starts_with(&*printable(text)))
                .count(),
            3
        );
        assert!(html.contains(&format!("<title>{}</title>", escaped(text))));
    }
}

#[test]
fn a_printed_tile_is_a_capital_of_its_language_and_a_q_is_as_the_rules_read_it() {
    let tiles_under = |rules: &str| {
        let turkish = Folding::new().lang("tr").unwrap();
        let dictionary = Dictionary::from_words(["iş"]).unwrap().folding(turkish).unwrap();
        let solver = Solver::new(dictionary, Rules::preset(rules).unwrap());
        let puzzle = Puzzle::new(&solver, "qi/[q]ş".parse().unwrap(), &Control::new()).unwrap();
        texts_of(body_of(&Printout::of_boards(&[puzzle]).unwrap().to_html(Paper::A4)), "text")
    };
    assert_eq!(tiles_under("boggle"), ["Qu", "İ", "Q", "Ş"]);
    assert_eq!(tiles_under("plain"), ["Q", "İ", "Q", "Ş"]);
}

#[test]
fn a_hostile_title_is_drawn_as_text() {
    let playtest = Playtest::new(Level::example("pond").unwrap()).games(2);
    let report = playtest.run(&Control::new()).unwrap();
    for title in HOSTILE_TEXTS {
        let svg = win_rate_chart(&report, title);
        let shown = printable(title);
        assert_eq!(texts_of(&svg, "title"), [format!("{shown}: win rate by move limit")]);
        assert_eq!(texts_of(&svg, "text")[0], shown);
        let curve = super::difficulty_curve(&[(title, Some(&report)), (title, None)]);
        assert_eq!(texts_of(&curve, "title")[2], format!("{shown}: not played"));
    }
}

#[test]
fn only_a_step_over_a_joined_edge_is_dotted() {
    let grid: Grid = "abc/def/ghi".parse().unwrap();
    let dotted = |moves, wrap, path: [(usize, usize); 3]| -> Vec<bool> {
        let picture = Picture::new(&grid).geometry(Geometry::new(moves, wrap));
        let svg = picture.path(&path.map(Cell::from)).to_svg().unwrap();
        let document = Document::parse(&svg).unwrap();
        let lines = document.descendants().filter(|node| node.has_tag_name("line"));
        lines.map(|line| line.has_attribute("stroke-dasharray")).collect()
    };
    assert_eq!(dotted(Moves::King, Wrap::Columns, [(0, 2), (0, 0), (1, 1)]), [true, false]);
    assert_eq!(dotted(Moves::Knight, Wrap::Rows, [(0, 0), (1, 2), (2, 1)]), [false, true]);
    assert_eq!(dotted(Moves::Knight, Wrap::None, [(0, 0), (1, 2), (2, 0)]), [false, false]);
}
