//! Prepares the textures, the uniforms and the pipelines with which each camera draws dust.

use bevy::{
    camera::MainPassResolutionOverride,
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    ecs::{entity::EntityHashMap, query::QueryData, system::SystemParam},
    prelude::*,
    render::{
        camera::TemporalJitter,
        render_resource::*,
        renderer::RenderDevice,
        texture::TextureCache,
        view::{ExtractedView, ViewDepthStencilTexture},
    },
};

use super::{
    specs,
    surface_depth::SurfacePhases,
    view_uniform::{DustViewUniform, PaddedUniform},
};
use crate::{
    exposure::{plan::MOTES_PER_THREAD, tables::DustFrame},
    instance::mirror::Mirror,
    render::{
        buffers::GpuBuffers,
        draws::ViewDraws,
        kernels::PreparedFrame,
        pipelines::{PassKey, Pipelines},
        specs::DrawSpec,
        views::EffectView,
    },
};

/// `PROBES_PER_PLUME` and `PROBE_TEXTURE_WIDTH` in probe_layout.wesl.
const PROBES_PER_PLUME: u32 = 4;
const PROBE_TEXTURE_WIDTH: u32 = 256;

/// A pipeline and its `EFFECT_GROUP`.
pub(super) type BoundPipeline = (CachedRenderPipelineId, BindGroup);

pub(super) struct MotePasses {
    pub kernels: [CachedComputePipelineId; 2],
    /// `VIEW_GROUP` and `EFFECT_GROUP` of the kernels.
    pub kernel_bind_groups: [BindGroup; 2],
    pub splats: Buffer,
    pub splat_bytes: u64,
    /// Six for each region.
    pub vertex_count: u32,
    pub light_samples: TextureView,
    pub light_pipeline: BoundPipeline,
    /// The colour, and if a later pass reads the depth buffer, the depth.
    pub composites: Vec<BoundPipeline>,
}

/// What one camera draws dust with.
pub(super) struct DustView {
    /// The dynamic offsets of the uniforms of the back and the front pass.
    pub uniform_offsets: [u32; 2],
    /// `VIEW_GROUP` of the draws.
    pub bind_group: BindGroup,
    /// The same without the light samples, for the pass that writes them.
    pub light_bind_group: BindGroup,
    pub probes: Option<(TextureView, BoundPipeline)>,
    pub motes: Option<MotePasses>,
    /// The depth of the scene's transparent surfaces, if it has any.
    pub surface_depth: Option<TextureView>,
    /// Whether the back pass has to precede Bevy's transmissive pass.
    pub has_transmissive: bool,
    /// Whether motes are drawn after temporal anti-aliasing, which would average them away.
    pub defers_motes: bool,
}

#[derive(Resource, Default)]
pub(crate) struct DustViews {
    pub(super) views: EntityHashMap<DustView>,
    /// The cameras in which another effect, such as depth of field, samples the depth buffer.
    depth_readers: Vec<Entity>,
    uniforms: Mirror<PaddedUniform>,
}

/// Lets the mote kernels sample each camera's depth buffer.
pub(super) fn enable_depth_sampling(
    frame: &DustFrame,
    cameras: &mut Query<(Entity, &mut Camera3d)>,
    views: &mut DustViews,
) {
    views.depth_readers.clear();
    for (entity, mut camera) in cameras
        .iter_mut()
        .filter(|_| frame.uniform.source_count > 0)
    {
        let usages = TextureUsages::from(camera.depth_texture_usages);
        if usages.contains(TextureUsages::TEXTURE_BINDING) {
            views.depth_readers.push(entity);
        }
        camera.depth_texture_usages = (usages | TextureUsages::TEXTURE_BINDING).into();
    }
}

#[derive(QueryData)]
pub(crate) struct CameraComponents {
    view: &'static ExtractedView,
    depth: &'static ViewDepthStencilTexture,
    resolution_override: Option<&'static MainPassResolutionOverride>,
    has_jitter: Has<TemporalJitter>,
}

