//! Formats that are not read, known by how they begin, so that a refusal can name them and the way out.

use rollatlas_core::error::{Result, fault};

const CONVERT: &str = "save the solid as OBJ or STL, as MeshLab and Blender can";
const UNPACK: &str = "unpack it first";
const REDRAW: &str = "a picture does not say how faces or tiles are joined; give an id, a name or a file of the solid or tiling itself; `rollatlas explore` reads a picture of tiles as a finite patch";

/// As much of a file as holds its signature, or an XML file's first element.
const HEAD: usize = 4096;

/// How a file begins, in lower case, and whether that is XML.
fn head(bytes: &[u8]) -> (String, bool) {
    let (head, _, _) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEAD)]);
    let head = head.trim_start().to_ascii_lowercase();
    let is_xml = ["<?xml", "<!", "<svg", "<x3d", "<html"].iter().any(|start| head.starts_with(start));
    (head, is_xml)
}

pub fn is_svg(bytes: &[u8]) -> bool {
    let (head, is_xml) = head(bytes);
    is_xml && head.contains("<svg") && !head.contains("<html")
}

pub fn refuse(bytes: &[u8]) -> Result<()> {
    let (head, is_xml) = head(bytes);
    let (format, way_out) = match bytes {
        [0x1F, 0x8B, 8, ..] => ("compressed with gzip", UNPACK),
        [b'g', b'l', b'T', b'F', 1 | 2, 0, ..] => ("GLB (binary glTF)", CONVERT),
        [b'P', b'K', 3, 4, ..] if bytes.windows(13).any(|name| name == b"3dmodel.model") => ("3MF", CONVERT),
        [b'P', b'K', 3, 4, ..] => ("a ZIP archive", UNPACK),
        _ if head.starts_with("version https://git-lfs.") => {
            ("a Git LFS pointer", "run `git lfs pull` to get the file that it stands for")
        }
        _ if head.split_whitespace().take(2).eq(["ply", "format"]) => ("PLY", CONVERT),
        _ if head.starts_with('{') && head.contains("\"asset\"") && head.contains("\"scenes\"") => {
            ("glTF", CONVERT)
        }
        _ if head.starts_with("#x3d v") || is_xml && head.contains("<x3d") => ("X3D", CONVERT),
        _ if is_xml && head.contains("<html") => ("a web page", "download the raw file instead"),
        _ if is_svg(bytes) => ("SVG", REDRAW),
        _ if is_xml => ("XML", CONVERT),
        _ => return Ok(()),
    };
    Err(fault!(Unsupported: "the file is {format}, which is not read: {way_out}"))
}
