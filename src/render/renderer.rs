//! The order of a frame's passes.

use super::binding::{Binding, Group};
use super::constants::Constants;
use super::daylight::Daylight;
use super::flora::Plants;
use super::globals::Globals;
use super::ground::Ground;
use super::lamps::Glares;
use super::lighting::Lighting;
use super::particles::Particles;
use super::pipeline::Workshop;
use super::sea::Sea;
use super::shade::Shade;
use super::shadow::Cascades;
use super::sky::Sky;
use super::solids::Solids;
use super::targets::Targets;
use super::workings::{Bare, Workings};
use super::{Class, Frame, Gpu, Output, Quality, RenderError, Settings, TerrainCost};
use crate::lod::TerrainMesh;
use crate::world::State;
use clap::ValueEnum;
use glam::UVec2;
use std::time::Instant;

/// It draws any moment of one scenario, under the sky that it was made with.
pub struct Renderer {
    gpu: Gpu,
    settings: Settings,
    format: wgpu::TextureFormat,
    pub(super) targets: Targets,
    globals: wgpu::Buffer,
    globals_group: Group,
    lighting: Lighting,
    solids: Solids,
    plants: Option<Plants>,
    ground: Ground,
    sky: Option<Sky>,
    shade: Option<Shade>,
    glares: Option<Glares>,
    sea: Option<Sea>,
    particles: Option<Particles>,
    workings: Workings,
}

impl Renderer {
    /// `format` is that of the pictures it will be given, and must not be an sRGB one.
    pub fn new(
        gpu: &Gpu,
        state: &State,
        settings: Settings,
        format: wgpu::TextureFormat,
    ) -> Result<Self, RenderError> {
        if settings.output == Output::Wireframe
            && !gpu.device.features().contains(wgpu::Features::POLYGON_MODE_LINE)
        {
            return Err(RenderError::NoWireframe);
        }
        gpu.age_kept();
        let targets = Targets::new(gpu, UVec2::ONE, format, settings.samples());
        let globals = gpu.buffer(size_of::<Globals>(), wgpu::BufferUsages::UNIFORM);
        let globals_group = gpu.group(&[Binding::Uniform(&globals)]);
        let in_color = settings.output == Output::Color;
        let settings = Settings { scene: Constants::of_scene(state, &settings), ..settings };
        let by_night = in_color && Daylight::of(&state.scenario.sky).night > 0.0;
        let lighting = Lighting::new(gpu, &settings, state);
        let workshop = Workshop {
            gpu,
            settings: &settings,
            format,
            globals: &globals_group,
            light: &lighting.group,
            style: Default::default(),
            instances: None,
        };
        let water = state.water(0.0).filter(|_| settings.shows(Class::Water));
        let ground = Ground::new(&workshop, state);
        let renderer = Self {
            gpu: gpu.clone(),
            solids: Solids::new(&workshop, state),
            plants: Plants::new(&workshop, state, &ground.maps),
            ground,
            sky: (in_color && settings.shows(Class::Sky)).then(|| Sky::new(&workshop)),
            shade: in_color.then(|| Shade::new(&workshop, &targets.depth_group)),
            glares: (by_night && settings.shows(Class::Vehicle)).then(|| Glares::new(&workshop)),
            sea: water.map(|water| Sea::new(&workshop, &targets.depth_group, &water)),
            particles: Particles::new(&workshop, &targets.depth_group),
            workings: Workings::new(&workshop),
            settings,
            format,
            targets,
            globals,
            globals_group,
            lighting,
        };
        gpu.check().map(|()| renderer)
    }

    /// Submits the work of drawing a frame into `picture`, which has the size of the frame's view.
    pub fn draw(
        &mut self,
        frame: &Frame,
        picture: &wgpu::TextureView,
    ) -> Result<TerrainCost, RenderError> {
        let (encoder, cost) = self.encode(frame, picture);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check().map(|()| cost)
    }

