// Copies each record, given as three words and an address, into the ground's pool.

@group(0) @binding(0) var<storage> records: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> pool: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&records) {
        let record = records[id.x];
        pool[3u * record.w] = record.x;
        pool[3u * record.w + 1u] = record.y;
        pool[3u * record.w + 2u] = record.z;
    }
}
