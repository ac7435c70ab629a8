//! The architecture's rule: a module imports only from those before it in `src/lib.rs`.

use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension != "rs") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The modules in what follows `crate::`: one, or those of a list in braces.
fn first_names(path: &str) -> Vec<&str> {
    let list = path
        .strip_prefix('{')
        .map_or(vec![path], |list| list.split(';').next().unwrap().split(',').collect());
    let names = list
        .into_iter()
        .filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next());
    names.filter(|name| name.starts_with(char::is_lowercase)).collect()
}

#[test]
fn a_module_imports_only_from_those_before_it_and_only_drawing_knows_wgpu() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let library = std::fs::read_to_string(root.join("lib.rs")).unwrap();
    let order: Vec<&str> = library
        .lines()
        .filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'))
        .collect();
    let mut imports = 0;
    for (rank, module) in order.iter().enumerate() {
        for file in sources(&root.join(module)) {
            let text = std::fs::read_to_string(&file).unwrap();
            for name in text.split("crate::").skip(1).flat_map(first_names) {
                assert!(order[..=rank].contains(&name), "{} imports `{name}`", file.display());
                imports += 1;
            }
            assert!(
                ["render", "app"].contains(module) || !text.contains("wgpu::"),
                "{} uses wgpu",
                file.display()
            );
        }
    }
    assert!(imports > 100);
}
