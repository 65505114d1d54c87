//! Meshes in flat chalk colours. Lengths are in metres.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

/// Walls and cabinets.
pub const CHALK: Srgba = Srgba::rgb(0.88, 0.89, 0.89);
/// Trim.
pub const PUTTY: Srgba = Srgba::rgb(0.68, 0.705, 0.715);
/// Slats and fittings.
pub const SLATE: Srgba = Srgba::rgb(0.3, 0.325, 0.35);
/// Openings.
pub const PITCH: Srgba = Srgba::rgb(0.1, 0.108, 0.12);

/// The UV of every block. A texture that shades the floor has to be white there.
pub const UNSHADED: Vec2 = Vec2::new(0.5, 0.97);

/// The matte material for these meshes.
pub fn material() -> StandardMaterial {
    StandardMaterial {
        perceptual_roughness: 1.0,
        reflectance: 0.0,
        ..default()
    }
}

/// A material that shows one colour in any light. With an alpha below 1 it is tinted glass.
pub fn unlit(colour: LinearRgba) -> StandardMaterial {
    let alpha_mode = if colour.alpha < 1.0 {
        AlphaMode::Multiply
    } else {
        AlphaMode::Opaque
    };
    StandardMaterial {
        base_color: colour.into(),
        unlit: true,
        alpha_mode,
        ..default()
    }
}

/// The mesh of some blocks. Unless it is `detailed`, only their bulk is built, with sharp edges.
pub fn mesh(blocks: impl IntoIterator<Item = Block>, detailed: bool) -> Mesh {
    let mut mesh = Builder::default();
    for block in blocks
        .into_iter()
        .filter(|block| detailed || block.is_bulky())
    {
        mesh.block(Block {
            bevel: if detailed { block.bevel } else { 0.0 },
            ..block
        });
    }
    mesh.build()
}

/// A box with rounded edges.
#[derive(Debug, Clone, Copy)]
pub struct Block {
    /// Its middle.
    pub centre: Vec3,
    /// Its width, height and depth.
    pub size: Vec3,
    /// The radius of its edges.
    pub bevel: f32,
    /// Its one flat colour.
    pub colour: Srgba,
}

impl Block {
    /// A block by the middle of its underside.
    pub fn at(foot: impl Into<Vec3>, size: impl Into<Vec3>, bevel: f32, colour: Srgba) -> Self {
        let size = size.into();
        Self {
            centre: foot.into() + Vec3::Y * 0.5 * size.y,
            size,
            bevel,
            colour,
        }
    }

    /// Whether it is large enough to matter in a crowd, and to shade the floor.
    pub fn is_bulky(&self) -> bool {
        self.size.min_element() > 0.3
    }
}

/// Less of the room's light reaches low, upright faces.
fn shade(position: Vec3, normal: Vec3) -> f32 {
    0.72.lerp(1.0, (position.y / 1.2 + normal.y).clamp(0.0, 1.0))
}

/// A mesh of blocks and floors under construction. Colours are in its vertices.
#[derive(Default)]
pub struct Builder {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<Vec4>,
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
}

impl Builder {
    fn vertex(&mut self, position: Vec3, normal: Vec3, colour: Srgba, shade: f32, uv: Vec2) {
        self.positions.push(position);
        self.normals.push(normal);
        self.colours
            .push((LinearRgba::from(colour).to_vec3() * shade).extend(1.0));
        self.uvs.push(uv);
    }

    /// Joins the last `rows` × `columns` vertices, which face `row direction × column direction`.
    fn grid(&mut self, rows: usize, columns: usize) {
        let first = self.positions.len() - rows * columns;
        for cell in (0..(rows - 1) * columns).filter(|cell| (cell + 1) % columns != 0) {
            let [a, b] = [first + cell, first + cell + columns].map(|index| index as u32);
            self.indices.extend([a, b, b + 1, a, b + 1, a + 1]);
        }
    }

