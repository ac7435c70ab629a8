// Copies each record, given as three words and an address, into the ground's pool.

@group(0) @binding(0) var<storage> records: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> pool: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let index = id.y * groups.x * 64u + id.x;
    if index < arrayLength(&records) {
        let record = records[index];
        pool[3u * record.w] = record.x;
        pool[3u * record.w + 1u] = record.y;
        pool[3u * record.w + 2u] = record.z;
    }
}
