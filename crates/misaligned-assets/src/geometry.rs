//! Queries against the shapes that are drawn.

use std::f32::consts::TAU;

use bevy::{ecs::system::SystemParam, prelude::*, shape::RayCast3d};

use crate::{
    clock::EffectClock,
    exposure::{burst::BurstTime, state::DustState},
    instance::{looks::Looks, root::Root, transient::FadingOut},
    lod::index::SpatialIndex,
    settings::thought::ThoughtLook,
    thought::{
        outline::{CHURN_PERIOD, PoolOutline, Port},
        shape::route::Route,
        state::{FlowState, PoolState},
        tables::LiquidTables,
    },
};

const OUTLINE_POINT_COUNT: u32 = 64;

/// In root units.
const CENTERLINE_SPACING: f32 = 0.05;
const HIT_TOLERANCE: f32 = 0.002;

const MAX_RAY_STEPS: u32 = 256;

/// A plume with a smaller amount cannot be hit.
const MIN_DUST_AMOUNT: f32 = 0.02;

/// Where a ray meets an effect.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct EffectHit {
    /// The entity with the pool, the flow or the dust.
    pub root: Entity,
    /// From the ray's origin, in metres.
    pub distance: f32,
    /// In world space.
    pub position: Vec3,
    /// In world space.
    pub normal: Vec3,
}

type Effects = (
    &'static Root,
    AnyOf<(&'static PoolState, &'static FlowState, &'static DustState)>,
);

/// Ray casts against liquid and dust, and the outlines of pools and flows, as of the last frame.
///
/// Easing, [`FlowExtent`](crate::FlowExtent) and level geometry are included. For a ray, a flow is an
/// unbroken rivulet, so that a click between two slugs still hits it, and a plume is a capsule around
/// its densest part. Bursts and effects that are fading out cannot be hit.
#[derive(SystemParam)]
pub struct EffectGeometry<'w, 's> {
    roots: Query<'w, 's, Effects, (Without<FadingOut>, Without<BurstTime>)>,
    tables: Res<'w, LiquidTables>,
    index: Res<'w, SpatialIndex>,
    looks: Res<'w, Looks>,
    clock: Res<'w, EffectClock>,
}

/// In root space.
struct PoolSolid<'a> {
    state: &'a PoolState,
    outline: PoolOutline,
    /// From the pool's floor and height.
    axes: Mat3,
    height: f32,
}

impl PoolSolid<'_> {
    fn get_ground_height(&self, position: Vec2) -> f32 {
        self.state
            .basin
            .get_shown()
            .map_or(0.0, |basin| basin.sample_height(position))
    }

    fn get_signed_distance(&self, point: Vec3) -> f32 {
        let local = self.axes.transpose() * point;
        let rise = local.z - self.get_ground_height(local.xy());
        (local.xy().length() - self.outline.get_distance(local.xy().to_angle()))
            .max(rise - self.height)
            .max(-rise)
    }
}

/// In root space.
struct FlowSolid<'a> {
    route: &'a Route,
    /// The distances along the route between which it is wet.
    wet_range: [f32; 2],
    half_width: f32,
    half_height: f32,
    heading: f32,
}

impl FlowSolid<'_> {
    fn get_signed_distance(&self, point: Vec3) -> f32 {
        let margin = self
            .half_width
            .min(0.5 * (self.wet_range[1] - self.wet_range[0]));
        let distance = self
            .route
            .find_nearest(point)
            .0
            .max(self.wet_range[0] + margin)
            .min(self.wet_range[1] - margin);
        let frame = self.route.get_frame(distance);
        let offset = point - frame.position;
        (offset.length() - self.half_width)
            .max(offset.dot(frame.up) - (1.0 + ThoughtLook::LIFT) * self.half_height)
    }
}

