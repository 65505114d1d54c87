//! The draws of the liquid and of its contact shadow.

use bevy::render::render_resource::{RenderPipelineDescriptor, ShaderStages};

use crate::{
    render::specs::{Bindings, DrawPhase, DrawSpec, ENTRIES, FRAME, ROOTS},
    thought::shape::kernels::{
        GROUND_GRIDS, LOOKS, PLAIN_RINGS, POOL_SHAPES, RINGS, STATION_SAMPLES, STATIONS,
    },
};

static BINDINGS: Bindings = Bindings(&[
    (
        ShaderStages::VERTEX,
        &[&ROOTS, &ENTRIES, &RINGS, &PLAIN_RINGS],
    ),
    (
        ShaderStages::VERTEX_FRAGMENT,
        &[
            &FRAME,
            &LOOKS,
            &POOL_SHAPES,
            &STATIONS,
            &STATION_SAMPLES,
            &GROUND_GRIDS,
        ],
    ),
]);

/// `light_coated_surface` in lighting.wesl needs it.
fn enable_clearcoat(descriptor: &mut RenderPipelineDescriptor) {
    descriptor
        .vertex
        .shader_defs
        .push("STANDARD_MATERIAL_CLEARCOAT".into());
}

const fn describe_body(
    label: &'static str,
    flags: &'static [&'static str],
    is_double_sided: bool,
) -> DrawSpec {
    DrawSpec {
        label,
        shader: "thought/draw/liquid.wesl",
        flags,
        phase: DrawPhase::Opaque,
        is_double_sided,
        bindings: &BINDINGS,
        customize: Some(enable_clearcoat),
    }
}

const fn describe_skirt(
    label: &'static str,
    flags: &'static [&'static str],
    is_double_sided: bool,
) -> DrawSpec {
    DrawSpec {
        label,
        shader: "thought/draw/contact.wesl",
        flags,
        phase: DrawPhase::Decal,
        is_double_sided,
        bindings: &BINDINGS,
        customize: None,
    }
}

/// The draws of one variant of the shaders.
pub(crate) struct LiquidDraws {
    pub tube: DrawSpec,
    pub sheet: DrawSpec,
    pub pool: DrawSpec,
    pub ridge: DrawSpec,
    pub plain_ridge: DrawSpec,
    pub plain_pool: DrawSpec,
    pub tube_skirt: DrawSpec,
    pub sheet_skirt: DrawSpec,
    pub pool_skirt: DrawSpec,
}

macro_rules! describe_draws {
    ($($flag:literal)?) => {
        LiquidDraws {
            tube: describe_body("thought tube", &[$($flag)?], false),
            sheet: describe_body("thought sheet", &["MORPH", $($flag)?], false),
            pool: describe_body("thought pool", &["POOL", $($flag)?], false),
            // A ridge has no underside, and a pour is seen from all sides.
            ridge: describe_body("thought ridge", &["RIDGE", $($flag)?], true),
            plain_ridge: describe_body("thought plain ridge", &["RIDGE", "PLAIN"], true),
            plain_pool: describe_body("thought plain pool", &["POOL", "PLAIN", $($flag)?], false),
            tube_skirt: describe_skirt("thought tube skirt", &[], false),
            // A mirrored frame is upside down, and its skirt with it.
            sheet_skirt: describe_skirt("thought sheet skirt", &["MORPH"], true),
            pool_skirt: describe_skirt("thought pool skirt", &["POOL", $($flag)?], false),
        }
    };
}

/// The second variant merges bodies and follows uneven ground. A scene with neither has the first.
pub(crate) static DRAWS: [LiquidDraws; 2] = [describe_draws!(), describe_draws!("FITTED")];
