//! Rows 1 to 3: dust against `bevy_hanabi`.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_hanabi::HanabiPlugin;
use misaligned_assets::*;
use misaligned_capture::{Capture, RgbImage};
use misaligned_stage::Failure;

use super::Cases;
use crate::{
    case::{Case, Target},
    coverage::{count_covered_pixels, match_coverage},
    hanabi::{self, Emitters, Grouping},
    lab::scene::floor_plan::FloorPlan,
    machines::{View, create_corner_view},
    scene::{BenchmarkScene, FRAME_TIME, FrameCost, IMAGE_SIZE, Session, compare_frame_costs},
};

/// A scene with no geometry. Its shadow-casting sun and its lamp select the shader variant that
/// our particles have in a game. Hanabi's shader reads neither.
fn create_empty_scene(
    session: &mut Session,
    name: &str,
    view: &View,
    plugin: impl Plugin,
) -> Result<BenchmarkScene, Failure> {
    session.create_scene(name, |app| {
        app.add_plugins(plugin)
            .insert_resource(ClearColor(Color::srgb(0.7, 0.7, 0.7)));
        let world = app.world_mut();
        let sun = DirectionalLight {
            illuminance: 4000.0,
            shadow_maps_enabled: true,
            ..default()
        };
        world.spawn((
            sun,
            Transform::default().looking_to(-hanabi::TO_SUN, Vec3::Y),
        ));
        let lamp = PointLight {
            intensity: 1e5,
            ..default()
        };
        world.spawn((lamp, Transform::from_xyz(0.0, 4.0, 0.0)));
        world.spawn((
            Camera3d::default(),
            Tonemapping::Linear,
            view.clone(),
            Capture::camera(),
        ));
    })
}

/// The scenes of one comparison.
struct Comparison<'a> {
    session: &'a mut Session,
    name: String,
    view: View,
    bare: BenchmarkScene,
    background: RgbImage,
}

/// The cost of one of hanabi's set-ups.
struct PeerResult {
    grouping: Grouping,
    cost: FrameCost,
    pixels: f64,
}

impl<'a> Comparison<'a> {
    fn new(session: &'a mut Session, name: String, view: View) -> Result<Self, Failure> {
        let mut bare = create_empty_scene(session, "empty", &view, |_: &mut App| {})?;
        Ok(Self {
            background: bare.render_still(IMAGE_SIZE)?,
            session,
            name,
            view,
            bare,
        })
    }

    /// Returns our scene and its image.
    fn create_our_scene(
        &mut self,
        side: &str,
        look: &EffectLook,
        dust: &ExposureDust,
        sources: &[Vec3],
        level: Option<Level>,
    ) -> Result<(BenchmarkScene, RgbImage), Failure> {
        let name = format!("{}-{side}", self.name);
        let mut scene = create_empty_scene(self.session, &name, &self.view, MaterialEffectsPlugin)?;
        let world = scene.world_mut();
        world.insert_resource(look.clone());
        world.insert_resource(ForcedLevel(level));
        world.spawn_batch(
            sources
                .iter()
                .map(|&source| (dust.clone(), Transform::from_translation(source))),
        );
        let image = scene.render_still(IMAGE_SIZE)?;
        Ok((scene, image))
    }

    /// Returns hanabi's scene, with its particles scaled to cover `pixels`, and what they cover.
    fn create_peer_scene(
        &mut self,
        emitters: &[Emitters],
        grouping: Grouping,
        pixels: f64,
    ) -> Result<(BenchmarkScene, f64), Failure> {
        let name = format!("{}-hanabi-{grouping:?}", self.name);
        match_coverage(pixels, |scale| {
            let mut scene = create_empty_scene(self.session, &name, &self.view, HanabiPlugin)?;
            for emitters in emitters {
                hanabi::spawn_emitters(scene.world_mut(), emitters, scale, grouping);
            }
            // Hanabi spawns particles a few frames after its shaders have compiled.
            for _ in 0..3 {
                scene.capture.frame(UVec2::new(16, 9), FRAME_TIME)?;
            }
            let pixels = count_covered_pixels(&scene.render_still(IMAGE_SIZE)?, &self.background);
            Ok((scene, pixels))
        })
    }

    /// Measures `ours` and both of hanabi's set-ups. Returns our cost, and theirs, fastest first.
    fn measure(
        mut self,
        ours: &mut BenchmarkScene,
        emitters: &[Emitters],
        pixels: f64,
        software_frame_count: usize,
    ) -> Result<(FrameCost, [PeerResult; 2]), Failure> {
        let groupings = [Grouping::InstancePerSource, Grouping::SharedInstance];
        let (mut first, first_pixels) = self.create_peer_scene(emitters, groupings[0], pixels)?;
        let (mut second, second_pixels) = self.create_peer_scene(emitters, groupings[1], pixels)?;
        let [ours, first, second, bare] = self.session.measure_interleaved(
            [ours, &mut first, &mut second, &mut self.bare],
            software_frame_count,
        )?;
        let mut peers = [
            (groupings[0], first, first_pixels),
            (groupings[1], second, second_pixels),
        ]
        .map(|(grouping, samples, pixels)| PeerResult {
            grouping,
            cost: samples.subtract(&bare),
            pixels,
        });
        peers.sort_by(|a, b| a.cost.wall.total_cmp(&b.cost.wall));
        Ok((ours.subtract(&bare), peers))
    }
}

fn compare_with_faster_peer(
    work: String,
    cost: FrameCost,
    pixels: f64,
    [faster, slower]: &[PeerResult; 2],
    target: Target,
) -> Case {
    compare_frame_costs(
        work,
        faster.grouping.describe(),
        [cost, faster.cost],
        target,
    )
    .note("its other set-up ms", slower.cost.wall)
    .note("pixels", pixels)
    .note("its pixels", faster.pixels)
}

