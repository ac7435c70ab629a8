//! The particles' motion is written only in WGSL, so these run it on the driver and read it back.

use super::work::Work;
use crate::blast::Blast;
use crate::camera::View;
use crate::effects::{self, Emitter, Kind};
use crate::physics::Pose;
use crate::render::binding::{Binding, Group};
use crate::render::constants::Constants;
use crate::render::daylight::Daylight;
use crate::render::globals::Globals;
use crate::render::pipeline::Workshop;
use crate::render::shadow::Cascades;
use crate::render::{Frame, Gpu, Quality, Settings, patterns, shader, texture};
use crate::water::Burst;
use crate::world::{Input, State};
use bytemuck::Zeroable;
use glam::{DQuat, DVec3, UVec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use wgpu::BufferUsages;

/// 6 m/s from the west.
const WIND: Vec3 = Vec3::new(6.0, 0.0, 0.0);
const SCENE: &str = "(terrain: (source: Coast(size: 600, depth: 60)), wind: (speed: 6, from: 270),
    events: [(action: Explosion(at: (0, 200), height: -4, charge: 200)),
             (action: Explosion(at: (9, 205), height: -2, charge: 50))])";

struct Bench {
    gpu: Gpu,
    state: State,
    view: View,
    shared: [Group; 2],
}

impl Bench {
    fn new() -> Self {
        let gpu = Gpu::headless().unwrap();
        let mut state = Input::from_text("test", SCENE).unwrap().load().unwrap().state;
        state.run_until(2.0);
        // From so far off, distance from the eye and distance along the view agree.
        let pose = Pose { position: DVec3::new(0.0, 60.0, 3000.0), rotation: DQuat::IDENTITY };
        let view = View { pose, fov_deg: 3.0, size: UVec2::splat(500) };
        let daylight = Daylight::of(&state.scenario.sky);
        let cascades = Cascades::new(&view, daylight.toward_light, Quality::High);
        let globals = Globals::new(&Frame::at(&state, view), &cascades);
        let (noises, sampler) =
            (gpu.layers(&patterns::noises()), gpu.repeating_sampler(Quality::High));
        // Particles read no shadows, so anything can stand in the first two places.
        let light = [Binding::Layers(&noises), Binding::Sampler(&sampler)].repeat(2);
        let globals = gpu.buffer_of(&[globals], BufferUsages::UNIFORM);
        let shared = [gpu.group(&[Binding::Uniform(&globals)]), gpu.group(&light)];
        Self { gpu, state, view, shared }
    }

    fn settings(&self) -> Settings {
        Settings {
            scene: Constants::of_scene(&self.state, &Settings::of(Quality::High)),
            ..Settings::of(Quality::High)
        }
    }

    /// The value of a `vec4f` expression for each `number` below `count`. `group` is group 3.
    fn evaluate(&self, source: &str, group: &Group, expression: &str, count: u32) -> Vec<Vec4> {
        let gpu = &self.gpu;
        let source = format!(
            "{source}
            @group(2) @binding(0) var<storage, read_write> answers: array<vec4f>;
            @compute @workgroup_size(1) fn probe(@builtin(global_invocation_id) id: vec3u) {{
                let number = id.x;
                answers[number] = {expression};
            }}"
        );
        let bytes = count as usize * size_of::<Vec4>();
        let answers = gpu.buffer(bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let own = gpu.group(&[Binding::written(&answers)]);
        let groups = [&self.shared[0], &self.shared[1], &own, group];
        let module = gpu.module(&source, &self.settings());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&gpu.compute(&module, Some("probe"), &groups));
        (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, &group.group, &[]));
        pass.dispatch_workgroups(count, 1, 1);
        drop(pass);
        let copy = gpu.buffer(bytes, BufferUsages::MAP_READ);
        encoder.copy_buffer_to_buffer(&answers, 0, &copy, 0, None);
        encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., drop);
        gpu.queue.submit([encoder.finish()]);
        gpu.finish().unwrap();
        copy.get_mapped_range(..).unwrap().chunks(16).map(bytemuck::pod_read_unaligned).collect()
    }

    /// A `vec3f` expression of `emitter` and `number`.
    fn particles(&self, emitter: Emitter, expression: &str, count: u32) -> Vec<Vec3> {
        let buffer = self.gpu.buffer_of(&[emitter], BufferUsages::STORAGE);
        let source =
            shader::particle_work() + "@group(3) @binding(0) var<storage> emitter: Emitter;";
        let group = self.gpu.group(&[Binding::Storage(&buffer)]);
        let answers = self.evaluate(&source, &group, &format!("vec4f({expression}, 0.0)"), count);
        answers.into_iter().map(Vec4::xyz).collect()
    }
}

fn burst(charge_kg: f64, depth_m: f64, age_s: f32) -> Emitter {
    let position = DVec3::NEG_Y * depth_m;
    let blast =
        Blast { seed: 5, time: 0.0, position, charge_kg, ground_m: -90.0, sea_m: Some(0.0) };
    let (scale, depth) = (blast.scale() as f32, Burst::of(&blast).unwrap().depth as f32);
    Emitter { scale, depth, age_s, life_s: 12.0, seed: 5, ..Emitter::zeroed() }
}

/// Gravity, and drag in proportion to the speed through the air, by the midpoint method.
fn integrated(launch: Vec3, lag_s: f64, weight: f64, time_s: f64) -> Vec3 {
    let step_s = time_s / 20_000.0;
    let pull = |velocity: DVec3| (WIND.as_dvec3() - velocity) / lag_s - DVec3::Y * 9.81 * weight;
    let (mut place, mut velocity) = (DVec3::ZERO, launch.as_dvec3());
    for _ in 0..20_000 {
        let midway = velocity + pull(velocity) * step_s / 2.0;
        place += midway * step_s;
        velocity += pull(midway) * step_s;
    }
    place.as_vec3()
}

