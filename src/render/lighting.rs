//! What every lit shader reads: shadow maps, patterns, and the country with its hills' shadows.

use super::binding::{Binding, Group};
use super::clipmap_texture::ClipmapTexture;
use super::daylight::Daylight;
use super::shadow::Shadows;
use super::{Frame, Gpu, Quality, Settings, patterns};
use crate::lod::Country;
use crate::world::State;
use glam::{Vec3, Vec3Swizzles};

pub struct Lighting {
    pub shadows: Shadows,
    pub toward_light: Vec3,
    country: Country,
    country_texture: ClipmapTexture,
    /// Group 1, which `shaders/light.wgsl` describes.
    pub group: Group,
}

impl Lighting {
    pub fn new(gpu: &Gpu, settings: &Settings, state: &State) -> Self {
        let toward_light = Daylight::of(&state.scenario.sky).toward_light;
        let shadows = Shadows::new(gpu, settings);
        let country = Country::new(
            &state.terrain,
            state.flora.habitat(),
            settings.clipmap_texels(),
            toward_light,
        );
        let country_texture = ClipmapTexture::new(gpu, settings, &country.clipmap);
        let group = gpu.group(&[
            Binding::DepthLayers(&shadows.maps),
            Binding::ComparingSampler(&shadows.sampler),
            Binding::Layers(&gpu.kept("noises", || gpu.layers(&patterns::noises()))),
            Binding::Sampler(&gpu.repeating_sampler(settings.quality)),
            Binding::Layers(&country_texture.layers),
            Binding::Sampler(&gpu.repeating_sampler(Quality::Low)),
        ]);
        Self { shadows, toward_light, country, country_texture, group }
    }

    pub fn update_country(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        let eye = frame.view.pose.position.xz();
        let pages = self.country.update(&frame.state.terrain, eye);
        self.country_texture.upload(gpu, encoder, &pages);
    }
}
