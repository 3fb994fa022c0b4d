//! The Unity package. Unity ignores any file of an archived package that has no `.meta` file.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::{System, copy_licences};
use crate::csharp::FOLDER;
use crate::shell::{copy, empty_folder};

/// Each system, with Unity's names for its processor, its editor and its player.
const PLATFORMS: [(System, &str, &str, &str); 3] = [
    (System::LINUX, "x86_64", "Linux", "Linux64"),
    (System::MAC, "ARM64", "OSX", "OSXUniversal"),
    (System::WINDOWS, "x86_64", "Windows", "Win64"),
];

pub(super) fn lay_out(runtimes: &Path, version: &str, package: &Path) -> Result<()> {
    empty_folder(package)?;
    let mut manifest: serde_json::Value =
        serde_json::from_slice(&fs::read(format!("{FOLDER}/Unity/package.json"))?)?;
    manifest["version"] = version.into();
    fs::write(package.join("package.json"), serde_json::to_string_pretty(&manifest)?)?;
    copy(format!("{FOLDER}/Unity/Runtime"), package)?;
    copy(format!("{FOLDER}/README.md"), package)?;
    copy_licences(package)?;
    for file in ["Alife.dll", "Alife.xml"] {
        copy(format!("{FOLDER}/Alife/bin/Release/netstandard2.1/{file}"), package.join("Plugins"))?;
    }
    for (system, ..) in PLATFORMS {
        let library = runtimes.join(system.id).join("native").join(system.shared_library);
        if library.exists() {
            copy(library, package.join("Plugins").join(system.id))?;
        }
    }
    write_meta_files(package, "")
}

/// A scene refers to a script by this, so it depends only on the path. It is the 128-bit FNV-1a.
fn guid(path: &str) -> u128 {
    let mix =
        |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul(0x100_0000_0000_0000_0000_013b);
    format!("alife/{path}").bytes().fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, mix)
}

/// Any other file gets Unity's default settings for its kind.
fn importer(name: &str) -> String {
    let Some((_, processor, editor, player)) =
        PLATFORMS.iter().find(|it| it.0.shared_library == name)
    else {
        return String::new();
    };
    format!(
        "PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {editor}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"
    )
}

fn write_meta_files(folder: &Path, within: &str) -> Result<()> {
    for entry in fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()? {
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{within}{name}");
        let settings = match entry.path().is_dir() {
            true => write_meta_files(&entry.path(), &format!("{path}/"))
                .map(|()| "folderAsset: yes\n".into())?,
            false => importer(&name),
        };
        let meta = format!("fileFormatVersion: 2\nguid: {:032x}\n{settings}", guid(&path));
        fs::write(folder.join(format!("{name}.meta")), meta)?;
    }
    Ok(())
}
