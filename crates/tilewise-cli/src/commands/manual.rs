use std::io::Write;

use clap::CommandFactory;
use tilewise::match3::Level;
use tilewise::search::Dice;
use tilewise::words::Rules;

use crate::Cli;
use crate::failure::{Result, Status};
use crate::output::Out;

/// Print a shell's script that completes commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  tilewise completions bash > ~/.local/share/bash-completion/completions/tilewise")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        // The generator would panic at a write that fails.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut with_names(Cli::command()),
            "tilewise",
            &mut script,
        );
        out.write_all(&script)?;
        Ok(Status::Done)
    }
}

/// Tells the completer the names that each option takes, which the library parses.
fn with_names(command: clap::Command) -> clap::Command {
    let is_contest = command.get_arguments().any(|argument| argument.get_id() == "problem");
    command.mut_subcommands(with_names).mut_args(|argument| {
        let names = match argument.get_id().as_str() {
            "moves" => vec!["king", "rook", "knight", "hex", "line"],
            "wrap" => vec!["both", "rows", "columns"],
            "sort" => vec!["length", "points", "alpha"],
            "bot" => vec!["random", "greedy", "search"],
            "maximize" => vec!["score", "words"],
            "problem" => vec!["boggle", "walks", "candy"],
            "size" if is_contest => vec!["small", "max"],
            "rules" => Rules::presets().collect(),
            "dice" => Dice::presets().collect(),
            "level" => Level::examples().collect(),
            _ => return argument,
        };
        argument.value_parser(clap::builder::PossibleValuesParser::new(names))
    })
}

/// Print the man page, which covers every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewise man > ~/.local/share/man/man1/tilewise.1")]
pub struct Man;

impl Man {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let page = clap_mangen::Man::new(root.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        describe(&root, out)?;
        Ok(Status::Done)
    }
}

/// Gives each command a section, with the flags that are its own and its examples.
fn describe(command: &clap::Command, out: &mut Out) -> Result<()> {
    use clap_mangen::roff::{Roff, bold, roman};
    let mut roff = Roff::new();
    if let Some(name) = command.get_bin_name().filter(|name| name.contains(' ')) {
        roff.control("SH", [&*name.to_uppercase()]);
        roff.text([roman(command.get_about().cloned().unwrap_or_default().to_string())]);
        let usage = command.clone().render_usage().to_string();
        roff.control("PP", []).text([roman(usage)]);
        for argument in
            command.get_arguments().filter(|a| !a.is_global_set() && a.get_id() != "help")
        {
            roff.control("TP", []).text([bold(argument.to_string())]);
            let mut help = argument.get_help().cloned().unwrap_or_default().to_string();
            if let [default] = argument.get_default_values()
                && argument.get_action().takes_values()
                && !argument.is_hide_default_value_set()
            {
                help += &format!(" [default: {}]", default.display());
            }
            roff.text([roman(help)]);
        }
    }
    if let Some(examples) = command.get_after_help() {
        roff.control("PP", [])
            .control("nf", [])
            .text([roman(examples.to_string())])
            .control("fi", []);
    }
    roff.to_writer(out)?;
    command.get_subcommands().try_for_each(|command| describe(command, out))
}