/// Rows 1 and 2: close particles and nothing else. `min_speedup` is the target.
pub fn measure_particles(
    session: &mut Session,
    root_count: u32,
    particles_per_root: u32,
    min_speedup: f64,
) -> Result<Case, Failure> {
    let plan = FloorPlan::new(root_count);
    let sources: Vec<Vec3> = plan.bays().map(|bay| 0.5 * bay).collect();
    let distance = 0.4 * plan.size().x + 2.0;
    let eye = Transform::from_xyz(1.5, 0.8 * distance, distance)
        .looking_at(Vec3::new(1.5, 0.0, 0.12 * distance), Vec3::Y);

    let mut look = EffectLook::default();
    look.exposure.motes = particles_per_root;
    look.exposure.haze = 0.0;
    // About one pixel across, as in a close plume.
    look.exposure.mote_size = (0.002 * distance).min(0.1);
    let dust = ExposureDust {
        amount: 1.0,
        emission: 1.0,
        ..default()
    };

    let name = format!("particles-{root_count}x{particles_per_root}");
    let mut comparison = Comparison::new(session, name, (eye, Projection::default()))?;
    let (mut ours, image) =
        comparison.create_our_scene("ours", &look, &dust, &sources, Some(Level::Close))?;
    let pixels = count_covered_pixels(&image, &comparison.background);
    assert_eq!(
        ours.get_stats().motes,
        root_count * particles_per_root,
        "every root is in view"
    );
    let emitters = Emitters {
        sources,
        grid_column_count: Some(plan.grid.x as usize),
        particles_per_source: particles_per_root,
        particle_radius: look.exposure.mote_size,
    };
    let frame_count = if root_count * particles_per_root > 100_000 {
        5
    } else {
        15
    };
    let (cost, peers) = comparison.measure(&mut ours, &[emitters], pixels, frame_count)?;
    let work = format!("{root_count} roots × {particles_per_root} particles");
    Ok(compare_with_faster_peer(
        work,
        cost,
        pixels,
        &peers,
        Target::Faster(min_speedup),
    ))
}

/// Emitters for the close and the medium roots of `scene`, with as many particles in all as it has.
fn create_lod_emitters(scene: &mut BenchmarkScene, look: &ExposureLook) -> [Emitters; 2] {
    let stats = scene.get_stats().clone();
    let close_equivalents =
        stats.roots.close as f32 + stats.roots.medium as f32 * look.medium_share;
    let world = scene.world_mut();
    [(Level::Close, 1.0), (Level::Medium, look.medium_share)].map(|(level, share)| {
        let mut roots = world.query::<(&ShownLevel, &Transform)>();
        let roots = roots.iter(world).filter(|(shown, _)| shown.get() == level);
        Emitters {
            sources: roots.map(|(_, transform)| transform.translation).collect(),
            grid_column_count: None,
            particles_per_source: (stats.motes as f32 * share / close_equivalents).round() as u32,
            particle_radius: look.mote_size / share.sqrt(),
        }
    })
}

/// Row 3: 1,000 roots with the full look. Hanabi draws only our particles, and no far root.
pub fn measure_dust_with_lod(session: &mut Session) -> Cases {
    let sources: Vec<Vec3> = FloorPlan::new(1000).bays().collect();
    let dust = ExposureDust {
        amount: 0.5,
        emission: 0.7,
        residue: 0.65,
        ..default()
    };
    let mut look = EffectLook::default();
    // Beyond the defaults, so that the wide camera has enough close and medium roots.
    [look.lod.medium_from, look.lod.far_from] = [22.0, 78.0];
    let close_count = (look.exposure.motes as f32 * dust.amount) as u32;
    (look.lod.close_motes, look.lod.medium_motes) = (4 * close_count, 8 * close_count);

    let mut comparison = Comparison::new(session, "dust".into(), create_corner_view(1000))?;
    let (mut ours, image) = comparison.create_our_scene("ours", &look, &dust, &sources, None)?;
    let total_pixels = count_covered_pixels(&image, &comparison.background);
    let stats = ours.get_stats().clone();
    assert!(
        stats.roots.close >= 4 && stats.roots.medium >= 40,
        "{stats:?}"
    );
    let emitters = create_lod_emitters(&mut ours, &look.exposure);

    // Only the particles differ between two images in which they are crimson and as grey as the
    // background.
    let airborne_dust = ExposureDust {
        residue: 0.0,
        ..dust
    };
    let (_, crimson) =
        comparison.create_our_scene("crimson", &look, &airborne_dust, &sources, None)?;
    look.exposure.colors = LookGradient(vec![(0.0, Rgb::hex(0xB3B3B3)), (1.0, Rgb::hex(0xB3B3B3))]);
    let (_, grey) = comparison.create_our_scene("grey", &look, &airborne_dust, &sources, None)?;
    let pixels = count_covered_pixels(&crimson, &grey);

    let (cost, peers) = comparison.measure(&mut ours, &emitters, pixels, 15)?;
    let cpu_peer = std::cmp::min_by(&peers[0], &peers[1], |a, b| {
        a.cost.cpu.total_cmp(&b.cost.cpu)
    });
    let work = "1000 dust roots with LOD, haze and residue";
    Ok(vec![
        compare_with_faster_peer(work.into(), cost, pixels, &peers, Target::Faster(1.0))
            .note("pixels with haze and residue", total_pixels)
            .note("particles", stats.motes.into())
            .note("close", stats.roots.close.into())
            .note("medium", stats.roots.medium.into()),
        Case::new(
            "The same, CPU time",
            cpu_peer.grouping.describe(),
            [cost.cpu, cpu_peer.cost.cpu],
            Target::Faster(5.0),
        ),
    ])
}
