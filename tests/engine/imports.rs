//! The crate's modules import one way only.

use std::path::Path;

/// Each may use those before it.
const ORDER: &[&str] = &[
    "error",
    "bytes",
    "config",
    "number",
    "random",
    "nn",
    "data",
    "train",
    "scoring",
    "images",
    "lab",
    "inspect",
    "table",
    "formats",
    "sweep",
    "diagnosis",
    "homework",
    "wasm",
];

/// The module behind a name that follows `crate::`.
fn rank(name: &str) -> Option<usize> {
    let module = match name {
        "Error" | "Result" => "error",
        "HiddenLayer" | "Metrics" | "Network" | "Settings" | "Trainer" => "train",
        module => module,
    };
    ORDER.iter().position(|&it| it == module)
}

fn check(path: &Path, module: &str) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| check(&entry.unwrap().path(), module));
    }
    let own = rank(module).unwrap_or_else(|| panic!("{module} needs a place in the order"));
    for after in std::fs::read_to_string(path).unwrap().split("crate::").skip(1) {
        let listed = after.strip_prefix('{').and_then(|list| list.split('}').next());
        for name in listed.map_or(vec![after], |list| list.split(',').collect()) {
            let name =
                name.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(
                name.is_empty() || rank(name).is_some_and(|it| it <= own),
                "{} uses {name}",
                path.display()
            );
        }
    }
}

#[test]
fn no_module_uses_a_later_one() {
    for path in Path::new("src").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module != "lib" {
            check(&path, module);
        }
    }
}