    /// Adds a block.
    pub fn block(
        &mut self,
        Block {
            centre,
            size,
            bevel,
            colour,
        }: Block,
    ) {
        let (half, core) = (0.5 * size, 0.5 * size - bevel);
        let stops = |axis: usize| match bevel {
            0.0 => vec![-half[axis], half[axis]],
            ..0.08 => vec![-half[axis], -core[axis], core[axis], half[axis]],
            _ => {
                let between = core[axis] + 0.4 * bevel;
                vec![
                    -half[axis],
                    -between,
                    -core[axis],
                    core[axis],
                    between,
                    half[axis],
                ]
            }
        };
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let (down, across) = ((axis + 1) % 3, (axis + 2) % 3);
            for a in stops(down) {
                for b in stops(across) {
                    let mut point = Vec3::ZERO;
                    (point[axis], point[down], point[across]) = (sign * half[axis], sign * a, b);
                    let inner = point.clamp(-core, core);
                    let normal = (point - inner).normalize_or(Vec3::AXES[axis] * sign);
                    let position = centre + inner + normal * bevel;
                    self.vertex(position, normal, colour, shade(position, normal), UNSHADED);
                }
            }
            self.grid(stops(down).len(), stops(across).len());
        }
    }

    /// Adds a level rectangle, which darkens towards the back wall at `wall`.
    pub fn floor(
        &mut self,
        area: Rect,
        height: f32,
        wall: f32,
        colour: Srgba,
        uv: impl Fn(Vec2) -> Vec2,
    ) {
        let near_wall = [0.08, 0.25, 0.6, 1.3]
            .map(|gap| wall + gap)
            .into_iter()
            .filter(|&z| area.min.y < z && z < area.max.y);
        let rows: Vec<f32> = [area.min.y]
            .into_iter()
            .chain(near_wall)
            .chain([area.max.y])
            .collect();
        for &z in &rows {
            for x in [area.min.x, area.max.x] {
                let shade = 1.0 - 0.36 * (-(z - wall) / 0.35).exp() * f32::from(z < wall + 1.2);
                self.vertex(
                    Vec3::new(x, height, z),
                    Vec3::Y,
                    colour,
                    shade,
                    uv(Vec2::new(x, z)),
                );
            }
        }
        self.grid(rows.len(), 2);
    }

    /// Adds the seams between the tiles in one area of a [`floor`](Self::floor). Tiles start at
    /// `corner`, which is at the back wall.
    pub fn seams(
        &mut self,
        area: Rect,
        corner: Vec2,
        [tile, width]: [f32; 2],
        colour: Srgba,
        uv: impl Fn(Vec2) -> Vec2,
    ) {
        for (axis, height) in [(0, 0.0005), (1, 0.0008)] {
            let first = ((area.min[axis] - corner[axis]) / tile - 1e-3)
                .ceil()
                .max(1.0) as u32;
            let places = (first..).map(|index| corner[axis] + index as f32 * tile);
            for place in places.take_while(|place| place + width < area.max[axis]) {
                let mut seam = area;
                (seam.min[axis], seam.max[axis]) = (place, place + width);
                self.floor(seam, height, corner.y, colour, &uv);
            }
        }
    }

    /// Adds a wall that is seen only from the side on which `from` is at the left, so that a camera
    /// outside the room looks through it.
    pub fn backdrop(&mut self, [from, to]: [Vec3; 2], height: f32, colour: Srgba) {
        let normal = (to - from).cross(Vec3::Y).normalize();
        for foot in [from, to] {
            for rise in [0.0, height] {
                let position = foot + Vec3::Y * rise;
                self.vertex(position, normal, colour, shade(position, normal), UNSHADED);
            }
        }
        self.grid(2, 2);
    }

    /// Adds a surface over `area` with smooth normals, and vertical sides down to the floor.
    /// `cell_counts` is its resolution along X and Z, and `get_height` maps X and Z to Y.
    pub fn add_height_field(
        &mut self,
        area: Rect,
        cell_counts: UVec2,
        color: Srgba,
        get_height: impl Fn(Vec2) -> f32,
    ) {
        /// The step of the central differences that give the normals.
        const STEP: f32 = 0.01;
        /// The sides end below the floor, so that a height of 0 gives no degenerate triangles.
        const BOTTOM: f32 = -0.05;

        let UVec2 {
            x: columns,
            y: rows,
        } = cell_counts;
        let get_position = |column: u32, row: u32| {
            let point =
                area.min + area.size() * UVec2::new(column, row).as_vec2() / cell_counts.as_vec2();
            Vec3::new(point.x, get_height(point), point.y)
        };
        for row in 0..=rows {
            for column in 0..=columns {
                let position = get_position(column, row);
                let [x, z] = [Vec2::X * STEP, Vec2::Y * STEP].map(|step| {
                    get_height(position.xz() - step) - get_height(position.xz() + step)
                });
                let normal = Vec3::new(x, 2.0 * STEP, z).normalize();
                self.vertex(position, normal, color, shade(position, normal), UNSHADED);
            }
        }
        self.grid(rows as usize + 1, columns as usize + 1);

        let sides: [(Vec3, Vec<Vec3>); 4] = [
            (
                Vec3::Z,
                (0..=columns)
                    .map(|column| get_position(column, rows))
                    .collect(),
            ),
            (
                Vec3::X,
                (0..=rows)
                    .rev()
                    .map(|row| get_position(columns, row))
                    .collect(),
            ),
            (
                Vec3::NEG_Z,
                (0..=columns)
                    .rev()
                    .map(|column| get_position(column, 0))
                    .collect(),
            ),
            (
                Vec3::NEG_X,
                (0..=rows).map(|row| get_position(0, row)).collect(),
            ),
        ];
        for (normal, edge) in sides {
            for position in edge.iter().flat_map(|&top| [top.with_y(BOTTOM), top]) {
                self.vertex(position, normal, color, shade(position, normal), UNSHADED);
            }
            self.grid(edge.len(), 2);
        }
    }

    /// The finished mesh, for a [`material`].
    pub fn build(self) -> Mesh {
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
        .with_inserted_indices(Indices::U32(self.indices))
    }
}