#[derive(SystemParam)]
pub(crate) struct ViewResources<'w> {
    device: Res<'w, RenderDevice>,
    textures: ResMut<'w, TextureCache>,
    buffers: ResMut<'w, GpuBuffers>,
    pipelines: Pipelines<'w>,
}

impl ViewResources<'_> {
    fn get_texture(
        &mut self,
        label: &'static str,
        size: UVec2,
        format: TextureFormat,
    ) -> TextureView {
        let descriptor = TextureDescriptor {
            label: Some(label),
            size: Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        self.textures.get(&self.device, descriptor).default_view
    }

    fn bind_pipeline(&mut self, spec: &'static DrawSpec, pass: PassKey) -> BoundPipeline {
        (
            self.pipelines.get_draw(spec, pass),
            self.buffers
                .get_bind_group(spec.bindings, &self.pipelines.cache),
        )
    }

    fn create_view_bind_group(
        &mut self,
        layout: &BindGroupLayoutDescriptor,
        textures: &[&TextureView],
    ) -> BindGroup {
        let uniform = BufferBinding {
            buffer: self.buffers.get_buffer(&specs::DUST_VIEWS),
            offset: 0,
            size: BufferSize::new(size_of::<DustViewUniform>() as u64),
        };
        let resources = std::iter::once(BindingResource::Buffer(uniform)).chain(
            textures
                .iter()
                .map(|texture| BindingResource::TextureView(texture)),
        );
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(
            "dust view",
            &self.pipelines.cache.get_bind_group_layout(layout),
            &entries,
        )
    }

    fn prepare_motes(
        &mut self,
        camera: &CameraComponentsItem,
        uniform: &DustViewUniform,
        pass: PassKey,
        writes_depth: bool,
    ) -> Option<MotePasses> {
        let is_multisampled = camera.depth.texture().sample_count() > 1;
        let layout = specs::create_kernel_view_layout(is_multisampled);
        let flags: &[_] = if is_multisampled {
            &["MULTISAMPLED"]
        } else {
            &[]
        };
        let depth = camera
            .depth
            .attachment
            .depth_stencil_views()
            .depth_only_view()?;
        let composites = [&specs::MOTE_COLOR]
            .into_iter()
            .chain(writes_depth.then_some(&specs::MOTE_DEPTH));
        Some(MotePasses {
            kernels: specs::MOTE_KERNELS
                .each_ref()
                .map(|kernel| self.pipelines.get_kernel(kernel, Some(&layout), flags)),
            kernel_bind_groups: [
                self.create_view_bind_group(&layout, &[depth]),
                self.buffers
                    .get_bind_group(&specs::MOTE_BINDINGS, &self.pipelines.cache),
            ],
            splats: self.buffers.get_buffer(&specs::SPLATS).clone(),
            splat_bytes: uniform.count_splat_bytes(),
            vertex_count: 6 * uniform.region_counts.element_product(),
            light_samples: self.get_texture(
                "mote light samples",
                uniform.get_light_size(),
                specs::LIGHT_FORMAT,
            ),
            light_pipeline: self.bind_pipeline(&specs::MOTE_LIGHT, pass),
            composites: composites
                .map(|spec| self.bind_pipeline(spec, pass))
                .collect(),
        })
    }
}

