//! Finds where bodies of liquid touch, so that the shaders can merge them.
//!
//! A flow that touches anything has evenly spaced *stations* along its route, and such a pool has one.
//! Each station lists the nearest station of every body that may reach it at full amount.

use std::collections::BTreeSet;

use bevy::{platform::collections::HashMap, prelude::*};
use bytemuck::{Pod, Zeroable};

use super::{shape::route::Route, tables::LiquidTables};
use crate::{
    instance::{
        bounds_tree::BoundsTree,
        slots::{Slot, SlotTable, TableFull},
        transition::Shared,
    },
    warning::{WarningKind, Warnings},
};

/// `STATION_SPACING` and `MAX_NEIGHBORS` in stations.wesl.
const STATION_SPACING: f32 = 0.06;
const MAX_NEIGHBORS: usize = 8;

/// They fill 128 MiB.
const MAX_STATIONS: u32 = 2_000_000;

/// A body whose bounds overlap more than this many others does not merge, and a flow merges with at
/// most this many. Without limits, a heap of copies would take quadratic time.
const MAX_OVERLAPS: usize = 1024;
const MAX_TOUCHED_BODIES: usize = 64;

/// The gap across which two outlines affect each other, in root units.
const MERGE_GAP: f32 = 0.2;

/// A route that turns by more than this cosine inside a pool's rim cannot use the pool's fillet.
const MIN_STRAIGHTNESS: f32 = 0.7;

/// Flags of one end of a flow. records.wesl has the same values.
const END_MERGES_WITH_POOL: u32 = 1;
const END_IS_IN_JUNCTION: u32 = 2;