    /// The processor's part of [`Self::draw`]. The work must be submitted before the next frame's.
    pub fn encode(
        &mut self,
        frame: &Frame,
        picture: &wgpu::TextureView,
    ) -> (wgpu::CommandEncoder, TerrainCost) {
        let gpu = &self.gpu;
        if self.targets.size != frame.view.size {
            self.targets = Targets::new(gpu, frame.view.size, self.format, self.settings.samples());
        }
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let cascades =
            Cascades::new(&frame.view, self.lighting.toward_light, self.settings.quality);
        let globals = Globals::new(frame, &cascades);
        gpu.write(&self.globals, &[globals]);
        self.solids.prepare(gpu, frame);
        self.plants.iter_mut().for_each(|plants| plants.prepare(gpu, frame, &cascades));

        let (in_color, started) = (self.settings.output == Output::Color, Instant::now());
        if self.settings.output != Output::Labels {
            self.lighting.update_country(gpu, &mut encoder, frame);
        }
        let shared = [&self.globals_group, &self.lighting.group];
        let detail = (self.workings.bare.eye(frame), self.settings.tolerance_px);
        let triangles = self.ground.prepare(gpu, &mut encoder, frame, detail, shared);
        self.workings.prepare(gpu, frame, &self.ground.pool.buffer);
        let cost = TerrainCost { time: started.elapsed(), triangles };
        if in_color {
            let (solids, plants) = (&self.solids, self.plants.as_ref());
            self.lighting.shadows.draw(gpu, &mut encoder, &globals, &cascades, solids, plants);
        }
        self.sky.iter_mut().for_each(|sky| sky.prepare(gpu, &mut encoder, frame.view.size, shared));
        self.shade.iter_mut().for_each(|shade| shade.prepare(gpu, frame, &self.settings));
        self.glares.iter_mut().for_each(|glares| glares.prepare(gpu, frame));
        let clear = match self.settings.output {
            Output::Color => wgpu::Color::BLACK,
            Output::Wireframe => wgpu::Color::WHITE,
            Output::Depth | Output::Labels => wgpu::Color::TRANSPARENT,
        };
        if let Some(sea) = &mut self.sea {
            sea.prepare(gpu, &mut encoder, frame, shared);
        }
        self.draw_opaque(self.targets.opaque_pass(&mut encoder, picture, clear), frame);
        if let Some(particles) = &mut self.particles {
            particles.prepare(gpu, &mut encoder, frame, &self.targets, shared);
        }
        self.draw_overlay(self.targets.overlay_pass(&mut encoder, picture));
        (encoder, cost)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn quality(&self) -> Quality {
        self.settings.quality
    }

    /// From the next frame on.
    pub fn set_tolerance(&mut self, tolerance_px: f64) {
        (self.settings.tolerance_px, self.solids.tolerance_px) = (tolerance_px, tolerance_px);
    }

    /// From the next frame on.
    pub fn lay_bare(&mut self, bare: Bare) {
        self.workings.bare = bare;
        let classes = Class::value_variants().iter().copied();
        self.solids.hidden = classes.filter(|&class| !self.shows(class)).collect();
        if let Some(particles) = &mut self.particles {
            particles.are_bare = matches!(self.workings.bare, Bare::Particles);
        }
    }

    fn shows(&self, class: Class) -> bool {
        self.settings.shows(class) && !self.workings.bare.hides(class)
    }

    /// As the last frame had it.
    pub fn terrain_mesh(&self) -> &TerrainMesh {
        &self.ground.mesh
    }

    /// How many the last frame had.
    pub fn particles(&self) -> u32 {
        self.particles.as_ref().map_or(0, |particles| particles.count)
    }

    fn bind_shared(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.globals_group.group, &[]);
        pass.set_bind_group(1, &self.lighting.group.group, &[]);
    }

    /// From near to far, so that few pixels are shaded twice.
    fn draw_opaque(&self, mut pass: wgpu::RenderPass, frame: &Frame) {
        self.bind_shared(&mut pass);
        self.solids.draw(&self.gpu, &mut pass, &frame.view);
        self.workings.draw(&self.gpu, &mut pass, &self.ground.mesh);
        if let Some(plants) = self.plants.as_ref().filter(|_| self.shows(Class::Vegetation)) {
            plants.draw(&mut pass);
        }
        if self.shows(Class::Ground) {
            self.ground.draw(&mut pass);
        }
        self.sea.iter().for_each(|sea| sea.draw_opaque(&mut pass));
        self.sky.iter().for_each(|sky| sky.draw(&mut pass));
    }

    fn draw_overlay(&self, mut pass: wgpu::RenderPass) {
        self.bind_shared(&mut pass);
        pass.set_bind_group(2, &self.targets.depth_group.group, &[]);
        self.shade.iter().for_each(|shade| shade.draw(&mut pass));
        if self.shows(Class::Water) {
            self.sea.iter().for_each(|sea| sea.draw_overlay(&mut pass));
        }
        self.particles.iter().for_each(|particles| particles.draw(&self.gpu, &mut pass));
        self.glares.iter().for_each(|glares| glares.draw(&mut pass));
    }
}