#[test]
#[ignore = "needs a graphics driver"]
fn flight_agrees_with_a_numerical_integration_of_the_same_forces() {
    let bench = Bench::new();
    for (launch, lag_s, weight) in [
        (Vec3::new(12.0, 95.0, -7.0), 2.6, 1.0),
        (Vec3::new(-30.0, 40.0, 3.0), 0.3, 0.6),
        (Vec3::new(1.0, 0.0, 2.0), 1.2, -0.25),
    ] {
        let Vec3 { x, y, z } = launch;
        let flight =
            format!("fly(vec3f({x}, {y}, {z}), {lag_s}, {weight}, f32(number) * 0.7).place");
        for (step, place) in (0..).zip(bench.particles(Emitter::zeroed(), &flight, 16)) {
            let expected = integrated(launch, lag_s, weight, f64::from(step) * 0.7);
            assert!(place.distance(expected) < 0.005, "{place} against {expected}");
        }
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn eight_times_the_charge_at_twice_the_depth_gives_the_same_velocities_over_twice_the_radius() {
    let bench = Bench::new();
    for flight in [
        "spall_of(emitter, number).flight",
        "plume_flight(emitter, plume_finger(emitter, number), 1.0, 1.0)",
    ] {
        for depth_m in [2.0, 7.0] {
            let first =
                |emitter, field| bench.particles(emitter, &format!("{flight}.{field}"), 400);
            let (small, large) = (burst(25.0, depth_m, 0.0), burst(200.0, 2.0 * depth_m, 0.0));
            let (slow, fast) = (first(small, "velocity"), first(large, "velocity"));
            assert!(slow.iter().any(|velocity| velocity.y > 15.0));
            assert!(slow.iter().zip(fast).all(|(a, b)| a.distance(b) < 0.01));
            let (near, far) = (first(small, "place"), first(large, "place"));
            assert!(near.iter().any(|place| place.xz().length() > 2.0));
            assert!(near.iter().zip(far).all(|(a, b)| (2.0 * *a).distance(b) < 0.001));
        }
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_dome_leaves_at_twice_the_shocks_particle_velocity() {
    // 27 kg at 6 m: 52.4 MPa × 0.5^1.13 = 23.94 MPa, and twice that over 1025 × 1500 is 31.1 m/s.
    // 6 m to the side, the pressure is 2^-0.565 of that, and the slant leaves 2^-0.5 of the rest.
    let (bench, emitter) = (Bench::new(), burst(27.0, 6.0, 0.0));
    let first = |field| {
        bench.particles(emitter, &format!("spall_of(emitter, number).flight.{field}"), 8000)
    };
    let (places, velocities) = (first("place"), first("velocity"));
    for (out_m, expected_m_s) in [(0.0, 31.1), (6.0, 14.9)] {
        let there = places
            .iter()
            .zip(&velocities)
            .filter(|(place, _)| (place.length() - out_m).abs() < 0.7);
        let speeds: Vec<f32> = there.map(|(_, velocity)| velocity.length()).collect();
        let mean = speeds.iter().sum::<f32>() / speeds.len() as f32;
        assert!((mean / expected_m_s - 1.0).abs() < 0.06, "{mean} m/s at {out_m} m");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn wind_carries_the_mist_further_than_the_heavy_water() {
    let bench = Bench::new();
    let drift_m = |function: &str| {
        let place = format!("{function}(emitter, number).place");
        bench.particles(burst(200.0, 4.0, 3.0), &place, 2900).iter().sum::<Vec3>().x / 2900.0
    };
    let (heavy_m, mist_m) = (drift_m("plume"), drift_m("mist"));
    assert!(heavy_m > 3.0 && mist_m > 1.3 * heavy_m && mist_m < 18.0, "{heavy_m} and {mist_m} m");
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_particles_of_two_columns_are_drawn_once_each_from_far_to_near() {
    let bench = Bench::new();
    let Bench { gpu, state, view, shared: [globals, light] } = &bench;
    let settings = &bench.settings();
    let emitters = effects::emitters(state, state.time(), view, settings.quality.particles());
    assert_eq!(emitters.iter().filter(|emitter| emitter.kind == Kind::Plumes as u32).count(), 2);
    let count = emitters.last().unwrap().end();
    let mut work = Work::new(&Workshop {
        gpu,
        settings,
        format: texture::COLOR_FORMAT,
        globals,
        light,
        style: Default::default(),
        instances: None,
    });
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    work.run(gpu, &mut encoder, [globals, light], &emitters, count);
    gpu.queue.submit([encoder.finish()]);

    let pictures = gpu.canvas(UVec2::ONE, texture::COLOR_FORMAT);
    let drawn = bench.evaluate(
        shader::PARTICLE_PATCHES,
        &work.drawing_group(gpu, &pictures, &gpu.clamping_sampler()),
        "vec4f(f32(order[number].y), patches[order[number].y].distance, 0.0, 0.0)",
        count,
    );
    assert!(drawn[0].y > drawn[count as usize - 1].y + 20.0);
    assert!(drawn.windows(2).all(|pair| pair[1].y < pair[0].y + 2.0));
    let mut numbers: Vec<u32> = drawn.iter().map(|patch| patch.x as u32).collect();
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(0..count));
}
