// Copies each page into its slot of a clipmap: a workgroup for a page.

struct Page {
    slot: vec2u,
    layer: u32,
    unused: u32,
    texels: array<u32, 256>,
}

@group(0) @binding(0) var<storage> pages: array<Page>;
@group(0) @binding(1) var levels: texture_storage_2d_array<rgba8unorm, write>;

@compute @workgroup_size(16, 16)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) texel: vec3u) {
    let page = &pages[group.x];
    let value = unpack4x8unorm(page.texels[texel.y * 16u + texel.x]);
    textureStore(levels, page.slot * 16u + texel.xy, page.layer, value);
}
