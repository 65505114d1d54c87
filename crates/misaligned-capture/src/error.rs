use std::time::Duration;

/// Why no picture could be taken.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CaptureError {
    /// The machine has no graphics driver that wgpu can use.
    #[error(
        "no graphics adapter was found; install a Vulkan driver \
         (on Debian without a GPU: apt-get install mesa-vulkan-drivers libvulkan1)"
    )]
    NoAdapter,
    /// The picture does not fit in one texture of this adapter.
    #[error("the picture is {side} px on a side, but this adapter's limit is {limit} px")]
    TooLarge {
        /// The longer side that was asked for.
        side: u32,
        /// The longest side the adapter allows.
        limit: u32,
    },
    /// A shader did not compile.
    #[error("a shader did not compile: {0}")]
    Shader(String),
    /// The device refused some work, or was lost.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// The scene never finished loading.
    #[error("the scene was still not ready after {} s", .0.as_secs())]
    NeverReady(Duration),
    /// One of the app's own systems asked to exit.
    #[error("the app exited before the picture was taken")]
    Exited,
}
