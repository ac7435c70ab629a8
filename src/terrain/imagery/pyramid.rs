//! A picture at every halving of its size, read with trilinear filtering. Colours are weighted by
//! their alpha, so that what is transparent never tints what is not.

use glam::{DVec2, IVec2, Vec2, Vec4};
use image::{ImageBuffer, Rgba};
use rayon::prelude::*;

pub(super) struct Pyramid(Vec<Level>);

struct Level {
    size: IVec2,
    pixels: Vec<[u8; 4]>,
}

impl Pyramid {
    pub fn new(size: IVec2, pixels: Vec<[u8; 4]>) -> Self {
        let halved = |level: &Level| (level.size != IVec2::ONE).then(|| level.halved());
        Self(std::iter::successors(Some(Level { size, pixels }), halved).collect())
    }

    pub fn base(&self) -> ImageBuffer<Rgba<u8>, &[u8]> {
        let Level { size, pixels } = &self.0[0];
        ImageBuffer::from_raw(size.x as u32, size.y as u32, pixels.as_flattened())
            .expect("it has all its pixels")
    }

    /// `at` counts pixels from the outer corner of the first, and `footprint` is in pixels too.
    #[inline]
    pub fn color(&self, at: DVec2, footprint: f32) -> Option<[u8; 3]> {
        if !(at.cmpge(DVec2::ZERO) & at.cmple(self.0[0].size.as_dvec2())).all() {
            return None;
        }
        let height = footprint.max(1.0).log2().min((self.0.len() - 1) as f32);
        let (finer, blend) = (height as usize, height - (height as usize) as f32);
        let from = |level: usize| self.0[level].bilinear(at.as_vec2() / (1 << level) as f32);
        let sum = if blend > 0.0 { from(finer).lerp(from(finer + 1), blend) } else { from(finer) };
        (sum.w >= 127.5).then(|| (sum.truncate() / sum.w + 0.5).as_u8vec3().to_array())
    }
}

impl Level {
    /// The colour times the alpha, and the alpha. Beyond the edge it is the edge's.
    #[inline]
    fn weighted(&self, at: IVec2, curve: impl Fn(Vec4) -> Vec4) -> Vec4 {
        let at = at.clamp(IVec2::ZERO, self.size - 1);
        let pixel = Vec4::from(self.pixels[(at.y * self.size.x + at.x) as usize].map(f32::from));
        curve(pixel).with_w(1.0) * pixel.w
    }

    #[inline]
    fn bilinear(&self, at: Vec2) -> Vec4 {
        // The pixel to the south-east: truncation rounds down, as `at` is never negative.
        let next = (at + 0.5).as_ivec2();
        let within = at + 0.5 - next.as_vec2();
        let pixel = |x: i32, y: i32| self.weighted(next - IVec2::new(x, y), |color| color);
        let along = |y: i32| pixel(1, y).lerp(pixel(0, y), within.x);
        along(1).lerp(along(0), within.y)
    }

    /// Squares of sRGB are near enough to light that far ground keeps its brightness.
    fn halved(&self) -> Self {
        let size = (self.size + 1) / 2;
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        pixels.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.iter_mut().enumerate() {
                let first = 2 * IVec2::new(x as i32, y as i32);
                let four = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
                let sum: Vec4 = four.iter().map(|&k| self.weighted(first + k, |c| c * c)).sum();
                let mean = (sum / sum.w.max(1.0)).map(f32::sqrt).with_w(sum.w / 4.0);
                *pixel = (mean + 0.5).as_u8vec4().to_array();
            }
        });
        Self { size, pixels }
    }
}
