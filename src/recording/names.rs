//! The names of the files in a recording. It is made to be handed on, so it does not tell which
//! folder of whose machine they lay in.

use super::setting::Attachments;
use crate::model::Format;
use crate::stored::Script;
use std::path::Path;

/// The script and its files, named from the script's own folder.
pub fn from_own_folder(script: &Script, files: &Attachments) -> (Script, Attachments) {
    let (Script::Scenario { path, .. } | Script::Model { path }) = script else {
        return (script.clone(), files.clone());
    };
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    // A text that spells the folder out has told it already, and needs the names as they are.
    let mut texts = files
        .iter()
        .filter(|(name, _)| !name.contains('|') && Format::of(Path::new(name)).is_none());
    let spells_it = |text: &[u8]| {
        String::from_utf8_lossy(text).replace(r"\\", "/").replace('\\', "/").contains(folder)
    };
    if folder.is_empty() || texts.any(|(_, text)| spells_it(text)) {
        return (script.clone(), files.clone());
    }
    let short = |name: &str| name.strip_prefix(folder).unwrap_or(name).to_owned();
    let script = match script {
        Script::Scenario { .. } => Script::Scenario { path: short(path), folder: String::new() },
        _ => Script::Model { path: short(path) },
    };
    (script, files.iter().map(|(name, bytes)| (short(name), bytes.clone())).collect())
}
