//! Builds the room and its furniture, in flat chalk colours.

use bevy::{
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    light::NotShadowCaster,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use misaligned_assets::{Rgb, prelude::EffectSurface};
use misaligned_stage::{
    chalk::{self, Block, Builder, CHALK, PUTTY, SLATE, UNSHADED},
    furniture::{LAMP_RADIUS, SIGNAL_LAMP},
};

use super::{
    Room, Scene,
    floor_plan::FloorPlan,
    level_set,
    props::{self, SOURCE},
};
use crate::preset::Layout;

/// The floor beyond the bays at the sides and at the front, in metres.
const APRON: Vec2 = Vec2::new(3.6, 2.4);
const WALL_HEIGHT: f32 = 3.0;

/// The side of a floor tile and of a wall panel, and the width of the seams, in metres.
const TILE: f32 = 1.2;
const SEAM: f32 = 0.009;

/// With more machines than this, only their bulk is built.
const DETAILED_BAYS: u32 = 48;

/// Texels to the metre in the picture of how the furniture shades the floor.
const SHADE_TEXELS: f32 = 20.0;

#[derive(Component, Clone)]
pub(super) struct Set;

fn room(plan: &FloorPlan, floor: Srgba, detailed: bool) -> Mesh {
    let bays = Rect::from_center_size(Vec2::ZERO, plan.size());
    let all = Rect::new(
        bays.min.x - APRON.x,
        bays.min.y,
        bays.max.x + APRON.x,
        bays.max.y + APRON.y,
    );
    let wall = all.min.y;
    let mut mesh = Builder::default();

    // The back row may have fewer machines than bays.
    let last = plan.bays().last().unwrap_or_default().xz() + 0.5 * plan.bay_size;
    let mut lay = |area: Rect, uv: &dyn Fn(Vec2) -> Vec2| {
        mesh.floor(area, 0.0, wall, floor, uv);
        if detailed {
            mesh.seams(area, all.min, [TILE, SEAM], floor.darker(0.06), uv);
        }
    };
    for area in [
        Rect::new(bays.min.x, wall, last.x, last.y),
        Rect::new(bays.min.x, last.y, bays.max.x, bays.max.y),
    ] {
        lay(area, &|place| (place - bays.min) / plan.bay_size);
    }
    for area in [
        Rect::new(last.x, wall, bays.max.x, last.y),
        Rect::new(all.min.x, wall, bays.min.x, bays.max.y),
        Rect::new(bays.max.x, wall, all.max.x, bays.max.y),
        Rect::new(all.min.x, bays.max.y, all.max.x, all.max.y),
    ] {
        lay(area, &|_| UNSHADED);
    }
    let corner = |x, z| Vec3::new(x, 0.0, z);
    for ends in [
        [corner(all.min.x, all.max.y), corner(all.min.x, wall)],
        [corner(all.max.x, wall), corner(all.max.x, all.max.y)],
    ] {
        mesh.backdrop(ends, WALL_HEIGHT, CHALK);
        let inward = Vec3::X * -0.02 * ends[0].x.signum();
        mesh.backdrop(ends.map(|end| end + inward), 0.13, PUTTY);
    }
    mesh.block(Block::at(
        [0.0, -0.3, all.max.y + 0.1],
        [all.width(), 0.3, 0.2],
        0.0,
        SLATE,
    ));
    mesh.block(Block::at(
        [0.0, 0.0, wall - 0.1],
        [all.width(), WALL_HEIGHT, 0.2],
        0.0,
        CHALK,
    ));
    mesh.block(Block::at(
        [0.0, 0.0, wall],
        [all.width(), 0.13, 0.04],
        0.012,
        PUTTY,
    ));

    if detailed {
        for x in
            (1..(all.width() / TILE).round() as u32).map(|index| all.min.x + index as f32 * TILE)
        {
            mesh.block(Block::at(
                [x, 0.0, wall],
                [SEAM, WALL_HEIGHT - 0.01, 0.002],
                0.0,
                CHALK.darker(0.14),
            ));
        }
    }
    mesh.build()
}

/// How much of the room's light the furniture keeps from each part of a bay's floor.
fn floor_shade(blocks: &[Block], bay_size: Vec2) -> Image {
    let size = (bay_size * SHADE_TEXELS).as_uvec2();
    let texels = (0..size.element_product()).flat_map(|index| {
        let place = (UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5) / SHADE_TEXELS
            - 0.5 * bay_size;
        let open = blocks.iter().filter(|block| block.is_bulky()).map(|block| {
            let gap = ((place - block.centre.xz()).abs() - 0.5 * block.size.xz())
                .max(Vec2::ZERO)
                .length();
            // What stands on the floor also darkens the light that leaks in under its shadow.
            let is_standing = block.centre.y < 0.5 * block.size.y + 0.01;
            (1.0 - 0.36 * (-gap / (0.1 + 0.14 * block.size.y)).exp())
                * (1.0 - 0.62 * f32::from(is_standing) * (-gap / 0.17).exp())
        });
        // Nothing at the edges, where the next bay begins.
        let inside = ((0.5 * bay_size - place.abs()).min_element() / 0.25).min(1.0);
        let grey = (255.0 * 1.0.lerp(open.product(), inside)).round() as u8;
        [grey, grey, grey, 255]
    });
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new(
        extent,
        TextureDimension::D2,
        texels.collect(),
        TextureFormat::Rgba8Unorm,
        default(),
    );
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

pub(super) fn build(
    scene: Res<Scene>,
    mut built: Local<Option<(Layout, u32, bool, Rgb)>>,
    old: Query<Entity, With<Set>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let wanted = Some((
        scene.layout,
        scene.roots,
        scene.side_by_side,
        scene.stage.floor,
    ));
    if std::mem::replace(&mut *built, wanted) == wanted {
        return;
    }
    old.iter()
        .for_each(|entity| commands.entity(entity).despawn());

    let (plan, detailed) = (scene.get_floor_plan(), scene.roots <= DETAILED_BAYS);
    let is_level = scene.layout == Layout::Level;
    let blocks = props::blocks(scene.layout);
    let matte = MeshMaterial3d(materials.add(StandardMaterial {
        base_color_texture: Some(images.add(floor_shade(&blocks, plan.bay_size))),
        ..chalk::material()
    }));
    let room = room(
        &plan,
        Srgba::from_u8_array_no_alpha(scene.stage.floor.0),
        detailed,
    );
    let room = (
        Set,
        Mesh3d(meshes.add(room)),
        matte.clone(),
        NotShadowCaster,
    );
    for copy in scene.rooms() {
        commands
            .spawn((room.clone(), Transform::from_translation(copy.origin)))
            .insert_if(EffectSurface, || is_level);
    }

    let furniture = match is_level {
        true => level_set::create_mesh(),
        false => chalk::mesh(blocks, detailed),
    };
    let mut parts = vec![(furniture, matte, true)];
    let mut unlit = |colour| MeshMaterial3d(materials.add(chalk::unlit(colour)));
    if detailed && !matches!(scene.layout, Layout::Desk | Layout::Level) {
        let lamp = Sphere::new(LAMP_RADIUS)
            .mesh()
            .uv(16, 8)
            .translated_by(SOURCE + SIGNAL_LAMP);
        parts.push((lamp, unlit(LinearRgba::rgb(1.5, 0.05, 0.035)), false));
    }
    for (mesh, material, casts_shadow) in parts {
        let mesh = Mesh3d(meshes.add(mesh));
        for bay in scene.rooms().flat_map(Room::bays) {
            let mut part = commands.spawn((
                Set,
                mesh.clone(),
                material.clone(),
                Transform::from_translation(bay),
            ));
            part.insert_if(NotShadowCaster, || !casts_shadow)
                .insert_if(EffectSurface, || is_level);
        }
    }
}
