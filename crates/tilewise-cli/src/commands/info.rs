use std::io::Write;

use crate::failure::{Result, Status};
use crate::options::Common;
use crate::output::Out;

/// Show the version, and the kernels that this CPU can run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise info
  TILEWISE_KERNEL=portable tilewise info --json")]
pub struct Info;

impl Info {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let (version, kernel, kernels) =
            (env!("CARGO_PKG_VERSION"), tilewise::kernel()?, tilewise::kernels());
        if common.json {
            out.json(
                &serde_json::json!({ "version": version, "kernel": kernel, "kernels": kernels }),
            )?;
        } else {
            writeln!(
                out,
                "tilewise {version}\nkernel:  {kernel}\nkernels: {}",
                kernels.join(", ")
            )?;
        }
        Ok(Status::Done)
    }
}
