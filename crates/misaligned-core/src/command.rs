//! What a player can do to a machine.

use crate::{MachineId, Percent, RouteId, Sim, sim::engine::Power};

/// An order for one machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// Sets how much of its output it makes. At 0 it idles. The setting outlasts a shutdown.
    Throttle(Percent),
    /// Shuts it down.
    Stop,
    /// Boots it.
    Start,
    /// Feeds this one of its routes from now on. Work on the other drains to that route's sink.
    Reroute(RouteId),
}

/// Why a [`Command`] was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    /// The id is not in this game's layout.
    #[error("there is no {0}")]
    NoSuchMachine(MachineId),
    /// The throttle is above 100%.
    #[error("a throttle runs from 0% to 100%, so it cannot be {0}")]
    ThrottleTooHigh(Percent),
    /// The machine is off, shutting down or booting.
    #[error("only a machine that is running can be stopped")]
    NotRunning,
    /// The machine is running, shutting down or booting.
    #[error("only a machine that is off can be started")]
    NotOff,
    /// The route is not one of the machine's two.
    #[error("{0} does not start at this machine")]
    ForeignRoute(RouteId),
}

impl Sim {
    /// Gives `machine` an order, which holds from the next tick.
    ///
    /// # Errors
    ///
    /// Says why the order cannot be obeyed, and changes nothing.
    pub fn command(&mut self, machine: MachineId, command: Command) -> Result<(), CommandError> {
        let engine = self
            .engines
            .get_mut(machine.0)
            .ok_or(CommandError::NoSuchMachine(machine))?;
        match command {
            Command::Throttle(to) if to <= Percent::FULL => engine.throttle = to,
            Command::Throttle(to) => return Err(CommandError::ThrottleTooHigh(to)),
            Command::Stop if engine.power == Power::On => {
                engine.power = Power::Stopping { ticks: 0 };
            }
            Command::Stop => return Err(CommandError::NotRunning),
            Command::Start if engine.power == Power::Off => {
                engine.power = Power::Starting { ticks: 0 };
            }
            Command::Start => return Err(CommandError::NotOff),
            Command::Reroute(to) if self.layout[machine].routes.contains(&to) => engine.route = to,
            Command::Reroute(to) => return Err(CommandError::ForeignRoute(to)),
        }
        Ok(())
    }
}