/// Steps along `ray` from `distance` on until it meets the solid of `root`, or passes `max_distance`.
fn trace_ray(
    ray: Ray3d,
    [mut distance, max_distance]: [f32; 2],
    root: &Root,
    get_signed_distance: impl Fn(Vec3) -> f32,
) -> Option<(f32, Vec3)> {
    let origin = root.convert_to_root_space(ray.origin);
    for _ in 0..MAX_RAY_STEPS {
        let point = origin + ray.direction * (distance / root.scale);
        let gap = get_signed_distance(point);
        if gap < HIT_TOLERANCE {
            let gradient =
                Vec3::AXES.map(|axis| get_signed_distance(point + axis * HIT_TOLERANCE) - gap);
            return Some((distance, Vec3::from(gradient).normalize_or(-*ray.direction)));
        }
        // The distances are estimates, which slopes and uneven outlines make too large.
        distance += 0.6 * gap * root.scale;
        if distance > max_distance {
            break;
        }
    }
    None
}

impl EffectGeometry<'_, '_> {
    fn get_flow_solid<'a>(&self, root: &Root, state: &'a FlowState) -> Option<FlowSolid<'a>> {
        let (route, inputs) = state
            .route
            .get_shown()
            .zip(state.inputs)
            .filter(|_| !state.slot.is_empty())?;
        let ([quantities, heading], look) = (
            inputs.map(|eased| eased.get_value(&self.clock)),
            &self.looks.get(root.look_row).thought,
        );
        let [amount, _, dry_start, dry_end] = quantities.clamp(Vec4::ZERO, Vec4::ONE).to_array();
        let half_width = 0.5 * look.width * amount.sqrt();
        (half_width > HIT_TOLERANCE && dry_start + dry_end < 1.0).then(|| FlowSolid {
            route,
            wet_range: [dry_start, 1.0 - dry_end].map(|share| share * route.get_length()),
            half_width,
            half_height: look.get_half_height(half_width),
            heading: heading.x,
        })
    }

    fn get_pool_solid<'a>(
        &self,
        entity: Entity,
        root: &Root,
        state: &'a PoolState,
    ) -> Option<PoolSolid<'a>> {
        let record = self
            .tables
            .pools
            .get_records()
            .get(state.slot.get_index() as usize)
            .filter(|_| !state.slot.is_empty())?;
        let (amount, look) = (
            record.amount.get_value(&self.clock).x.clamp(0.0, 1.0),
            &self.looks.get(root.look_row).thought,
        );
        let axes = Mat3::from_cols(record.right, record.right.cross(record.up), record.up);
        let mut outline = PoolOutline::new(record, amount, look);
        let locate_port = |(flow, end): (Entity, u32)| {
            let (flow_root, (_, flow, _)) = self.roots.get(flow).ok()?;
            let flow = self.get_flow_solid(flow_root, flow?)?;
            let (unit, length) = (flow_root.scale / root.scale, flow.route.get_length());
            let distance = if end == 0 {
                outline.radius / unit
            } else {
                length - outline.radius / unit
            };
            let mouth = root.convert_to_root_space(flow_root.get_origin())
                + flow.route.get_frame(distance).position * unit;
            let port = Port {
                position: (axes.transpose() * mouth).xy(),
                half_width: flow.half_width * unit,
                outflow: if end == 0 {
                    flow.heading
                } else {
                    -flow.heading
                },
            };
            (flow.wet_range[0]..flow.wet_range[1])
                .contains(&distance)
                .then_some(port)
        };
        let mut height = record.vessel.y * amount;
        if record.vessel == Vec2::ZERO {
            let ports: Vec<Port> = self
                .tables
                .iter_links(entity)
                .filter_map(locate_port)
                .collect();
            let churn = state
                .churn_velocity
                .get_travel(state.anchor, self.clock.seconds())
                / f64::from(CHURN_PERIOD);
            outline.add_harmonics(root.variation, churn.rem_euclid(1.0) as f32, &ports, look);
            height = (1.0 + ThoughtLook::LIFT) * look.get_half_height(outline.radius);
        }
        (outline.radius > HIT_TOLERANCE).then_some(PoolSolid {
            state,
            outline,
            axes,
            height,
        })
    }

    fn cast_ray_at_root(&self, ray: Ray3d, entity: Entity, bounds: Aabb3d) -> Option<EffectHit> {
        let (root, (pool, flow, dust)) = self.roots.get(entity).ok()?;
        let start = RayCast3d::from_ray(ray, f32::MAX).aabb_intersection_at(&bounds)?;
        let range = [start, start + 2.0 * bounds.half_size().length()];
        let pool = pool
            .and_then(|state| self.get_pool_solid(entity, root, state))
            .and_then(|solid| {
                trace_ray(ray, range, root, |point| solid.get_signed_distance(point))
            });
        let flow = flow
            .and_then(|state| self.get_flow_solid(root, state))
            .and_then(|solid| {
                trace_ray(ray, range, root, |point| solid.get_signed_distance(point))
            });
        let dust = dust
            .filter(|state| !state.slot.is_empty())
            .and_then(|state| {
                let ([quantities, wind], look) = (
                    state.inputs?.map(|eased| eased.get_value(&self.clock)),
                    &self.looks.get(root.look_row).exposure,
                );
                let spine = Segment3d::new(
                    Vec3::ZERO,
                    root.get_up() * 0.6 * look.height * quantities.y
                        + wind.truncate() * 0.3 * look.life,
                );
                let get_signed_distance = |point: Vec3| {
                    spine.closest_point(point).distance(point) - 0.15 - 0.7 * look.spread
                };
                (quantities.x > MIN_DUST_AMOUNT)
                    .then(|| trace_ray(ray, range, root, get_signed_distance))?
            });
        let (distance, normal) = [pool, flow, dust]
            .into_iter()
            .flatten()
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(EffectHit {
            root: entity,
            distance,
            position: ray.get_point(distance),
            normal,
        })
    }

    /// The first hit on each root that `ray` meets and `filter` accepts, nearest first.
    pub fn cast_ray_all(&self, ray: Ray3d, filter: impl Fn(Entity) -> bool) -> Vec<EffectHit> {
        let roots = self
            .index
            .iter_roots_on_ray(ray)
            .filter(|&(root, _)| filter(root));
        let mut hits: Vec<EffectHit> = roots
            .filter_map(|(root, bounds)| self.cast_ray_at_root(ray, root, bounds))
            .collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.root.cmp(&b.root)));
        hits
    }

    /// The nearest hit. Other geometry does not block the ray.
    pub fn cast_ray(&self, ray: Ray3d) -> Option<EffectHit> {
        self.cast_ray_all(ray, |_| true).into_iter().next()
    }

    /// Points around the outline of the pool on `root`, on its ground and in world space. `None` if it
    /// is dry or hidden.
    pub fn get_pool_outline(&self, root: Entity) -> Option<Vec<Vec3>> {
        let (common, (pool, ..)) = self.roots.get(root).ok()?;
        let solid = self.get_pool_solid(root, common, pool?)?;
        let get_point = |index: u32| {
            let angle = TAU * index as f32 / OUTLINE_POINT_COUNT as f32;
            let position = Vec2::from_angle(angle) * solid.outline.get_distance(angle);
            common.get_origin()
                + solid.axes * position.extend(solid.get_ground_height(position)) * common.scale
        };
        Some((0..OUTLINE_POINT_COUNT).map(get_point).collect())
    }

    /// Evenly spaced points along the wet part of the route on `root`, on its surface and in world
    /// space. `None` if it is dry or hidden.
    pub fn get_flow_centerline(&self, root: Entity) -> Option<Vec<Vec3>> {
        let (common, (_, flow, _)) = self.roots.get(root).ok()?;
        let FlowSolid {
            route,
            wet_range: [start, end],
            ..
        } = self.get_flow_solid(common, flow?)?;
        let count = ((end - start) / CENTERLINE_SPACING).ceil().max(1.0);
        Some(
            (0..=count as u32)
                .map(|index| {
                    common.get_origin()
                        + route
                            .get_frame(start.lerp(end, index as f32 / count))
                            .position
                            * common.scale
                })
                .collect(),
        )
    }
}