/// `Station` in stations.wesl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StationRecord {
    neighbors: [u32; MAX_NEIGHBORS],
    origin: Vec3,
    clearance: f32,
    range: [u32; 2],
    pool: u32,
    padding: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum BodyId {
    Flow(Entity),
    Pool(Entity),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Outline {
    Flow {
        route: Shared<Route>,
        pools: [Option<Entity>; 2],
    },
    /// `center` is in root space. A flow can have a fillet only with a pool that `is_plain`.
    Pool {
        center: Vec3,
        up: Vec3,
        is_vessel: bool,
        is_plain: bool,
    },
}

#[derive(Clone, PartialEq)]
pub(crate) struct Body {
    /// That of its record.
    pub index: u32,
    pub origin: Vec3,
    pub scale: f32,
    /// Only bodies with equal looks, layers and scales merge.
    pub class: [u32; 2],
    /// The half-width or the radius at full amount, and the farthest that its outline reaches.
    pub radius: f32,
    pub reach: f32,
    pub outline: Outline,
}

impl Body {
    fn get_bounds(&self) -> Aabb3d {
        let local = match &self.outline {
            Outline::Flow { route, .. } => route.get_bounds(),
            Outline::Pool { center, .. } => Aabb3d::new(*center, Vec3::ZERO),
        };
        Aabb3d::new(
            Vec3A::from(self.origin) + local.center() * self.scale,
            (local.half_size() + self.reach + 0.5 * MERGE_GAP) * self.scale,
        )
    }

    /// The station nearest to `point`, which is in the space of `other`, and the distance to it.
    fn find_nearest_station(&self, other: &Self, point: Vec3) -> (u32, f32) {
        let point = point + (other.origin - self.origin) / self.scale;
        match &self.outline {
            Outline::Flow { route, .. } => {
                let (distance, gap) = route.find_nearest(point);
                ((distance / STATION_SPACING).round() as u32, gap)
            }
            Outline::Pool { center, .. } => (0, center.distance(point)),
        }
    }

    fn count_stations(&self) -> u32 {
        match &self.outline {
            Outline::Flow { route, .. } => (route.get_length() / STATION_SPACING).ceil() as u32 + 1,
            Outline::Pool { .. } => 1,
        }
    }
}

#[derive(Clone, Copy)]
struct Contact {
    station: u32,
    other: BodyId,
    other_station: u32,
    gap: f32,
}

struct Entry {
    body: Body,
    /// In the order of its stations, nearest first.
    contacts: Vec<Contact>,
    slot: Slot,
}

/// What has to be written to a body's record.
struct BodyUpdate {
    pub id: BodyId,
    pub index: u32,
    pub first_station: Result<u32, TableFull>,
    pub end_flags: [u32; 2],
}

#[derive(Resource)]
pub(crate) struct Contacts {
    pub(super) stations: SlotTable<StationRecord>,
    entries: HashMap<BodyId, Entry>,
    tree: BoundsTree<BodyId>,
    /// The bodies that have changed, and those that touched them before.
    changed: BTreeSet<BodyId>,
    affected: BTreeSet<BodyId>,
}

impl Default for Contacts {
    fn default() -> Self {
        Self {
            stations: SlotTable::new("stations along merging flows", MAX_STATIONS),
            entries: default(),
            tree: default(),
            changed: default(),
            affected: default(),
        }
    }
}

impl Contacts {
    /// Sets the shape of a body, or with `None` removes it. `is_new` says that its record is.
    pub(super) fn set_body(&mut self, id: BodyId, body: Option<Body>, is_new: bool) {
        if self.entries.get(&id).map(|entry| &entry.body) == body.as_ref() && !is_new {
            return;
        }

        if let Some(mut entry) = self.entries.remove(&id) {
            // Contacts are not symmetric, so any body nearby may refer to its stations.
            if !entry.slot.is_empty() {
                self.affected
                    .extend(self.tree.find_overlaps(entry.body.get_bounds()));
            }
            self.stations.release(&mut entry.slot);
        }
        self.tree
            .set_bounds(id, body.as_ref().map(Body::get_bounds));
        if let Some(body) = body {
            self.entries.insert(
                id,
                Entry {
                    body,
                    contacts: Vec::new(),
                    slot: default(),
                },
            );
            self.changed.insert(id);
        }
    }

    /// The bodies that `id` may merge with, pools first and then in the order of their records.
    fn list_candidates(&self, id: BodyId) -> Vec<(BodyId, &Body)> {
        let Some(Entry { body, .. }) = self.entries.get(&id) else {
            return Vec::new();
        };
        let overlaps = Some(
            self.tree
                .find_some_overlaps(body.get_bounds(), MAX_OVERLAPS + 1),
        )
        .filter(|overlaps| overlaps.len() <= MAX_OVERLAPS);
        let others = overlaps.into_iter().flatten().filter(|&other| other != id);
        let mut candidates: Vec<_> = others
            .map(|other| (other, &self.entries[&other].body))
            .filter(|(_, other)| (other.class, other.scale) == (body.class, body.scale))
            .collect();
        candidates.sort_unstable_by_key(|(id, other)| (matches!(id, BodyId::Flow(_)), other.index));
        candidates
    }

    fn find_flow_contacts(
        &self,
        id: BodyId,
        body: &Body,
        route: &Route,
        pools: [Option<Entity>; 2],
    ) -> (Vec<Contact>, [u32; 2]) {
        let (mut contacts, last_station) = (Vec::new(), body.count_stations() - 1);
        let mut touched_count = 0;
        for (other_id, other) in self.list_candidates(id) {
            if touched_count == MAX_TOUCHED_BODIES {
                break;
            }
            let (mut station, reach) = (0, body.reach + other.reach + MERGE_GAP);
            while station <= last_station {
                let (other_station, gap) = other.find_nearest_station(
                    body,
                    route.get_frame(station as f32 * STATION_SPACING).position,
                );
                contacts.extend((gap < reach).then_some(Contact {
                    station,
                    other: other_id,
                    other_station,
                    gap,
                }));
                station += 1 + ((gap - reach) / STATION_SPACING).min(1e6) as u32;
            }
            touched_count += usize::from(
                contacts
                    .last()
                    .is_some_and(|contact: &Contact| contact.other == other_id),
            );
        }

        let mut end_flags = [0; 2];
        for (end, pool_id) in pools
            .map(|pool| pool.map(BodyId::Pool))
            .into_iter()
            .enumerate()
        {
            let get_end_distance = |contact: &Contact| {
                [contact.station, last_station - contact.station][end] as f32 * STATION_SPACING
            };
            let Some(pool) = pool_id
                .and_then(|id| self.entries.get(&id))
                .map(|entry| &entry.body)
            else {
                let is_junction = |contact: &Contact| {
                    get_end_distance(contact) == 0.0
                        && matches!(contact.other, BodyId::Flow(_))
                        && contact.gap < 1.5 * body.radius
                };
                end_flags[end] = if contacts.iter().any(is_junction) {
                    END_IS_IN_JUNCTION
                } else {
                    0
                };
                continue;
            };
            let Outline::Pool {
                up,
                is_vessel,
                is_plain,
                ..
            } = pool.outline
            else {
                continue;
            };
            let [at_center, at_rim] = [0.0, 1.1 * pool.radius]
                .map(|distance| route.get_frame([distance, route.get_length() - distance][end]));
            let zone = pool.reach + body.reach + MERGE_GAP + 2.0 * STATION_SPACING;
            // Flows of one pool always meet inside it, and a flow's other pool has a fillet of its own.
            let is_crowding = |contact: &Contact| {
                (1.2 * pool.radius..zone).contains(&get_end_distance(contact))
                    && !pools
                        .map(|pool| pool.map(BodyId::Pool))
                        .contains(&Some(contact.other))
                    && contact.gap < 2.5 * body.radius + MERGE_GAP
            };
            let is_poured = at_center.up.dot(up).abs() < 0.5;
            let has_fillet = if is_vessel || is_poured {
                is_poured
            } else {
                is_plain
                    && at_center.tangent.dot(at_rim.tangent) > MIN_STRAIGHTNESS
                    && !contacts.iter().any(is_crowding)
            };
            let is_mergeable = (pool.class, pool.scale) == (body.class, body.scale);
            if has_fillet || !is_mergeable {
                contacts.retain(|contact| {
                    get_end_distance(contact)
                        > if Some(contact.other) == pool_id {
                            2.0 * zone
                        } else {
                            zone
                        }
                });
            } else {
                end_flags[end] = END_MERGES_WITH_POOL;
            }
        }
        contacts.sort_by(|a, b| a.station.cmp(&b.station).then(a.gap.total_cmp(&b.gap)));
        (contacts, end_flags)
    }

    /// A pool touches the flows that touch it, so those come first.
    fn find_pool_contacts(
        &self,
        id: BodyId,
        body: &Body,
        center: Vec3,
        is_vessel: bool,
    ) -> Vec<Contact> {
        let find_contact = |(other_id, other): (BodyId, &Body)| {
            let (other_station, gap) = match other.outline {
                Outline::Flow { .. } => {
                    let touching = self.entries[&other_id]
                        .contacts
                        .iter()
                        .filter(|contact| contact.other == id);
                    // The station at the rim is the best start for a search from anywhere on it.
                    let contact = touching.min_by(|a, b| {
                        (a.gap - body.radius)
                            .abs()
                            .total_cmp(&(b.gap - body.radius).abs())
                    })?;
                    (contact.station, contact.gap)
                }
                Outline::Pool {
                    is_vessel: other_is_vessel,
                    ..
                } => Some(other.find_nearest_station(body, center)).filter(|&(_, gap)| {
                    gap < body.reach + other.reach + MERGE_GAP && !is_vessel && !other_is_vessel
                })?,
            };
            Some(Contact {
                station: 0,
                other: other_id,
                other_station,
                gap,
            })
        };
        let mut contacts: Vec<Contact> = self
            .list_candidates(id)
            .into_iter()
            .filter_map(find_contact)
            .collect();
        contacts.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        contacts
    }

    fn write_stations(&mut self, id: BodyId) {
        let Some(Entry {
            body,
            contacts,
            slot,
            ..
        }) = self.entries.get(&id).filter(|entry| !entry.slot.is_empty())
        else {
            return;
        };
        let (first, count) = (slot.get_index(), slot.get_length());
        let pool = if matches!(id, BodyId::Pool(_)) {
            body.index
        } else {
            0
        };
        let mut records = vec![
            StationRecord {
                origin: body.origin,
                clearance: 1e6,
                range: [first, first + count - 1],
                pool,
                ..default()
            };
            count as usize
        ];
        let resolve_neighbor = |contact: &Contact| {
            let slot = &self.entries.get(&contact.other)?.slot;
            (!slot.is_empty())
                .then(|| slot.get_index() + contact.other_station.min(slot.get_length() - 1))
        };
        for group in contacts.chunk_by(|a, b| a.station == b.station) {
            let record = &mut records[group[0].station as usize];
            record
                .neighbors
                .iter_mut()
                .zip(group.iter().filter_map(resolve_neighbor))
                .for_each(|(stored, neighbor)| *stored = neighbor);
            record.clearance = 0.0;
        }
        let pairs = (1..records.len()).map(|index| (index - 1, index));
        for (from, to) in pairs.clone().chain(pairs.rev().map(|(a, b)| (b, a))) {
            records[to].clearance = records[to]
                .clearance
                .min(records[from].clearance + STATION_SPACING);
        }
        self.stations.set_from(first, records);
    }

    /// Finds the contacts of the bodies that changed and of those near them, and writes their stations.
    fn refresh(&mut self) -> Vec<BodyUpdate> {
        let mut stale = std::mem::take(&mut self.affected);
        for id in std::mem::take(&mut self.changed) {
            stale.extend(
                self.list_candidates(id)
                    .into_iter()
                    .map(|(other, _)| other)
                    .chain([id]),
            );
        }
        let (mut updates, mut referrers) = (Vec::new(), BTreeSet::new());
        // Flows sort before pools, and add those that they touch or touched.
        while let Some(id) = stale.pop_first() {
            let Some(Entry { body, .. }) = self.entries.get(&id) else {
                continue;
            };
            let (contacts, end_flags) = match &body.outline {
                Outline::Flow { route, pools } => self.find_flow_contacts(id, body, route, *pools),
                Outline::Pool {
                    center, is_vessel, ..
                } => (
                    self.find_pool_contacts(id, body, *center, *is_vessel),
                    [0; 2],
                ),
            };
            let entry = self.entries.get_mut(&id).expect("it was just read");
            let others = std::mem::replace(&mut entry.contacts, contacts)
                .into_iter()
                .chain(entry.contacts.iter().copied())
                .map(|contact| contact.other);
            for other in others {
                if matches!((id, other), (BodyId::Flow(_), BodyId::Pool(_))) {
                    stale.insert(other);
                }
            }
            let station_count = if entry.contacts.is_empty() {
                0
            } else {
                entry.body.count_stations()
            };
            let (bounds, previous_station) = (entry.body.get_bounds(), entry.slot.get_index());
            updates.push(BodyUpdate {
                id,
                index: entry.body.index,
                first_station: self.stations.allocate(&mut entry.slot, station_count),
                end_flags,
            });
            if entry.slot.get_index() != previous_station {
                referrers.extend(self.tree.find_overlaps(bounds));
            }
            referrers.insert(id);
        }
        referrers.into_iter().for_each(|id| self.write_stations(id));
        updates
    }
}

pub(super) fn update_contacts(
    mut contacts: ResMut<Contacts>,
    mut tables: ResMut<LiquidTables>,
    mut warnings: ResMut<Warnings>,
) {
    for BodyUpdate {
        id,
        index,
        first_station,
        end_flags,
    } in contacts.refresh()
    {
        let (BodyId::Flow(entity) | BodyId::Pool(entity)) = id;
        let station = first_station
            .inspect_err(|error| {
                warnings.warn_once(
                    entity,
                    WarningKind::Input,
                    format_args!("{error}; it does not merge"),
                )
            })
            .unwrap_or(0);
        match id {
            BodyId::Flow(_) => tables.flows.modify(index, |record| {
                (record.first_station, record.end_flags) =
                    (station, end_flags[0] | end_flags[1] << 2)
            }),
            BodyId::Pool(_) => tables
                .pools
                .modify(index, |record| record.station = station),
        }
    }
}
