//! Compares the rings that the kernels generate with the CPU's evaluation of the same tiles.

use std::sync::mpsc;

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        renderer::{RenderDevice, RenderQueue},
    },
};
use misaligned_capture::Capture;
use misaligned_shapes::curves::smoothstep;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use wgpu::util::DownloadBuffer;

use super::{
    look_rows::LiquidLooks,
    shape::{
        kernels::{RING_BYTES, RINGS},
        profile::{FlowParameters, Gains, Regime, Tile},
    },
};
use crate::{
    instance::variation::Variation,
    prelude::*,
    render::{
        buffers::GpuBuffers,
        readback::DeviceCounters,
        specs::{BufferSpec, COUNTERS},
    },
    settings::thought::ThoughtLook,
};

const ROUTE_LENGTH: f32 = 9.0;

/// Within this distance of an end, a flow tapers and its meander fades.
const END_MARGIN: f32 = 0.6;

/// `STANDING_MEANDER` in cut.wesl.
const STANDING_MEANDER: f32 = 0.85;

/// The liquid at one ring of a route along +x.
struct RingSample {
    distance: f32,
    area: f32,
    offset: f32,
}

fn download_buffer(capture: &mut Capture, spec: &'static BufferSpec) -> Vec<u8> {
    let world = capture.app_mut().sub_app_mut(RenderApp).world_mut();
    let buffer = world.resource_mut::<GpuBuffers>().get_buffer(spec).clone();
    let (sender, receiver) = mpsc::channel();
    let (device, queue) = (
        world.resource::<RenderDevice>(),
        world.resource::<RenderQueue>(),
    );
    DownloadBuffer::read_buffer(
        device.wgpu_device(),
        queue,
        &(*buffer).slice(..),
        move |bytes| sender.send(bytes.unwrap().to_vec()).unwrap(),
    );
    capture.wait_for_device().unwrap();
    receiver.recv().unwrap()
}

fn download_rings(capture: &mut Capture) -> Vec<RingSample> {
    let counters: DeviceCounters = bytemuck::pod_read_unaligned(
        &download_buffer(capture, &COUNTERS)[..size_of::<DeviceCounters>()],
    );
    // `RING_ALLOCATOR` in jobs.wesl.
    let ring_count = counters.allocators[1];
    let bytes = download_buffer(capture, &RINGS);
    let rings = bytes.as_chunks::<{ RING_BYTES as usize }>().0[..ring_count as usize].iter();
    let read_ring = |bytes: &[u8]| {
        let words: [Vec3; 9] = bytemuck::pod_read_unaligned(&bytes[..108]);
        // The members of `Ring` in ring.wesl.
        let (center, across, own) = (
            words[0],
            Vec3::new(words[1].y, words[1].z, words[2].x),
            words[8],
        );
        RingSample {
            distance: center.x,
            area: own.x,
            offset: center.dot(across) + own.z,
        }
    };
    rings
        .map(|bytes| read_ring(bytes))
        .filter(|ring| (END_MARGIN..ROUTE_LENGTH - END_MARGIN).contains(&ring.distance))
        .collect()
}

/// At time 0, tile 0 starts where the route does.
fn evaluate_ring(flow: &FlowParameters, level: Level, distance: f32) -> RingSample {
    let cycles = distance / flow.look.cycle;
    let start = cycles.floor() * flow.look.cycle;
    let section = Tile::new(
        flow,
        cycles as i64,
        [start, ROUTE_LENGTH - start],
        [level.into(); 2],
    )
    .get_section(cycles.fract());
    let standing = flow
        .variation
        .derive(-4)
        .sample_wave((distance / STANDING_MEANDER).into());
    let meander = (section.sway + 0.5 * standing * flow.look.meander * flow.look.width)
        * 0.25.lerp(1.0, smoothstep(0.0, 0.4, flow.regime.joining));
    RingSample {
        distance,
        area: section.area * section.extent.spread.powi(2),
        offset: meander + section.extent.centre * section.area.max(0.0).sqrt(),
    }
}

#[test]
fn generated_rings_lie_on_the_cpu_profile_at_any_amount_rate_and_level() {
    let mut capture = Capture::new(MaterialEffectsPlugin)
        .unwrap()
        .waiting_for(|world| !world.resource::<EffectStats>().baking);
    let camera =
        Transform::from_xyz(0.5 * ROUTE_LENGTH, 6.0, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    capture
        .world_mut()
        .spawn((Camera3d::default(), camera, Capture::camera()));
    let look = ThoughtLook::default();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for case in 0..36 {
        let (seed, level) = (random.next_u64(), Level::ALL[case % 3]);
        let (amount, rate) = (
            (10 + random.next_u32() % 91) as f32 / 100.0,
            (random.next_u32() % 101) as f32 / 100.0,
        );
        let flow = ThoughtFlow::new([Vec3::ZERO, Vec3::X * ROUTE_LENGTH], amount, rate);
        let root = capture
            .world_mut()
            .spawn((flow, EffectSeed(seed), LevelOverride(level)))
            .id();
        capture
            .still(UVec2::new(32, 16), |world| {
                world.resource_mut::<EffectClock>().settle()
            })
            .unwrap();
        let rings = download_rings(&mut capture);
        assert!(rings.len() >= 10, "case {case} has {} rings", rings.len());

        let envelope = &capture.world().resource::<LiquidLooks>().sheets[0].envelope;
        let half_width = 0.5 * look.width * amount.sqrt();
        let flow = FlowParameters {
            look: &look,
            envelope,
            variation: Variation::from_seed(seed),
            half_width,
            regime: Regime::from_rate(rate, &look),
            directedness: 1.0,
            gains: Gains::new(&look, envelope).sample(rate),
        };
        for ring in rings {
            let expected = evaluate_ring(&flow, level, ring.distance);
            let area_error =
                (ring.area.max(0.0) - expected.area.max(0.0)).abs() / half_width.powi(2);
            let offset_error = (ring.offset - expected.offset).abs() / half_width;
            assert!(
                area_error < 0.01 && offset_error < 0.01,
                "{level}, amount {amount}, rate {rate}: {area_error} and {offset_error} at {} m",
                ring.distance
            );
        }
        capture.world_mut().despawn(root);
    }
}
