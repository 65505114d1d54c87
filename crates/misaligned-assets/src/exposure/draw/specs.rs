//! The buffers, the kernels and the draws of dust.

use bevy::render::render_resource::{binding_types::*, *};

use crate::render::specs::{
    Bindings,
    BufferKind::{Input, Output, Uniform},
    BufferSpec, DrawPhase, DrawSpec, ENTRIES, FRAME, ITEMS, KernelSpec, ROOTS, VIEWS,
};

/// The sizes in bytes of the records that only shaders define.
pub(crate) const PLUME_BYTES: u64 = 160;
pub(crate) const SCREEN_MOTE_BYTES: u64 = 32;

pub(crate) const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

pub(crate) static DUST: BufferSpec = BufferSpec::new("dust uniform", 15, Uniform(0));
pub(crate) static LOOKS: BufferSpec = BufferSpec::new("dust looks", 16, Uniform(256 * 64));
pub(crate) static LOOK_TABLES: BufferSpec = BufferSpec::new("dust look tables", 17, Input);
pub(crate) static SOURCES: BufferSpec = BufferSpec::new("dust sources", 18, Input);
pub(crate) static LEVELS: BufferSpec = BufferSpec::new("dust levels", 19, Input);
pub(crate) static BIRTHS: BufferSpec = BufferSpec::new("dust births", 20, Input);
pub(crate) static SCUFFS: BufferSpec = BufferSpec::new("dust scuffs", 21, Input);
pub(crate) static SUN_DIRECTIONS: BufferSpec =
    BufferSpec::new("dust sun directions", 22, Uniform(256 * 16));
pub(crate) static MOTE_JOBS: BufferSpec = BufferSpec::new("mote jobs", 23, Input);
pub(crate) static PLUMES: BufferSpec = BufferSpec::new("dust plumes", 24, Output);
pub(crate) static STAINS: BufferSpec = BufferSpec::new("dust stains", 25, Output);
pub(crate) static SPLATS: BufferSpec = BufferSpec::new("mote splats", 26, Output);
pub(crate) static LARGE_MOTES: BufferSpec = BufferSpec::new("large motes", 27, Output);
pub(crate) static ENCLOSURES: BufferSpec = BufferSpec::new("dust enclosures", 28, Input);
pub(crate) static DECAL_TRIANGLES: BufferSpec = BufferSpec::new("dust decal triangles", 29, Input);
/// Binding 0 of `VIEW_GROUP`, at a dynamic offset.
pub(crate) static DUST_VIEWS: BufferSpec = BufferSpec::new("dust views", 0, Uniform(0));

pub(crate) static SHAPE_DUST: KernelSpec = KernelSpec {
    shader: "exposure/sources.wesl",
    entry_point: "shape_dust",
    bindings: &Bindings(&[(
        ShaderStages::COMPUTE,
        &[
            &FRAME,
            &VIEWS,
            &DUST,
            &LOOKS,
            &SUN_DIRECTIONS,
            &ROOTS,
            &ITEMS,
            &LOOK_TABLES,
            &SOURCES,
            &LEVELS,
            &SCUFFS,
            &PLUMES,
            &STAINS,
        ],
    )]),
};

pub(crate) static MOTE_BINDINGS: Bindings = Bindings(&[(
    ShaderStages::COMPUTE,
    &[
        &FRAME,
        &DUST,
        &LOOKS,
        &ITEMS,
        &BIRTHS,
        &MOTE_JOBS,
        &PLUMES,
        &SPLATS,
        &LARGE_MOTES,
        &ENCLOSURES,
    ],
)]);

pub(crate) static MOTE_KERNELS: [KernelSpec; 2] = [
    KernelSpec {
        shader: "exposure/draw/rasterize.wesl",
        entry_point: "splat_motes",
        bindings: &MOTE_BINDINGS,
    },
    KernelSpec {
        shader: "exposure/draw/rasterize.wesl",
        entry_point: "rasterize_large_motes",
        bindings: &MOTE_BINDINGS,
    },
];

/// The layout of `VIEW_GROUP` in the mote kernels.
pub(crate) fn create_kernel_view_layout(is_multisampled: bool) -> BindGroupLayoutDescriptor {
    let depth = if is_multisampled {
        texture_depth_2d_multisampled()
    } else {
        texture_depth_2d()
    };
    BindGroupLayoutDescriptor::new(
        "dust kernel view",
        &BindGroupLayoutEntries::sequential(
            ShaderStages::COMPUTE,
            (uniform_buffer_sized(true, None), depth),
        ),
    )
}

/// The layout of `VIEW_GROUP` in the draws.
pub(crate) fn create_draw_view_layout() -> BindGroupLayoutDescriptor {
    let probes =
        texture_2d(TextureSampleType::Float { filterable: false }).visibility(ShaderStages::VERTEX);
    let light_samples = texture_2d(TextureSampleType::Float { filterable: false });
    let entries = (
        uniform_buffer_sized(true, None).visibility(ShaderStages::VERTEX_FRAGMENT),
        texture_depth_2d(),
        probes,
        light_samples,
    );
    BindGroupLayoutDescriptor::new(
        "dust draw view",
        &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
    )
}

