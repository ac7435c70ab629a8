//! The colours and habits of one building, drawn by its seed from those usual for its material.

use crate::building::panel::{Finish, Skin};
use crate::building::texture::Texture;
use crate::scenario::{BuildingKind, Material};
use glam::Vec3;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

const BRICKS: [u32; 4] = [0xffffff, 0xf2e6dc, 0xe0d4d4, 0xfff4dc];
const STONES: [u32; 3] = [0xfffcf8, 0xecf0f6, 0xfff6e6];
const CONCRETES: [u32; 3] = [0xfffcf4, 0xf8eedc, 0xe6eaec];
const LIMEWASHES: [u32; 6] = [0xfbf6ea, 0xf6e2b4, 0xf0d0b8, 0xe2e6dc, 0xf2d79c, 0xd8e2e8];
const ROOFS: [u32; 5] = [0xc48262, 0xb27258, 0xa06c5a, 0xc8926e, 0x7a8088];
const PAINTS: [u32; 6] = [0x4a7a5e, 0x4a6e98, 0xa04238, 0x7a563a, 0x6c9ca0, 0x8a9a68];
const WALLPAPERS: [u32; 4] = [0xd0c6b0, 0xb8c4b4, 0xd0bcac, 0xb4bec8];
const BALCONIES: [u32; 4] = [0xc89a62, 0x86a2a8, 0xb87462, 0x98a680];
const WHITE: u32 = 0xffffff;

#[derive(Clone, Copy)]
pub struct Style {
    pub wall_m: f32,
    /// An outer wall with rooms behind it.
    pub wall: Finish,
    /// Masonry that is in the open on all sides.
    pub masonry: Finish,
    pub plinth: Finish,
    /// Sills, lintels, steps and copings.
    pub dressing: Finish,
    pub partition: Finish,
    pub floor: Finish,
    pub tiles: Finish,
    pub flat_roof: Finish,
    pub terracotta: Finish,
    /// Balconies.
    pub accent: Finish,
    pub window: Finish,
    pub door: Finish,
    pub shutter: Finish,
    pub has_shutters: bool,
}

fn skin(texture: Texture, rgb: u32) -> Skin {
    let [_, red, green, blue] = rgb.to_be_bytes().map(f32::from);
    Skin { texture, tint: Vec3::new(red, green, blue) / 255.0 }
}

impl Style {
    pub fn choose(kind: BuildingKind, material: Material, rng: &mut impl Rng) -> Self {
        let is_house = kind == BuildingKind::House;
        let rendered = is_house && material == Material::Concrete;
        let has_shutters = is_house && (rendered || rng.random_bool(0.6));
        let mut pick = |colours: &[u32]| colours.choose(rng).copied().unwrap_or(WHITE);
        let (wall_m, face, core) = match material {
            Material::Brick => {
                (0.34, skin(Texture::Brick, pick(&BRICKS)), skin(Texture::BrokenBrick, WHITE))
            }
            Material::Stone => {
                (0.44, skin(Texture::Stone, pick(&STONES)), skin(Texture::BrokenStone, 0xfff2de))
            }
            Material::Concrete => (
                0.26,
                skin(Texture::Concrete, pick(&CONCRETES)),
                skin(Texture::BrokenStone, 0xf0f0f0),
            ),
        };
        let face = if rendered { skin(Texture::Plaster, pick(&LIMEWASHES)) } else { face };
        let (paint, roof) = (pick(&PAINTS), pick(&ROOFS));
        let wallpaper = skin(Texture::Plaster, pick(&WALLPAPERS));
        let ceiling = skin(Texture::Plaster, 0xc4beb2);
        let (boards, splinters) =
            (skin(Texture::Timber, 0xa88a68), skin(Texture::Timber, 0xb89a74));
        let grit = skin(Texture::BrokenStone, 0xe6e0d6);
        let floor_core = if is_house { splinters } else { grit };
        let solid = |texture, rgb| Finish::all_over(skin(texture, rgb), grit);
        let joinery = |texture, rgb, edge| Finish {
            rim: skin(Texture::Timber, edge),
            ..Finish::all_over(skin(texture, rgb), splinters)
        };
        let glazing =
            if kind == BuildingKind::Block { Texture::WideWindow } else { Texture::Window };
        Self {
            wall_m: if kind == BuildingKind::Tower { 1.3 * wall_m } else { wall_m },
            wall: Finish { back: wallpaper, ..Finish::all_over(face, core) },
            masonry: Finish::all_over(face, core),
            plinth: match material {
                Material::Concrete => solid(Texture::Concrete, 0xaaa8a4),
                _ => solid(Texture::Stone, 0xc8c6c2),
            },
            dressing: solid(Texture::Plaster, 0xdcd6c8),
            partition: Finish::all_over(wallpaper, core),
            floor: Finish { front: boards, back: ceiling, rim: floor_core, core: floor_core },
            tiles: Finish {
                front: skin(Texture::Tiles, roof),
                back: skin(Texture::Timber, 0x80684e),
                rim: skin(Texture::Plaster, if has_shutters { 0x6a5240 } else { 0xe8e4da }),
                core: skin(Texture::BrokenStone, roof),
            },
            flat_roof: Finish { back: ceiling, ..solid(Texture::Concrete, 0x8c8a88) },
            terracotta: solid(Texture::Plaster, 0xb46e4e),
            accent: solid(Texture::Plaster, pick(&BALCONIES)),
            window: joinery(glazing, WHITE, WHITE),
            door: joinery(Texture::Door, paint, paint),
            shutter: joinery(Texture::Shutter, paint, paint),
            has_shutters,
        }
    }
}
