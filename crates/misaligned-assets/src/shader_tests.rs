//! Composes every variant of every shader as Bevy's pipeline cache does, and validates it with naga.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    render::render_resource::RenderPipelineDescriptor,
    shader::{ShaderCache, ShaderCacheError, ShaderCacheSource, ShaderDefVal, ValidateShader},
};
use misaligned_capture::Capture;
use wgpu::naga::{
    Module, TypeInner,
    front::wgsl,
    valid::{Capabilities, ValidationFlags, Validator},
};

use crate::{
    MaterialEffectsPlugin,
    exposure::{
        draw::{specs as dust, view_uniform::DustViewUniform},
        history::Birth,
        look_rows::DustLookRecord,
        tables::{DustUniform, LevelRecord, MoteJob, ScuffRecord, SourceRecord, StainRecord},
    },
    instance::root::RootRecord,
    render::{
        kernels::{DrawRecord, FrameUniform, LIST_KERNELS},
        pipelines::{get_draw_defs, get_kernel_defs},
        readback::DeviceCounters,
        specs::DrawPhase,
        views::CullingView,
    },
    screen::records::ScreenRecord,
    thought::{
        contacts::StationRecord,
        draw::specs as liquid,
        look_rows::LiquidLookRecord,
        shape::{kernels as liquid_kernels, route::SpanRecord},
        tables::{FlowRecord, LiquidUniform, PoolRecord},
    },
};

type Flags = &'static [&'static str];

const LOAD_TIMEOUT: Duration = Duration::from_secs(30);

/// Bevy's flags for the main pass: the smallest set, then two that enable each optional feature.
const MAIN_PASSES: [Flags; 3] = [
    &["SHADOW_FILTER_METHOD_HARDWARE_2X2"],
    &[
        "SHADOW_FILTER_METHOD_GAUSSIAN",
        "AREA_LIGHT_LUTS",
        "DISTANCE_FOG",
        "TONEMAP_IN_SHADER",
        "TONEMAP_METHOD_TONY_MC_MAPFACE",
        "DEBAND_DITHER",
        "DESATURATING_TONEMAPPER",
        "VERTEX_NORMALS",
        "VERTEX_UVS_A",
    ],
    &[
        "SHADOW_FILTER_METHOD_TEMPORAL",
        "AREA_LIGHT_LUTS",
        "ATMOSPHERE",
        "ENVIRONMENT_MAP",
        "IRRADIANCE_VOLUME",
        "IRRADIANCE_VOLUMES_ARE_USABLE",
        "CLUSTERED_DECALS_ARE_USABLE",
        "LIGHT_TEXTURES",
        "VERTEX_NORMALS",
    ],
];

/// The flags of a shadow pass, of one without depth clamping, and of a prepass with every output.
const DEPTH_PASSES: [Flags; 3] = [
    &["PREPASS_PIPELINE"],
    &[
        "PREPASS_PIPELINE",
        "PREPASS_FRAGMENT",
        "EMULATE_UNCLIPPED_DEPTH",
    ],
    &[
        "PREPASS_PIPELINE",
        "PREPASS_FRAGMENT",
        "NORMAL_PREPASS",
        "MOTION_VECTOR_PREPASS",
    ],
];

/// A shader with entry points, and one set of definitions that it is specialised with.
struct Variant {
    /// Relative to `src`.
    path: &'static str,
    definitions: Vec<ShaderDefVal>,
}

impl Variant {
    fn new(path: &'static str, mut definitions: Vec<ShaderDefVal>, flags: Flags) -> Self {
        definitions.extend(flags.iter().map(|&flag| ShaderDefVal::from(flag)));
        Self { path, definitions }
    }
}

fn list_kernel_variants() -> Vec<Variant> {
    let frame_kernels = [
        &LIST_KERNELS[0],
        &liquid_kernels::SHAPE_POOLS,
        &liquid_kernels::SHAPE_FLOWS,
        &liquid_kernels::CLASSIFY_TILES,
        &liquid_kernels::GENERATE_RINGS,
        &liquid_kernels::LIMIT_CASTER_SLOPES,
        &liquid_kernels::SAMPLE_STATIONS,
        &dust::SHAPE_DUST,
    ];
    let mote_flags: [Flags; 2] = [&[], &["MULTISAMPLED"]];
    let mote_variants = mote_flags.map(|flags| {
        Variant::new(
            dust::MOTE_KERNELS[0].shader,
            get_kernel_defs(true, &[]),
            flags,
        )
    });
    let frame_variants =
        frame_kernels.map(|kernel| Variant::new(kernel.shader, get_kernel_defs(false, &[]), &[]));
    frame_variants.into_iter().chain(mote_variants).collect()
}

