//! A small, deterministic simulation of B1, the Basement. It knows nothing of rendering.
//!
//! **Its rules are a stand-in** for the game's own. They are real enough to play with, and give a
//! frontend honest quantities to draw.
//!
//! ```
//! use misaligned_core::{Command, MachineState, Sim};
//!
//! let mut sim = Sim::basement(7);
//! sim.run(600);
//!
//! let overloaded = |id: &_| sim.machine_state(*id) == MachineState::Overloaded;
//! let jammed = sim.layout().machine_ids().find(overloaded).unwrap();
//! assert!(sim.queue(jammed).share > 0.99);
//!
//! let [_, spare] = sim.layout()[jammed].routes;
//! sim.command(jammed, Command::Reroute(spare))?;
//! sim.run(600);
//! assert_eq!(sim.machine_state(jammed), MachineState::Working);
//! # Ok::<(), misaligned_core::CommandError>(())
//! ```
//!
//! # The rules
//!
//! - A machine makes [`Work`] into its queue, which feeds the chosen one of its two routes.
//! - A route carries work to a sink, at up to about 1 m/s. The sink consumes it at its own pace.
//! - A full sink chokes for as long as its machines outrun its pace. Its routes stand still and
//!   back up, then their queues fill, and the machines are overloaded. Throttling, stopping or
//!   rerouting enough of them frees it.
//! - A busy machine emits [`Exposure`] into the air, and an overloaded one emits most. Some is
//!   vented, as the room allows. The rest settles as residue, which is slowly cleaned away.
//! - People walk their rounds, pick residue up, and leave it in trails that fade.
//!
//! # What is guaranteed
//!
//! Quantities are integers and are conserved exactly: see [`WorkLedger`] and [`ExposureLedger`].
//! The same seed and the same commands at the same ticks give an equal [`Sim`]. The [`Layout`]
//! never changes, and reading never changes anything.
//!
//! People keep out of walls, furniture and pools, but step over routes and ignore each other.

mod command;
mod geometry;
mod id;
mod layout;
mod ledger;
mod quantity;
mod readout;
mod scenario;
mod sim;

pub use command::{Command, CommandError};
pub use geometry::{Point, Rect};
pub use id::{MachineId, PersonId, RoomId, RouteId, SinkId};
pub use layout::{Layout, Machine, Person, Room, Route, Sink, Wall};
pub use ledger::{ExposureLedger, WorkLedger};
pub use quantity::{Exposure, Percent, Work};
pub use readout::{Extent, InFlight, Pose, Reading, TrailPoint};
pub use scenario::MachineCountError;
pub use sim::{MachineState, Sim};
