//! The graphics device.

use super::Quality;
use super::kept::Shelf;
use std::sync::{Arc, Mutex, OnceLock};

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error(
        "no graphics driver was found\n  \
         Debian, Ubuntu: apt install mesa-vulkan-drivers libvulkan1\n  \
         Fedora:         dnf install mesa-vulkan-drivers vulkan-loader\n  \
         Arch:           pacman -S vulkan-icd-loader vulkan-swrast (or your card's driver)\n  \
         These also draw without a GPU. On Windows and macOS, update the graphics driver."
    )]
    NoDriver,
    #[error("the graphics driver would not start: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    #[error(
        "the graphics driver failed: {0}\n  a smaller `--size` or a larger `--tolerance` asks less of it"
    )]
    Failed(String),
    #[error("this graphics driver cannot draw wireframes")]
    NoWireframe,
    #[error("this graphics driver draws at most {0} pixels a side; give a smaller `--size`")]
    TooLarge(u32),
}

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first error that the device reported.
    failure: Arc<OnceLock<String>>,
    pub(super) shelf: Arc<Mutex<Shelf>>,
}

impl Gpu {
    pub fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    /// For pictures that go to no window.
    pub fn headless() -> Result<Self, RenderError> {
        Self::open(&Self::instance(), None)
    }

    pub fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| RenderError::NoDriver)?;
        Self::on(adapter)
    }

    /// A device of its own, with its own queue.
    pub fn on(adapter: wgpu::Adapter) -> Result<Self, RenderError> {
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_features: adapter.features() & wgpu::Features::POLYGON_MODE_LINE,
                required_limits: adapter.limits(),
                ..Default::default()
            }))?;
        let failure = Arc::new(OnceLock::new());
        let first = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error| _ = first.set(error.to_string())));
        Ok(Self { adapter, device, queue, failure, shelf: Arc::default() })
    }

    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Whether the processor does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The best quality that this kind of adapter draws smoothly.
    pub fn fitting_quality(&self) -> Quality {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            wgpu::DeviceType::Cpu => Quality::Low,
            _ => Quality::Medium,
        }
    }

    /// Waits for all the work submitted.
    pub fn finish(&self) -> Result<(), RenderError> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| RenderError::Failed(error.to_string()))?;
        self.check()
    }

    /// Fails if the device has reported an error.
    pub fn check(&self) -> Result<(), RenderError> {
        self.failure.get().map_or(Ok(()), |message| Err(RenderError::Failed(message.clone())))
    }

    /// A buffer of zeros that can be written to.
    pub(super) fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            // An empty buffer cannot be bound.
            size: bytes.max(16) as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub(super) fn buffer_of<T: bytemuck::Pod>(
        &self,
        items: &[T],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        let buffer = self.buffer(size_of_val(items), usage);
        self.write(&buffer, items);
        buffer
    }

    pub(super) fn write<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer, items: &[T]) {
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }

    /// Swaps the buffer for an empty one if `bytes` do not fit it, and says whether it did.
    pub(super) fn make_room(&self, buffer: &mut wgpu::Buffer, bytes: usize) -> bool {
        let too_small = buffer.size() < bytes as u64;
        if too_small {
            *buffer = self.buffer((bytes + bytes / 2).next_multiple_of(16), buffer.usage());
        }
        too_small
    }
}