fn list_variants() -> Vec<Variant> {
    let liquid_draws = liquid::DRAWS.iter().flat_map(|draws| {
        [
            &draws.tube,
            &draws.sheet,
            &draws.pool,
            &draws.ridge,
            &draws.plain_ridge,
            &draws.plain_pool,
            &draws.tube_skirt,
            &draws.sheet_skirt,
            &draws.pool_skirt,
        ]
    });
    let dust_draws = [
        &dust::PROJECTED_STAIN,
        &dust::STAIN,
        &dust::HAZE,
        &dust::PROBES,
        &dust::MOTE_LIGHT,
        &dust::MOTE_COLOR,
        &dust::MOTE_DEPTH,
    ];
    let mut variants = list_kernel_variants();
    for draw in liquid_draws.chain(dust_draws) {
        let mut descriptor = RenderPipelineDescriptor::default();
        descriptor.vertex.shader_defs = get_draw_defs(draw);
        if draw.phase == DrawPhase::Opaque {
            variants.extend(
                DEPTH_PASSES.map(|flags| Variant::new(draw.shader, get_draw_defs(draw), flags)),
            );
        }
        draw.customize
            .inspect(|customize| customize(&mut descriptor));
        variants.extend(
            MAIN_PASSES.map(|flags| {
                Variant::new(draw.shader, descriptor.vertex.shader_defs.clone(), flags)
            }),
        );
    }
    variants.extend(MAIN_PASSES.map(|flags| {
        Variant::new(
            "screen/screen.wesl",
            vec!["STANDARD_MATERIAL_CLEARCOAT".into()],
            flags,
        )
    }));
    variants.push(Variant::new(
        "bin/misaligned-effects/scene/tank.wesl",
        Vec::new(),
        MAIN_PASSES[1],
    ));
    variants
}

fn find_shader_files(directory: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(find_shader_files(&path));
        } else if path
            .extension()
            .is_some_and(|extension| extension == "wesl")
        {
            files.push(path);
        }
    }
    files
}

fn validate_module(
    (): &(),
    source: ShaderCacheSource,
    _: &ValidateShader,
) -> Result<Module, ShaderCacheError> {
    let ShaderCacheSource::Wgsl(source) = source else {
        panic!("expected WGSL");
    };
    let module = wgsl::parse_str(&source)
        .map_err(|error| ShaderCacheError::CreateShaderModule(error.emit_to_string(&source)))?;
    assert!(!module.entry_points.is_empty());
    Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map_err(|error| ShaderCacheError::CreateShaderModule(error.emit_to_string(&source)))?;
    Ok(module)
}

/// Bevy's shader libraries and the plugin's, as a running app has them.
struct ShaderValidator {
    capture: Capture,
    cache: ShaderCache<Module, ()>,
    entry_shaders: BTreeMap<&'static str, Handle<Shader>>,
}

impl ShaderValidator {
    fn new() -> Self {
        Self {
            capture: Capture::new(MaterialEffectsPlugin).unwrap(),
            cache: ShaderCache::new((), validate_module),
            entry_shaders: default(),
        }
    }

    fn compose_variant(&mut self, Variant { path, definitions }: &Variant) -> Arc<Module> {
        if !self.entry_shaders.contains_key(path) {
            let shader = self.add_shader(
                path,
                fs::read_to_string(Path::new("src").join(path)).unwrap(),
            );
            self.entry_shaders.insert(path, shader);
        }
        self.validate(&self.entry_shaders[path].clone(), definitions)
            .unwrap_or_else(|error| panic!("{path} with {definitions:?}: {error}"))
    }

    fn add_shader(&mut self, path: &str, source: String) -> Handle<Shader> {
        let shader = Shader::from_wesl(source, format!("embedded://misaligned_assets/{path}"));
        self.capture.world_mut().add_asset(shader)
    }

    fn validate(
        &mut self,
        shader: &Handle<Shader>,
        own_definitions: &[ShaderDefVal],
    ) -> Result<Arc<Module>, ShaderCacheError> {
        let constants = [
            ("MATERIAL_BIND_GROUP", 3),
            ("TONEMAPPING_LUT_TEXTURE_BINDING_INDEX", 18),
            ("TONEMAPPING_LUT_SAMPLER_BINDING_INDEX", 19),
        ];
        let common_flags = [
            "AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_3",
            "AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_6",
            "VERTEX_OUTPUT_INSTANCE_INDEX",
        ];
        let mut definitions: Vec<_> = constants
            .map(|(name, value)| ShaderDefVal::UInt(name.into(), value))
            .into();
        definitions.extend(common_flags.map(ShaderDefVal::from));
        definitions.extend_from_slice(own_definitions);

        let deadline = Instant::now() + LOAD_TIMEOUT;
        loop {
            match self.cache.get(0, shader.id(), &definitions) {
                // Libraries load asynchronously.
                Err(
                    ShaderCacheError::ShaderNotLoaded(_)
                    | ShaderCacheError::ShaderImportNotYetAvailable,
                ) if Instant::now() < deadline => self.copy_loaded_shaders(shader),
                result => return result,
            }
        }
    }