fn add_view_group(descriptor: &mut RenderPipelineDescriptor) {
    descriptor.layout.push(create_draw_view_layout());
}

fn iter_targets(
    descriptor: &mut RenderPipelineDescriptor,
) -> impl Iterator<Item = &mut ColorTargetState> {
    descriptor
        .fragment
        .iter_mut()
        .flat_map(|fragment| &mut fragment.targets)
        .flatten()
}

fn customize_probes(descriptor: &mut RenderPipelineDescriptor) {
    descriptor.vertex.buffers.clear();
    // Dither would differ from probe to probe, and not from pixel to pixel.
    descriptor
        .vertex
        .shader_defs
        .retain(|definition| *definition != "DEBAND_DITHER".into());
    (descriptor.depth_stencil, descriptor.multisample) = Default::default();
    iter_targets(descriptor).for_each(|target| *target = LIGHT_FORMAT.into());
}

fn customize_mote_light(descriptor: &mut RenderPipelineDescriptor) {
    add_view_group(descriptor);
    customize_probes(descriptor);
}

fn customize_mote_color(descriptor: &mut RenderPipelineDescriptor) {
    add_view_group(descriptor);
    descriptor.vertex.buffers.clear();
}

fn customize_mote_depth(descriptor: &mut RenderPipelineDescriptor) {
    customize_mote_color(descriptor);
    iter_targets(descriptor).for_each(|target| target.write_mask = ColorWrites::empty());
    if let Some(depth) = &mut descriptor.depth_stencil {
        depth.depth_write_enabled = Some(true);
    }
}

const fn describe_draw(
    label: &'static str,
    shader: &'static str,
    bindings: &'static Bindings,
    customize: fn(&mut RenderPipelineDescriptor),
) -> DrawSpec {
    DrawSpec {
        label,
        shader,
        flags: &[],
        phase: DrawPhase::Blended,
        is_double_sided: true,
        bindings,
        customize: Some(customize),
    }
}

static MESH_BINDINGS: Bindings = Bindings(&[
    (
        ShaderStages::VERTEX,
        &[
            &DUST,
            &LOOKS,
            &ROOTS,
            &ENTRIES,
            &BIRTHS,
            &PLUMES,
            &STAINS,
            &DECAL_TRIANGLES,
        ],
    ),
    (ShaderStages::VERTEX_FRAGMENT, &[&ENCLOSURES]),
    (ShaderStages::FRAGMENT, &[&LOOK_TABLES]),
]);
static PROBE_BINDINGS: Bindings = Bindings(&[(
    ShaderStages::FRAGMENT,
    &[&DUST, &LOOKS, &BIRTHS, &PLUMES, &ENCLOSURES],
)]);
static COMPOSITE_BINDINGS: Bindings = Bindings(&[
    (ShaderStages::VERTEX_FRAGMENT, &[&SPLATS]),
    (ShaderStages::FRAGMENT, &[&LOOK_TABLES]),
]);

pub(crate) static STAIN: DrawSpec = DrawSpec {
    is_double_sided: false,
    ..describe_draw(
        "dust stains",
        "exposure/draw/stain.wesl",
        &MESH_BINDINGS,
        add_view_group,
    )
};
pub(crate) static PROJECTED_STAIN: DrawSpec = DrawSpec {
    flags: &["PROJECTED"],
    is_double_sided: false,
    ..describe_draw(
        "projected dust stains",
        "exposure/draw/stain.wesl",
        &MESH_BINDINGS,
        add_view_group,
    )
};
pub(crate) static HAZE: DrawSpec = describe_draw(
    "dust haze",
    "exposure/draw/haze.wesl",
    &MESH_BINDINGS,
    add_view_group,
);
pub(crate) static PROBES: DrawSpec = describe_draw(
    "dust probes",
    "exposure/draw/probes.wesl",
    &PROBE_BINDINGS,
    customize_probes,
);
pub(crate) static MOTE_LIGHT: DrawSpec = DrawSpec {
    flags: &["LIGHT_SAMPLES"],
    ..describe_draw(
        "mote light",
        "exposure/draw/composite.wesl",
        &COMPOSITE_BINDINGS,
        customize_mote_light,
    )
};
pub(crate) static MOTE_COLOR: DrawSpec = describe_draw(
    "mote color",
    "exposure/draw/composite.wesl",
    &COMPOSITE_BINDINGS,
    customize_mote_color,
);
pub(crate) static MOTE_DEPTH: DrawSpec = DrawSpec {
    flags: &["DEPTH_ONLY"],
    ..describe_draw(
        "mote depth",
        "exposure/draw/composite.wesl",
        &COMPOSITE_BINDINGS,
        customize_mote_depth,
    )
};
