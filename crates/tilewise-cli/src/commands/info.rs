//! `tilewise info`.

use std::io::Write;

use serde_json::json;
use tilewise::Result;
use tilewise_requests::NOTICES;

use crate::output::Out;
use crate::status::Status;

/// Show the version, the kernels that this CPU can run, or the licences
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise info
  TILEWISE_KERNEL=portable tilewise info --json
  tilewise info --licenses")]
pub struct Info {
    /// Print the licences of Tilewise, its word list and the libraries that it holds
    #[arg(long, alias = "licences")]
    licenses: bool,
}

impl Info {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        match (self.licenses, out.wants_json) {
            (true, true) => out.json(&json!({ "licenses": NOTICES }))?,
            (true, false) => out.write_all(NOTICES.as_bytes())?,
            (false, _) => show_version(out)?,
        }
        Ok(Status::Done)
    }
}

fn show_version(out: &mut Out) -> Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    let kernel = tilewise::kernel()?;
    let kernels = tilewise::kernels();
    if out.wants_json {
        return out.json(&json!({ "version": version, "kernel": kernel, "kernels": kernels }));
    }
    Ok(writeln!(out, "tilewise {version}\nkernel:  {kernel}\nkernels: {}", kernels.join(", "))?)
}
