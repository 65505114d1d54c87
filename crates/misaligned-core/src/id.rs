//! Typed indices into the lists of a [`Layout`].

use std::{fmt, ops::Index};

use crate::{Layout, Machine, Person, Room, Route, Sink};

macro_rules! id {
    ($id:ident, $item:ident, $noun:literal, $list:ident, $ids:ident) => {
        #[doc = concat!("Names a ", $noun, ". `layout[id]` is its [`", stringify!($item), "`].")]
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(
            #[doc = concat!("Its index in [`Layout::", stringify!($list), "`].")] pub usize,
        );

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{} {}", $noun, self.0)
            }
        }

        impl Index<$id> for Layout {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }

        impl Layout {
            #[doc = concat!("The id of every ", $noun, ", in order.")]
            pub fn $ids(&self) -> impl ExactSizeIterator<Item = $id> + use<> {
                (0..self.$list.len()).map($id)
            }
        }
    };
}

id!(RoomId, Room, "room", rooms, room_ids);
id!(MachineId, Machine, "machine", machines, machine_ids);
id!(SinkId, Sink, "sink", sinks, sink_ids);
id!(RouteId, Route, "route", routes, route_ids);
id!(PersonId, Person, "person", people, person_ids);
