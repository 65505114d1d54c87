//! Creates and caches the pipelines of kernels and draws.

use bevy::{
    asset::RenderAssetUsages,
    core_pipeline::{core_3d::CORE_3D_DEPTH_FORMAT, prepass::prepass_target_descriptors},
    ecs::system::SystemParam,
    mesh::{MeshVertexBufferLayouts, PrimitiveTopology},
    pbr::{MeshPipeline, MeshPipelineKey, PrepassPipeline},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::*,
    shader::ShaderDefVal,
};

use super::{
    specs::{DrawPhase, DrawSpec, KernelSpec, get_address},
    template::TemplateVertex,
};

/// The bind group of a draw's buffers. Those before it are Bevy's view bindings.
pub(crate) const EFFECT_GROUP: usize = 2;

/// The bind group that an effect may add to a draw for each camera.
pub(crate) const DRAW_VIEW_GROUP: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MainPassKey {
    pub view_key: MeshPipelineKey,
    pub is_desaturating: bool,
}

/// Describes a prepass or a shadow pass.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct DepthPassKey {
    pub sample_count: u32,
    pub has_normals: bool,
    pub has_motion_vectors: bool,
    pub has_unclipped_depth: bool,
    pub inverts_culling: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PassKey {
    Main(MainPassKey),
    Depth(DepthPassKey),
}

/// Whether pipelines compile in the background. They are then queued before they are needed, as
/// nothing can be drawn with one meanwhile.
#[derive(Resource, Clone, Copy)]
pub(crate) struct CompilesInBackground(pub bool);

#[derive(Resource, Default)]
pub(crate) struct PipelineIds {
    draws: HashMap<(usize, PassKey), CachedRenderPipelineId>,
    kernels: HashMap<(usize, Option<BindGroupLayoutDescriptor>), CachedComputePipelineId>,
}

#[derive(SystemParam)]
pub(crate) struct Pipelines<'w> {
    pub cache: Res<'w, PipelineCache>,
    ids: ResMut<'w, PipelineIds>,
    compiles_in_background: Res<'w, CompilesInBackground>,
    mesh_pipeline: Res<'w, MeshPipeline>,
    prepass_pipeline: Res<'w, PrepassPipeline>,
    asset_server: Res<'w, AssetServer>,
}

