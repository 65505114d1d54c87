use bevy::{render::settings::WgpuSettings, tasks::block_on};

use crate::CaptureError;

/// Checks that Bevy will find an adapter. Without one it panics while its plugins are added.
pub fn probe_adapter() -> Result<(), CaptureError> {
    let settings = WgpuSettings::default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.ok_or(CaptureError::NoAdapter)?,
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
        .map(drop)
        .map_err(|_| CaptureError::NoAdapter)
}

/// Stops Mesa from printing errors about Wayland on a machine that has no desktop.
///
/// # Safety
///
/// This sets an environment variable, so no other thread may be running.
#[expect(
    unsafe_code,
    reason = "Mesa reads this setting only from the environment"
)]
pub unsafe fn hush_driver() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: the caller has promised that this is the only thread.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
