//! The one material that all screens share, and the records, cells and glyphs that it reads.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    mesh::{MeshTag, MeshVertexBufferLayoutRef},
    pbr::{MaterialPipeline, MaterialPipelineKey, MeshPipelineKey},
    prelude::*,
    render::{
        render_asset::RenderAssets,
        render_resource::{
            AsBindGroup, Extent3d, Face, RenderPipelineDescriptor, SpecializedMeshPipelineError,
            TextureDimension, TextureFormat,
        },
        storage::{GpuShaderBuffer, ShaderBuffer},
    },
    shader::ShaderRef,
};
use misaligned_terminal::Atlas;

use super::{channels::Channels, records::ScreenTable, state::ScreenState};
use crate::render::{
    buffers::{GpuBuffers, get_buffer_size},
    specs::{BufferKind, BufferSpec},
};

/// `ATLAS_COLUMNS` in screen.wesl.
const ATLAS_COLUMNS: usize = 128;

static SCREENS: BufferSpec = BufferSpec::new("screens", 100, BufferKind::Input);
static CELLS: BufferSpec = BufferSpec::new("screen cells", 102, BufferKind::Input);

/// Its buffers have no assets. [`upload_screens`] publishes them under these handles.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Phosphor {
    #[storage(100, read_only, visibility(fragment))]
    screens: Handle<ShaderBuffer>,
    #[storage(102, read_only, visibility(fragment))]
    cells: Handle<ShaderBuffer>,
    #[texture(103)]
    #[sampler(104)]
    atlas: Handle<Image>,
}

impl Material for Phosphor {
    fn fragment_shader() -> ShaderRef {
        "embedded://misaligned_assets/screen/screen.wesl".into()
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut descriptor.fragment {
            // `light_coated_surface` in lighting.wesl needs it.
            fragment
                .shader_defs
                .push("STANDARD_MATERIAL_CLEARCOAT".into());
        }
        if key.mesh_key.contains(MeshPipelineKey::INVERT_CULLING) {
            descriptor.primitive.cull_mode = Some(Face::Front);
        }
        Ok(())
    }
}

/// It is created with the first screen, so a game without screens never builds the atlas.
#[derive(Resource)]
pub(super) struct ScreenMaterial {
    handle: Handle<Phosphor>,
    material: Phosphor,
    /// The sizes of the two buffers when the material was last bound.
    buffer_sizes: [u64; 2],
}

fn create_atlas_image() -> Image {
    let tiles = Atlas::get().tiles();
    let (width, height) = (
        ATLAS_COLUMNS * Atlas::TILE_WIDTH,
        tiles.len().div_ceil(ATLAS_COLUMNS) * Atlas::TILE_HEIGHT,
    );
    let mut texels = vec![0; width * height];
    for (index, tile) in tiles.iter().enumerate() {
        let (left, top) = (
            index % ATLAS_COLUMNS * Atlas::TILE_WIDTH,
            index / ATLAS_COLUMNS * Atlas::TILE_HEIGHT,
        );
        for (y, row) in tile.chunks(Atlas::TILE_WIDTH).enumerate() {
            texels[(top + y) * width + left..][..row.len()].copy_from_slice(row);
        }
    }
    let size = Extent3d {
        width: width as u32,
        height: height as u32,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new(
        size,
        TextureDimension::D2,
        texels,
        TextureFormat::R8Unorm,
        // The main world keeps it, so that it can be uploaded again after a lost device.
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::linear();
    image
}

pub(super) fn create_material(world: &mut World) {
    let [screens, cells] =
        [(); 2].map(|()| world.resource::<Assets<ShaderBuffer>>().reserve_handle());
    let material = Phosphor {
        screens,
        cells,
        atlas: world.add_asset(create_atlas_image()),
    };
    let handle = world.resource::<Assets<Phosphor>>().reserve_handle();
    world.insert_resource(ScreenMaterial {
        handle,
        material,
        buffer_sizes: [0; 2],
    });
}

fn count_cell_bytes(channels: &Channels) -> u64 {
    (channels.get_word_count() * size_of::<u32>()) as u64
}

type ScreenMesh = (
    Entity,
    &'static ScreenState,
    Option<&'static mut MeshTag>,
    Option<&'static MeshMaterial3d<Phosphor>>,
);

/// Gives each screen the material and its record's index, and binds the material again whenever one
/// of its buffers may have been replaced.
pub(super) fn attach_material(
    mut screens: Query<ScreenMesh>,
    (mut material, mut assets): (ResMut<ScreenMaterial>, ResMut<Assets<Phosphor>>),
    (table, channels): (Res<ScreenTable>, Res<Channels>),
    mut commands: Commands,
) -> Result {
    let buffer_sizes = [
        size_of_val(table.get_records()) as u64,
        count_cell_bytes(&channels),
    ]
    .map(get_buffer_size);
    if material.buffer_sizes != buffer_sizes {
        material.buffer_sizes = buffer_sizes;
        assets.insert(&material.handle, material.material.clone())?;
    }
    for (entity, state, tag, attached) in &mut screens {
        let expected_tag = MeshTag::new(state.slot.get_index());
        // A screen from a saved scene has a handle to no asset.
        match tag.filter(|_| attached.is_some_and(|attached| attached.0 == material.handle)) {
            Some(mut tag) => _ = tag.set_if_neq(expected_tag),
            None => {
                _ = commands
                    .entity(entity)
                    .try_insert((MeshMaterial3d(material.handle.clone()), expected_tag))
            }
        }
    }
    Ok(())
}

pub(super) fn detach_material(event: On<Remove<ScreenState>>, mut commands: Commands) {
    commands
        .entity(event.entity)
        .try_remove::<(MeshMaterial3d<Phosphor>, MeshTag)>();
}

pub(super) fn upload_screens(
    main_world: &mut World,
    render_world: &mut World,
    buffers: &mut GpuBuffers,
) {
    let Some(ScreenMaterial { material, .. }) = main_world.get_resource() else {
        return;
    };
    let ids = [material.screens.id(), material.cells.id()];
    buffers.upload(&SCREENS, &mut main_world.resource_mut::<ScreenTable>());
    let channels = main_world.resource::<Channels>();
    let is_new = buffers.reserve(&CELLS, count_cell_bytes(channels));
    for (offset, words) in channels.list_uploads(is_new) {
        buffers.write(&CELLS, offset, words);
    }

    let mut assets = render_world.resource_mut::<RenderAssets<GpuShaderBuffer>>();
    for (id, spec) in ids.into_iter().zip([&SCREENS, &CELLS]) {
        let buffer = buffers.get_buffer(spec);
        if assets
            .get(id)
            .is_none_or(|published| published.buffer.id() != buffer.id())
        {
            assets.insert(
                id,
                GpuShaderBuffer {
                    buffer: buffer.clone(),
                    label: spec.label.into(),
                    buffer_usage: spec.get_usage(),
                    had_data: false,
                },
            );
        }
    }
}