/// The definitions of a kernel's shader.
///
/// The bind group for a camera comes first, if there is one. Lavapipe 22 corrupts its memory if a
/// kernel branches on its fourth uniform buffer, or a later one, at a constant offset.
pub(crate) fn get_kernel_defs(has_view_group: bool, flags: &[&'static str]) -> Vec<ShaderDefVal> {
    let groups = [("VIEW_GROUP", 0), ("EFFECT_GROUP", has_view_group.into())];
    let constants = groups.map(|(name, index)| ShaderDefVal::UInt(name.into(), index));
    flags
        .iter()
        .chain(&["COMPUTE"])
        .map(|&flag| flag.into())
        .chain(constants)
        .collect()
}

/// The definitions of a draw's shader, without those of its pass.
pub(crate) fn get_draw_defs(spec: &DrawSpec) -> Vec<ShaderDefVal> {
    let groups = [
        ("EFFECT_GROUP", EFFECT_GROUP),
        ("VIEW_GROUP", DRAW_VIEW_GROUP),
    ];
    let constants = groups.map(|(name, index)| ShaderDefVal::UInt(name.into(), index as u32));
    spec.flags
        .iter()
        .map(|&flag| flag.into())
        .chain(constants)
        .collect()
}

fn select_flags(
    flags: impl IntoIterator<Item = (&'static str, bool)>,
) -> impl Iterator<Item = ShaderDefVal> {
    flags
        .into_iter()
        .filter(|(_, is_set)| *is_set)
        .map(|(flag, _)| flag.into())
}

impl Pipelines<'_> {
    pub fn compiles_in_background(&self) -> bool {
        self.compiles_in_background.0
    }

    fn load_shader(&self, path: &str) -> Handle<Shader> {
        self.asset_server
            .load(format!("embedded://misaligned_assets/{path}"))
    }

    /// The pipeline of `kernel`. `flags` may vary only with `view_layout`.
    pub fn get_kernel(
        &mut self,
        kernel: &'static KernelSpec,
        view_layout: Option<&BindGroupLayoutDescriptor>,
        flags: &[&'static str],
    ) -> CachedComputePipelineId {
        let key = (get_address(kernel), view_layout.cloned());
        if let Some(&id) = self.ids.kernels.get(&key) {
            return id;
        }
        let id = self
            .cache
            .queue_compute_pipeline(ComputePipelineDescriptor {
                label: Some(kernel.entry_point.into()),
                layout: view_layout
                    .cloned()
                    .into_iter()
                    .chain([kernel.bindings.create_layout()])
                    .collect(),
                shader: self.load_shader(kernel.shader),
                shader_defs: get_kernel_defs(view_layout.is_some(), flags),
                entry_point: Some(kernel.entry_point.into()),
                zero_initialize_workgroup_memory: false,
                ..default()
            });
        self.ids.kernels.insert(key, id);
        id
    }

    pub fn get_draw(&mut self, spec: &'static DrawSpec, pass: PassKey) -> CachedRenderPipelineId {
        if let Some(&id) = self.ids.draws.get(&(get_address(spec), pass)) {
            return id;
        }
        let (mut descriptor, inverts_culling) = match pass {
            PassKey::Main(key) => (
                self.describe_main_pass(spec, key),
                key.view_key.contains(MeshPipelineKey::INVERT_CULLING),
            ),
            PassKey::Depth(key) => (self.describe_depth_pass(key), key.inverts_culling),
        };
        descriptor.label = Some(spec.label.into());
        descriptor.layout.truncate(EFFECT_GROUP);
        descriptor.layout.push(spec.bindings.create_layout());
        descriptor.primitive.cull_mode = (!spec.is_double_sided).then_some(if inverts_culling {
            Face::Front
        } else {
            Face::Back
        });
        descriptor.vertex.shader = self.load_shader(spec.shader);
        descriptor.vertex.shader_defs.extend(get_draw_defs(spec));
        descriptor.vertex.buffers =
            vec![TemplateVertex::create_layout(spec.flags.contains(&"MORPH"))];
        if let (PassKey::Main(_), Some(customize)) = (pass, spec.customize) {
            customize(&mut descriptor);
        }
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader = descriptor.vertex.shader.clone();
            fragment
                .shader_defs
                .clone_from(&descriptor.vertex.shader_defs);
        }
        let id = self.cache.queue_render_pipeline(descriptor);
        self.ids.draws.insert((get_address(spec), pass), id);
        id
    }

    /// Bevy's pipeline for a mesh in this view, which has its targets, view bindings and definitions.
    fn describe_main_pass(&self, spec: &DrawSpec, key: MainPassKey) -> RenderPipelineDescriptor {
        let topology = PrimitiveTopology::TriangleList;
        let mesh_layout = Mesh::new(topology, RenderAssetUsages::empty())
            .get_mesh_vertex_buffer_layout(&mut MeshVertexBufferLayouts::default());
        let mesh_key =
            key.view_key | MeshPipelineKey::from_primitive_topology_and_strip_index(topology, None);
        let mut descriptor = self
            .mesh_pipeline
            .specialize(mesh_key, &mesh_layout)
            .expect("it needs no vertex attribute");
        descriptor.vertex.shader_defs.extend(select_flags([(
            "DESATURATING_TONEMAPPER",
            key.is_desaturating,
        )]));
        if spec.phase != DrawPhase::Opaque {
            // Contact shadows start from the depth buffer, which a blended surface is not in.
            descriptor
                .vertex
                .shader_defs
                .retain(|definition| *definition != "CONTACT_SHADOWS".into());
            for target in descriptor
                .fragment
                .iter_mut()
                .flat_map(|fragment| &mut fragment.targets)
                .flatten()
            {
                target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            }
            if let Some(depth) = &mut descriptor.depth_stencil {
                depth.depth_write_enabled = Some(false);
            }
        }
        descriptor
    }

    fn describe_depth_pass(&self, key: DepthPassKey) -> RenderPipelineDescriptor {
        let bevy = &self.prepass_pipeline;
        let emulates_unclipped_depth =
            key.has_unclipped_depth && !bevy.depth_clip_control_supported;
        let has_targets = key.has_normals || key.has_motion_vectors;
        let has_fragment = has_targets || emulates_unclipped_depth;
        let flags = [
            ("PREPASS_PIPELINE", true),
            ("PREPASS_FRAGMENT", has_fragment),
            ("NORMAL_PREPASS", key.has_normals),
            ("MOTION_VECTOR_PREPASS", key.has_motion_vectors),
            ("EMULATE_UNCLIPPED_DEPTH", emulates_unclipped_depth),
        ];
        let view_layout = if key.has_motion_vectors {
            &bevy.view_layout_motion_vectors
        } else {
            &bevy.view_layout_no_motion_vectors
        };
        let targets = if has_targets {
            prepass_target_descriptors(key.has_normals, key.has_motion_vectors, false)
        } else {
            Vec::new()
        };
        RenderPipelineDescriptor {
            layout: vec![view_layout.clone(), bevy.empty_layout.clone()],
            vertex: VertexState {
                shader_defs: select_flags(flags).collect(),
                ..default()
            },
            fragment: has_fragment.then(|| FragmentState {
                targets,
                ..default()
            }),
            primitive: PrimitiveState {
                unclipped_depth: key.has_unclipped_depth && !emulates_unclipped_depth,
                ..default()
            },
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState {
                count: key.sample_count,
                ..default()
            },
            ..default()
        }
    }
}
