//! A 3DS material: a colour, a shininess and perhaps a texture.

use super::chunk::Chunk;
use super::id;
use crate::model::ModelError;

pub(super) struct Material {
    pub name: String,
    pub color: [u8; 3],
    pub gloss: u8,
    pub texture_file: Option<String>,
    /// Its index among the model's textures, once that is known.
    pub texture: u32,
}

impl Default for Material {
    /// The matt grey of a face that names no material.
    fn default() -> Self {
        Self { name: String::new(), color: [180; 3], gloss: 0, texture_file: None, texture: 0 }
    }
}

impl Material {
    pub fn read(mut chunk: Chunk) -> Result<Self, ModelError> {
        let mut material = Self::default();
        while let Some(mut field) = chunk.child()? {
            match field.id {
                id::MATERIAL_NAME => material.name = field.text()?,
                id::DIFFUSE | id::SHININESS | id::TEXTURE => {
                    while let Some(value) = field.child()? {
                        material.read_value(field.id, value)?;
                    }
                }
                _ => {}
            }
        }
        Ok(material)
    }

    fn read_value(&mut self, field: u16, mut value: Chunk) -> Result<(), ModelError> {
        let byte = |fraction: f32| (fraction * 255.0).round() as u8;
        match (field, value.id) {
            (id::DIFFUSE, id::COLOR_BYTES) => self.color = value.bytes()?,
            (id::DIFFUSE, id::COLOR_FLOATS) => self.color = value.vec3()?.to_array().map(byte),
            (id::SHININESS, id::PERCENT_WORD) => self.gloss = byte(f32::from(value.u16()?) / 100.0),
            (id::SHININESS, id::PERCENT_FLOAT) => self.gloss = byte(value.f32()?),
            (id::TEXTURE, id::TEXTURE_FILE) => self.texture_file = Some(value.text()?),
            _ => {}
        }
        Ok(())
    }
}