    fn copy_loaded_shaders(&mut self, entry: &Handle<Shader>) {
        self.capture.step(Duration::ZERO).unwrap();
        let shaders = self.capture.world().resource::<Assets<Shader>>();
        let entry_path = &shaders.get(entry).unwrap().import_path;
        self.cache = ShaderCache::new((), validate_module);
        for (id, shader) in shaders.iter() {
            if id == entry.id() || shader.import_path != *entry_path {
                self.cache.set_shader(id, shader.clone());
            }
        }
    }
}

#[test]
fn every_shader_variant_is_valid() {
    let mut validator = ShaderValidator::new();
    for variant in list_variants() {
        validator.compose_variant(&variant);
    }

    // An integer output needs flat interpolation. Only naga's validator reports that.
    let source = "struct Output { @builtin(position) clip: vec4<f32>, @location(0) index: u32 }
        @vertex fn vertex() -> Output { return Output(); }";
    let invalid = validator.add_shader("invalid.wesl", source.into());
    let error = validator.validate(&invalid, &[]).unwrap_err().to_string();
    assert!(error.contains("interpolat"), "{error}");
}

#[test]
fn the_variant_table_covers_every_entry_shader_and_flag() {
    let variants = list_variants();
    let definitions: Vec<_> = variants
        .iter()
        .flat_map(|variant| &variant.definitions)
        .collect();
    let mut entry_paths = BTreeSet::new();
    for path in find_shader_files(Path::new("src")) {
        let source = fs::read_to_string(&path).unwrap();
        let conditions = source
            .split("@if(")
            .skip(1)
            .chain(source.split("@elif(").skip(1));
        let flags = conditions
            .flat_map(|rest| rest.lines().next())
            .flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
            .filter(|flag| !flag.is_empty());
        for flag in flags {
            assert!(
                definitions.contains(&&flag.to_string().into()),
                "{flag} in {}",
                path.display()
            );
        }
        if ["@fragment", "@vertex", "@compute"]
            .iter()
            .any(|stage| source.contains(stage))
        {
            entry_paths.insert(path);
        }
    }
    let tested_paths = variants
        .iter()
        .map(|variant| Path::new("src").join(variant.path));
    assert_eq!(entry_paths, tested_paths.collect());
}

#[test]
fn every_record_has_the_same_size_in_rust_and_in_the_shaders() {
    let expected_sizes = [
        ("frame_Frame", size_of::<FrameUniform>()),
        ("frame_Root", size_of::<RootRecord>()),
        ("CullingView", size_of::<CullingView>()),
        ("DrawRecord", size_of::<DrawRecord>()),
        ("Counters", size_of::<DeviceCounters>()),
        ("LiquidLook", size_of::<LiquidLookRecord>()),
        ("LiquidUniform", size_of::<LiquidUniform>()),
        ("PoolRecord", size_of::<PoolRecord>()),
        ("FlowRecord", size_of::<FlowRecord>()),
        ("route_Span", size_of::<SpanRecord>()),
        ("PoolShape", liquid_kernels::POOL_SHAPE_BYTES as usize),
        ("records_Flow", liquid_kernels::FLOW_BYTES as usize),
        ("TileJob", liquid_kernels::TILE_JOB_BYTES as usize),
        ("ring_Ring", liquid_kernels::RING_BYTES as usize),
        ("PlainRing", liquid_kernels::PLAIN_RING_BYTES as usize),
        ("DustLook", size_of::<DustLookRecord>()),
        ("DustUniform", size_of::<DustUniform>()),
        ("DustView", size_of::<DustViewUniform>()),
        ("Source", size_of::<SourceRecord>()),
        ("Level", size_of::<LevelRecord>()),
        ("Birth", size_of::<Birth>()),
        ("Stain", size_of::<StainRecord>()),
        ("Scuff", size_of::<ScuffRecord>()),
        ("stations_Station", size_of::<StationRecord>()),
        (
            "StationSample",
            liquid_kernels::STATION_SAMPLE_BYTES as usize,
        ),
        ("MoteJob", size_of::<MoteJob>()),
        ("Plume", dust::PLUME_BYTES as usize),
        ("ScreenMote", dust::SCREEN_MOTE_BYTES as usize),
        ("Screen", size_of::<ScreenRecord>()),
    ];
    let mut validator = ShaderValidator::new();
    let mut sizes = BTreeSet::new();
    let screen = list_variants()
        .into_iter()
        .find(|variant| variant.path == "screen/screen.wesl");
    for variant in list_kernel_variants().into_iter().chain(screen) {
        for (_, data_type) in validator.compose_variant(&variant).types.iter() {
            if let (Some(name), TypeInner::Struct { span, .. }) =
                (&data_type.name, &data_type.inner)
            {
                sizes.insert((name.clone(), *span as usize));
            }
        }
    }
    for (suffix, expected_size) in expected_sizes {
        // The name of an imported type has its module's path as a prefix.
        let matches = sizes
            .iter()
            .filter(|(name, _)| name == suffix || name.ends_with(&format!("_{suffix}")));
        assert_eq!(
            matches.map(|(_, size)| *size).collect::<Vec<_>>(),
            [expected_size],
            "{suffix} in {sizes:?}"
        );
    }
}
