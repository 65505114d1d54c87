//! The nearest thing to our motes in `bevy_hanabi`.
//!
//! A mote is one triangle that is thrown up, blown through eddies, tumbles and settles, lit
//! by the sun and the ambient light. It is simulated once in a compute pass and lit at its
//! vertices. It starts again in place when its life is over, which spares hanabi all spawning.

use std::borrow::Cow;

use bevy::prelude::*;
use bevy_hanabi::prelude::*;

/// The way to the sun, on both sides.
pub const TO_SUN: Vec3 = Vec3::new(0.48, 0.8, 0.36);

const MOTION: &str = "
fn thrown() -> vec3<f32> {
    return vec3(0.0, 0.8, 0.0) + (frand3() - vec3(0.5, 0.0, 0.5)) * vec3(0.5, 0.9, 0.5);
}

fn fly(particle: ptr<function, Particle>, seconds: f32) {
    let place = (*particle).position * 5.0 + sim_params.time * 0.5;
    let air = vec3(0.6, -0.45, 0.03) + 0.25 * (sin(place.zxy) + cos(place.yzx));
    (*particle).velocity = mix((*particle).velocity, air, 0.45 * seconds);
    if (*particle).position.y >= 0.0 {
        (*particle).position += (*particle).velocity * seconds;
    }
}";

const BIRTH: &str = "
particle.f32x3_0 = SOURCE;
particle.position = particle.f32x3_0;
particle.velocity = thrown();
particle.f32x2_0 = frand2();
particle.f32_0 = 6.0 * frand();
for (var step = 0; step < 12; step++) {
    fly(&particle, particle.f32_0 / 12.0);
}";

const UPDATE: &str = "
particle.f32_0 += sim_params.delta_time;
if particle.f32_0 > 6.0 {
    particle.f32_0 = 0.0;
    particle.position = particle.f32x3_0;
    particle.velocity = thrown();
}
fly(&particle, sim_params.delta_time);";

const DRAW: &str = "
let heading = 6.283 * particle.f32x2_0.x;
let turn = particle.f32_0 * (1.3 + 4.4 * particle.f32x2_0.y);
axis_x = vec3(cos(heading), 0.0, sin(heading));
axis_y = vec3(-axis_x.z * cos(turn), sin(turn), axis_x.x * cos(turn));
size = vec3(SIZE * (0.72 + 0.7 * particle.f32x2_0.y * particle.f32x2_0.y));
let facing = normalize(cross(axis_x, axis_y) + vec3(0.0, 1.01, 0.0));
color = vec4(vec3(0.11, 0.008, 0.013) * (0.1 + 1.3 * saturate(dot(facing, SUN))), 1.0);";

#[derive(Clone, Reflect)]
enum Code {
    Birth(String),
    Update,
    Draw(String),
}

impl Modifier for Code {
    fn context(&self) -> ModifierContext {
        match self {
            Self::Birth(_) => ModifierContext::Init,
            Self::Update => ModifierContext::Update,
            Self::Draw(_) => ModifierContext::Render,
        }
    }

    fn as_render(&self) -> Option<&dyn RenderModifier> {
        Some(self)
    }

    /// The last three are the source, the mote's luck and its age.
    fn attributes(&self) -> Cow<'_, [Attribute]> {
        Cow::Borrowed(&[
            Attribute::POSITION,
            Attribute::VELOCITY,
            Attribute::F32X3_0,
            Attribute::F32X2_0,
            Attribute::F32_0,
        ])
    }

    fn boxed_clone(&self) -> BoxedModifier {
        Box::new(self.clone())
    }

    fn apply(&self, _: &mut Module, writer: &mut ShaderWriter) -> Result<(), ExprError> {
        writer.extra_code += MOTION;
        writer.main_code += if let Self::Birth(code) = self {
            code
        } else {
            UPDATE
        };
        Ok(())
    }
}

impl RenderModifier for Code {
    fn apply_render(&self, _: &mut Module, context: &mut RenderContext) -> Result<(), ExprError> {
        if let Self::Draw(code) = self {
            context.vertex_code += code;
        }
        Ok(())
    }

    fn boxed_render_clone(&self) -> Box<dyn RenderModifier> {
        Box::new(self.clone())
    }

    fn as_modifier(&self) -> &dyn Modifier {
        self
    }
}

/// How sources are divided among hanabi's effect instances.
#[derive(Debug, Clone, Copy)]
pub enum Grouping {
    InstancePerSource,
    SharedInstance,
}

impl Grouping {
    pub fn describe(self) -> &'static str {
        match self {
            Self::InstancePerSource => "bevy_hanabi, one instance for each root",
            Self::SharedInstance => "bevy_hanabi, one instance for many roots",
        }
    }
}

/// Sources that share one effect asset.
pub struct Emitters {
    pub sources: Vec<Vec3>,
    /// The length of a row, if `sources` fill a regular grid row by row.
    pub grid_column_count: Option<usize>,
    pub particles_per_source: u32,
    /// In metres.
    pub particle_radius: f32,
}

/// Spawns `emitters`, with their particle radius multiplied by `scale`.
pub fn spawn_emitters(world: &mut World, emitters: &Emitters, scale: f32, grouping: Grouping) {
    let wgsl = |point: Vec3| format!("vec3({:?}, {:?}, {:?})", point.x, point.y, point.z);
    let (sources, size) = (&emitters.sources[..], emitters.particle_radius * scale);
    let (instances, count, birth) = match grouping {
        Grouping::InstancePerSource => (
            sources,
            emitters.particles_per_source,
            // The first position is in the instance's space, and every restart in world space.
            BIRTH.replace("SOURCE", "vec3(0.0)") + "\nparticle.f32x3_0 = transform[3].xyz;",
        ),
        Grouping::SharedInstance => {
            let position = match emitters.grid_column_count {
                // A long table takes a software driver minutes to compile.
                Some(count) => {
                    let [across, back] = [1, count].map(|next| wgsl(sources[next] - sources[0]));
                    let origin = wgsl(sources[0]);
                    format!(
                        "{origin} + {across} * f32(source % {count}u) + {back} * f32(source / {count}u)"
                    )
                }
                None => {
                    let table: Vec<String> = sources.iter().copied().map(wgsl).collect();
                    format!("array({})[source]", table.join(", "))
                }
            };
            let declaration = format!("let source = u32(frand() * {0}.0) % {0}u;", sources.len());
            (
                &[Vec3::ZERO][..],
                emitters.particles_per_source * sources.len() as u32,
                declaration + &BIRTH.replace("SOURCE", &position),
            )
        }
    };
    let draw = DRAW
        .replace("SIZE", &format!("{size:?}"))
        .replace("SUN", &wgsl(TO_SUN));
    let asset = EffectAsset::new(
        count,
        SpawnerSettings::once((count as f32).into()),
        default(),
    )
    .with_alpha_mode(bevy_hanabi::AlphaMode::Opaque)
    .with_motion_integration(MotionIntegration::None)
    .init(Code::Birth(birth))
    .update(Code::Update)
    .render(Code::Draw(draw));
    let asset = world.add_asset(asset);
    let corner = |third: f32| Vec2::from_angle(third * std::f32::consts::TAU / 3.0);
    let mesh = world.add_asset(Triangle2d::new(corner(0.0), corner(1.0), corner(2.0)));
    for &source in instances {
        world.spawn((
            ParticleEffect::new(asset.clone()),
            EffectMesh(mesh.clone()),
            Transform::from_translation(source),
        ));
    }
}
