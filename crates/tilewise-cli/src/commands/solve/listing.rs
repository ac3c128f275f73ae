//! The full view of a solution: the board, and every word in its group.

use std::io::Write;

use tilewise::Result;
use tilewise::render::printable;
use tilewise::words::{Order, Solver, Word};
use tilewise_requests::{SolveAnswer, SolveReport};

use crate::drawing::{self, Drawing};
use crate::output::{self, Out, joined, plural};

/// The most unused tiles that are named.
const NAMED_UNUSED_TILES: usize = 12;

pub fn print(answer: &SolveAnswer, sort: Order, tile_uses: &[usize], out: &mut Out) -> Result<()> {
    let report = answer.report();
    print_board(answer, out)?;
    if report.shown.is_none() {
        print_words(&report, sort, out)?;
    }
    if let Some(absent) = &report.absent
        && !absent.is_empty()
    {
        let label = if report.complete { "Absent" } else { "Not found in time" };
        writeln!(out, "{label}: {}", printable(&absent.join(", ")))?;
    }
    if report.count > 0 && tile_uses.len() <= Solver::EXACT_USES {
        print_unused_tiles(answer, tile_uses, out)?;
    }
    let label = if report.complete { "" } else { "Partial result: " };
    let words = plural(report.count, "word");
    let points = plural(report.score, "point");
    write!(out, "{}", out.bold(format!("{label}{words}, {points}")))?;
    if let Some(longest) = report.longest {
        write!(out, "; the longest is {}", printable(longest))?;
    }
    if let Some(common) = &report.common {
        let words = plural(common.common_count, "common word");
        write!(
            out,
            "\n{}",
            out.bold(format!("{words}, {}", plural(common.common_score, "point")))
        )?;
        if let Some(longest) = common.common_longest {
            write!(out, "; the longest is {}", printable(longest))?;
        }
    }
    Ok(writeln!(out)?)
}

/// Draws the board, with the path of the shown word if there is one.
fn print_board(answer: &SolveAnswer, out: &mut Out) -> Result<()> {
    let fits = drawing::fits(&answer.grid);
    if fits && let Some(note) = answer.spelling_note() {
        output::note(note);
    }
    out.board_heading(&answer.grid)?;
    if let Some(word) = answer.shown() {
        let path = word.path();
        Drawing::new(&answer.grid, answer.geometry(), &path)
            .q_is_qu(answer.q_is_qu())
            .path(out, &path)?;
        let points = plural(word.points(), "point");
        writeln!(out, "\n{}, {points}: {}\n", out.bold(word.text()), joined(path, " "))?;
    } else if fits {
        Drawing::new(&answer.grid, answer.geometry(), &[]).q_is_qu(answer.q_is_qu()).plain(out)?;
        writeln!(out)?;
    }
    Ok(())
}

/// Lists the words in groups that tie in the order, and any bonus words after the others.
fn print_words(report: &SolveReport, sort: Order, out: &mut Out) -> Result<()> {
    let tie = |a: &Word, b: &Word| match sort {
        Order::Length => a.length() == b.length(),
        Order::Points => a.points() == b.points(),
        _ => true,
    };
    let (common, bonus): (Vec<Word>, Vec<Word>) =
        report.words.iter().partition(|word| word.is_common());
    for group in common.chunk_by(tie).chain(bonus.chunk_by(tie)) {
        print_group(group, sort, out)?;
    }
    let unlisted = report.count - report.words.len();
    if unlisted > 0 {
        writeln!(out, "… and {}\n", plural(unlisted, "more word"))?;
    }
    Ok(())
}

/// Points stand in the heading if they are all the same, and otherwise beside each word.
fn print_group(group: &[Word], sort: Order, out: &mut Out) -> Result<()> {
    let first = group[0];
    let mut heading = plural(group.len(), if first.is_common() { "word" } else { "bonus word" });
    if sort == Order::Length {
        heading += &format!(" of {}", plural(first.length(), "letter"));
    }
    write!(out, "{}", out.bold(heading))?;
    let items: Vec<String> = if group.iter().all(|word| word.points() == first.points()) {
        let each = if group.len() > 1 { " each" } else { "" };
        write!(out, ", {}{each}", plural(first.points(), "point"))?;
        group.iter().map(|word| word.text().into()).collect()
    } else {
        group.iter().map(|word| format!("{} {}", word.text(), word.points())).collect()
    };
    writeln!(out)?;
    out.columns(&items)?;
    Ok(writeln!(out)?)
}

fn print_unused_tiles(answer: &SolveAnswer, tile_uses: &[usize], out: &mut Out) -> Result<()> {
    let grid = &answer.grid;
    let mut names = Vec::new();
    for (cell, &uses) in grid.cells().zip(tile_uses) {
        if let Some(tile) = grid.tile(cell)
            && uses == 0
        {
            names.push(format!("{} {cell}", tile.label(answer.q_is_qu())));
        }
    }
    if names.len() > NAMED_UNUSED_TILES {
        let unnamed = names.split_off(NAMED_UNUSED_TILES);
        names.push(format!("and {} more", unnamed.len()));
    }
    if !names.is_empty() {
        writeln!(out, "No word uses: {}", printable(&names.join(", ")))?;
    }
    Ok(())
}
