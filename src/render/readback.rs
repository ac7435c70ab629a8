//! Bringing a picture with four bytes to a texel back from the driver.

use super::{Gpu, RenderError};

/// It can be used again once its rows have been read.
pub struct Readback {
    pub size: wgpu::Extent3d,
    buffer: wgpu::Buffer,
    row_bytes: u32,
}

impl Readback {
    pub fn new(gpu: &Gpu, size: wgpu::Extent3d) -> Self {
        let row_bytes = (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = row_bytes as usize * size.height as usize;
        Self { size, buffer: gpu.buffer(bytes, wgpu::BufferUsages::MAP_READ), row_bytes }
    }

    /// The work of copying a picture of its size.
    pub fn copy(&self, gpu: &Gpu, picture: &wgpu::Texture) -> wgpu::CommandBuffer {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(self.row_bytes),
            ..Default::default()
        };
        let into = wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(picture.as_image_copy(), into, self.size);
        // A failure to map shows as a failure to get the mapped range.
        encoder.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., drop);
        encoder.finish()
    }

    /// Waits for the submission that had the copy in it, and for no later one.
    pub fn each_row(
        &self,
        gpu: &Gpu,
        submission: wgpu::SubmissionIndex,
        mut row: impl FnMut(&[[u8; 4]]),
    ) -> Result<(), RenderError> {
        let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        gpu.device.poll(wait).map_err(|error| RenderError::Failed(error.to_string()))?;
        gpu.check()?;
        let bytes = self
            .buffer
            .get_mapped_range(..)
            .map_err(|error| RenderError::Failed(error.to_string()))?;
        for padded in bytes.chunks(self.row_bytes as usize) {
            row(&padded.as_chunks().0[..self.size.width as usize]);
        }
        drop(bytes);
        self.buffer.unmap();
        Ok(())
    }
}
