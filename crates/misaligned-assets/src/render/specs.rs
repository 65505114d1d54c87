//! Static descriptions of buffers, kernels and draws. Each is identified by its address.

use bevy::render::render_resource::{
    BindGroupLayoutDescriptor, BindGroupLayoutEntry, BindingType, BufferBindingType, BufferUsages,
    RenderPipelineDescriptor, ShaderStages,
};

/// The least `max_storage_buffer_binding_size` that WebGPU guarantees.
pub(crate) const MAX_BUFFER_BYTES: u64 = 128 << 20;

/// The threads in a workgroup of a kernel that has one thread for each record.
pub(crate) const WORKGROUP_SIZE: u32 = 64;

/// The most storage buffers that a kernel binds.
pub(crate) const MAX_KERNEL_BUFFERS: u32 = 10;

/// A hash key for a `static` description.
pub(crate) fn get_address<T>(spec: &'static T) -> usize {
    std::ptr::from_ref(spec).addr()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BufferKind {
    /// The CPU writes it. Its binding has at least this many bytes.
    Uniform(usize),
    /// The CPU writes it.
    Input,
    /// Kernels write it, and draws read it.
    Output,
}

pub(crate) struct BufferSpec {
    pub label: &'static str,
    /// Its `@binding` in the shaders.
    pub binding: u32,
    pub kind: BufferKind,
}

impl BufferSpec {
    pub const fn new(label: &'static str, binding: u32, kind: BufferKind) -> Self {
        Self {
            label,
            binding,
            kind,
        }
    }

    pub fn get_usage(&self) -> BufferUsages {
        BufferUsages::COPY_DST
            | match self.kind {
                BufferKind::Uniform(_) => BufferUsages::UNIFORM,
                BufferKind::Input => BufferUsages::STORAGE,
                BufferKind::Output => {
                    BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC
                }
            }
    }

    fn create_layout_entry(&self, visibility: ShaderStages) -> BindGroupLayoutEntry {
        let ty = match self.kind {
            BufferKind::Uniform(_) => BufferBindingType::Uniform,
            kind => BufferBindingType::Storage {
                read_only: kind == BufferKind::Input || visibility != ShaderStages::COMPUTE,
            },
        };
        BindGroupLayoutEntry {
            binding: self.binding,
            visibility,
            ty: BindingType::Buffer {
                ty,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        }
    }
}

/// The buffers of the bind group `EFFECT_GROUP`, and the stages that see each run of them.
pub(crate) struct Bindings(pub &'static [(ShaderStages, &'static [&'static BufferSpec])]);

impl Bindings {
    pub fn iter(&self) -> impl Iterator<Item = (ShaderStages, &'static BufferSpec)> {
        (self.0.iter())
            .flat_map(|&(stages, buffers)| buffers.iter().map(move |&buffer| (stages, buffer)))
    }

    pub fn create_layout(&self) -> BindGroupLayoutDescriptor {
        let entries: Vec<_> = self
            .iter()
            .map(|(stages, buffer)| buffer.create_layout_entry(stages))
            .collect();
        BindGroupLayoutDescriptor::new("effect buffers", &entries)
    }
}

pub(crate) struct KernelSpec {
    /// Relative to the crate's `src`.
    pub shader: &'static str,
    pub entry_point: &'static str,
    pub bindings: &'static Bindings,
}

/// Where in a camera's frame a draw belongs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DrawPhase {
    /// In the opaque pass, the prepass and the shadow passes.
    Opaque,
    /// Blended, after all opaque and alpha-masked surfaces.
    Decal,
    /// Blended, in a pass that the effect runs itself.
    Blended,
}

pub(crate) struct DrawSpec {
    pub label: &'static str,
    /// Relative to the crate's `src`.
    pub shader: &'static str,
    /// The shader's `@if` flags. `MORPH` also adds the vertex attributes of the end pose.
    pub flags: &'static [&'static str],
    pub phase: DrawPhase,
    pub is_double_sided: bool,
    pub bindings: &'static Bindings,
    /// Adjusts its pipeline for a camera's main pass.
    pub customize: Option<fn(&mut RenderPipelineDescriptor)>,
}

pub(crate) static FRAME: BufferSpec = BufferSpec::new("effect frame", 0, BufferKind::Uniform(0));
pub(crate) static ROOTS: BufferSpec = BufferSpec::new("effect roots", 1, BufferKind::Input);
pub(crate) static VIEWS: BufferSpec =
    BufferSpec::new("effect views", 2, BufferKind::Uniform(256 * 224));
pub(crate) static ITEMS: BufferSpec = BufferSpec::new("effect items", 3, BufferKind::Output);
pub(crate) static COUNTERS: BufferSpec = BufferSpec::new("effect counters", 4, BufferKind::Output);
pub(crate) static STRIP_LENGTHS: BufferSpec =
    BufferSpec::new("effect strip lengths", 5, BufferKind::Input);
pub(crate) static DRAWS: BufferSpec = BufferSpec::new("effect draws", 6, BufferKind::Input);
pub(crate) static BLOCK_OFFSETS: BufferSpec =
    BufferSpec::new("effect block offsets", 7, BufferKind::Output);
pub(crate) static ENTRIES: BufferSpec = BufferSpec::new("effect entries", 8, BufferKind::Output);
pub(crate) static ARGUMENTS: BufferSpec =
    BufferSpec::new("effect indirect arguments", 9, BufferKind::Output);