pub(crate) fn prepare_dust_views(
    cameras: Query<CameraComponents>,
    (frame, view_draws): (Res<DustFrame>, Res<ViewDraws>),
    (mut prepared, mut dust_views): (ResMut<PreparedFrame>, ResMut<DustViews>),
    mut surfaces: SurfacePhases,
    mut resources: ViewResources,
) {
    let DustViews {
        views,
        depth_readers,
        uniforms,
    } = &mut *dust_views;
    views.clear();
    let (source_count, mote_count) = (
        frame.uniform.source_count,
        frame.uniform.mote_thread_count * MOTES_PER_THREAD,
    );
    if source_count + frame.uniform.scuff_count == 0 {
        return;
    }
    let create_uniform = |(index, view): (u32, &EffectView)| {
        let (pass, camera) = (
            PassKey::Main(view.main_pass?),
            cameras.get(view.entity).ok()?,
        );
        let size = camera
            .resolution_override
            .map_or(camera.view.viewport.zw(), |size| size.0);
        if size.min_element() == 0 {
            return None;
        }
        // An upscaler's output does not have the size of the depth buffer's contents.
        let defers_motes = (camera.has_jitter && camera.resolution_override.is_none()).into();
        Some((
            view.entity,
            pass,
            DustViewUniform {
                index,
                defers_motes,
                ..DustViewUniform::new(camera.view, size, &frame.mote_bounds)
            },
            camera,
        ))
    };
    let camera_views: Vec<_> = (0..)
        .zip(&prepared.views)
        .filter_map(create_uniform)
        .collect();
    uniforms.replace_all(camera_views.iter().flat_map(|&(_, _, uniform, _)| {
        [0, 1].map(|is_front_pass| {
            PaddedUniform(
                DustViewUniform {
                    is_front_pass,
                    ..uniform
                },
                default(),
            )
        })
    }));
    resources.buffers.upload(&specs::DUST_VIEWS, uniforms);
    if mote_count > 0 {
        // Cameras draw in turn, and share these two.
        resources.buffers.reserve(
            &specs::SPLATS,
            camera_views
                .iter()
                .map(|(_, _, uniform, _)| uniform.count_splat_bytes())
                .max()
                .unwrap_or(0),
        );
        resources.buffers.reserve(
            &specs::LARGE_MOTES,
            u64::from(mote_count) * specs::SCREEN_MOTE_BYTES,
        );
    }

    for (index, (entity, pass, uniform, camera)) in (0..).zip(camera_views) {
        let retained = camera.view.retained_view_entity;
        let has_surfaces = surfaces.queue_pipelines(retained, &resources.pipelines.cache);
        let depth_size = camera.depth.texture().size();
        let surface_size = if has_surfaces {
            UVec2::new(depth_size.width, depth_size.height)
        } else {
            UVec2::ONE
        };
        let surface_label = if has_surfaces {
            "transparent surface depth"
        } else {
            "no transparent surface"
        };
        let surface_depth =
            resources.get_texture(surface_label, surface_size, CORE_3D_DEPTH_FORMAT);
        let probe_row_count = (source_count * PROBES_PER_PLUME)
            .div_ceil(PROBE_TEXTURE_WIDTH)
            .max(1);
        let probes = resources.get_texture(
            "dust probes",
            UVec2::new(PROBE_TEXTURE_WIDTH, probe_row_count),
            specs::LIGHT_FORMAT,
        );

        let needs_pipelines =
            mote_count > 0 || (source_count > 0 && resources.pipelines.compiles_in_background());
        let motes = needs_pipelines
            .then(|| {
                resources.prepare_motes(&camera, &uniform, pass, depth_readers.contains(&entity))
            })
            .flatten()
            .filter(|_| mote_count > 0);
        let call_count = view_draws.count_blended(entity)
            + motes
                .as_ref()
                .map_or(0, |motes| motes.composites.len() as u32);
        prepared.draw_count += call_count * (1 + u32::from(has_surfaces));
        let light_samples = motes.as_ref().map_or(&probes, |motes| &motes.light_samples);
        let [bind_group, light_bind_group] = [light_samples, &probes].map(|light_samples| {
            resources.create_view_bind_group(
                &specs::create_draw_view_layout(),
                &[&surface_depth, &probes, light_samples],
            )
        });
        let view = DustView {
            uniform_offsets: [0, 1]
                .map(|pass| (2 * index + pass) * size_of::<PaddedUniform>() as u32),
            bind_group,
            light_bind_group,
            probes: (source_count > 0)
                .then(|| (probes, resources.bind_pipeline(&specs::PROBES, pass))),
            motes,
            surface_depth: has_surfaces.then_some(surface_depth),
            has_transmissive: surfaces.has_transmissive(retained),
            defers_motes: uniform.defers_motes != 0,
        };
        views.insert(entity, view);
    }
}
