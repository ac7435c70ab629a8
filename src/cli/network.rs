//! The options of DIS: joining an exercise, and playing a capture.

use super::args::{Common, usage_error};
use crate::dis::{self, Addresses, Capture, Exercise, Feed, Membership, Staging};
use crate::geo::Georeference;
use crate::physics::TICK_S;
use crate::run::Run;
use crate::world::Input;
use anyhow::Result;
use clap::value_parser;
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::Path;
use std::time::{Duration, Instant};

#[derive(Clone, clap::Args)]
pub struct Network {
    /// Join an exercise, in real time: send to this address, and listen on its port
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = address)]
    dis: Option<SocketAddr>,
    /// Listen here instead
    #[arg(long, value_name = "ADDRESS:PORT", requires = "dis", value_parser = address)]
    dis_listen: Option<SocketAddr>,
    /// Our site's number [default: at random]
    #[arg(long, value_name = "N", requires = "dis", value_parser = value_parser!(u16).range(1..65_535))]
    dis_site: Option<u16>,
    /// Our application's number [default: at random]
    #[arg(long, value_name = "N", requires = "dis", value_parser = value_parser!(u16).range(1..65_535))]
    dis_application: Option<u16>,
    /// The version of the protocol to write
    #[arg(long, value_name = "6|7", default_value = "7", requires = "dis", value_parser = value_parser!(u8).range(6..=7))]
    dis_version: u8,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.trim().to_socket_addrs().into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    found
        .filter(|address| address.port() != 0)
        .ok_or("write an address and a port, as in 192.168.1.255:3000")
}

impl Network {
    /// Has the run take part in the exercise, if one is named.
    pub fn join(&self, run: &mut Run, common: &Common) -> Result<()> {
        let Some(send) = self.dis else { return Ok(()) };
        if !run.can_join() {
            Err(usage_error("only a scenario can join an exercise: leave out `--dis`".into()))?;
        }
        let membership = Membership {
            exercise: common.dis_exercise.unwrap_or(dis::USUAL_EXERCISE),
            site: self.dis_site.unwrap_or_else(Membership::unlikely_number),
            application: self.dis_application.unwrap_or_else(Membership::unlikely_number),
            version: self.dis_version,
        };
        let addresses = Addresses { send, listen: self.dis_listen };
        let exercise = Exercise::join(addresses, membership, run.state())?;
        let Membership { exercise: number, site, application, .. } = membership;
        let listening = addresses.listening();
        eprintln!(
            "Exercise {number}, as {site}:{application}: sending to {send}, listening on {listening}"
        );
        if !run.state().terrain.grid().georeference.as_ref().is_some_and(Georeference::is_on_globe)
        {
            eprintln!(
                "warning: the map is not on the globe, so its middle is taken to be at \"0, 0\"; `terrain: (origin: (latitude, longitude))` places it"
            );
        }
        run.feed(Feed::Live(Box::new(exercise)));
        Ok(())
    }
}

/// If the input is a capture, that and the scenario to play it in, which `open` reads.
pub fn stage(
    input: &Path,
    common: &Common,
    open: impl FnOnce(&Path) -> Result<Input>,
) -> Result<(Input, Option<Staging>)> {
    if !dis::is_capture(input) {
        return match common.scene {
            Some(_) => {
                Err(usage_error("`--scene` is for a capture: a .pcap or .pcapng file".into()))?
            }
            None => Ok((open(input)?, None)),
        };
    }
    let staging = Staging::new(Capture::read(input)?, common.dis_exercise);
    let mut scene = match &common.scene {
        Some(scene) => open(scene)?,
        None => Input::from_text(&input.display().to_string(), "()")?,
    };
    staging.set(&mut scene.document);
    Ok((scene, Some(staging)))
}

/// When the next tick is due, for a run that is in an exercise.
pub struct Pace(Option<Instant>);

impl Pace {
    pub fn of(run: &Run) -> Self {
        Self(run.is_in_exercise().then(Instant::now))
    }

    /// Call it before each tick.
    pub fn wait(&mut self) {
        if let Some(due) = &mut self.0 {
            *due += Duration::from_secs_f64(TICK_S);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }
}
