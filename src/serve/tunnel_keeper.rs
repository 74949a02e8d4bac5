//! A process between the server and its tunnel program. Its input closes however the server ends, even by SIGKILL,
//! and it then ends the tunnel. A tunnel that outlived its server would expose whatever took that port next.

use std::io;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail};

const GET_CLOUDFLARED: &str = ". It needs no account, and you can get it at \
    https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/";

pub fn run(command: &[String]) -> anyhow::Result<()> {
    let (program, arguments) = command.split_first().context("there is no tunnel command")?;
    let mut command = Command::new(program);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let started = command.args(arguments).stdin(Stdio::null()).spawn();
    if started.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        let advice = if program == "cloudflared" { GET_CLOUDFLARED } else { "" };
        bail!("{program} is not installed, or is not on the PATH{advice}");
    }
    let mut tunnel = started.with_context(|| format!("cannot start {program}"))?;
    let input = std::thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));
    let mut status = None;
    while status.is_none() && !input.is_finished() {
        std::thread::sleep(Duration::from_millis(100));
        status = tunnel.try_wait()?;
    }
    // The whole group, since the command may be a script that starts the real program.
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        kill_process_group(Pid::from_child(&tunnel), Signal::KILL).ok();
    }
    if let Some(status) = status {
        bail!("{program} ended with {status}");
    }
    tunnel.kill().ok();
    Ok(tunnel.wait().map(drop)?)
}
