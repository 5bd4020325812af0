//! Checks the layering of modules that the docs promise.
//!
//! Some crates and folders open with a table of their modules, in which each row is a layer. A
//! module may use its own row and the rows below it, but no row above. The check reads the source
//! as text, which is enough for code that rustfmt has laid out.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::cargo::root;

/// A source file that opens with a table of layers.
struct Table {
    file: &'static str,
    /// How a path starts when one of the table's modules refers to another.
    prefix: &'static str,
}

const TABLES: [Table; 5] = [
    Table {
        file: "crates/app/src/lib.rs",
        prefix: "crate::",
    },
    Table {
        file: "crates/app/src/coach/mod.rs",
        prefix: "super::",
    },
    Table {
        file: "crates/app/src/storage/mod.rs",
        prefix: "super::",
    },
    Table {
        file: "crates/tui/src/lib.rs",
        prefix: "crate::",
    },
    Table {
        file: "crates/tui/src/pages/mod.rs",
        prefix: "super::",
    },
];

pub(crate) fn check() -> Result<()> {
    TABLES.iter().try_for_each(check_table)
}

fn check_table(table: &Table) -> Result<()> {
    let path = root().join(table.file);
    let text = fs::read_to_string(&path)?;
    let module_rows = module_rows(&text);
    for module in declared_modules(&text) {
        ensure!(
            module_rows.contains_key(module),
            "{} does not list {module}",
            table.file
        );
    }

    let mut name_rows = module_rows.clone();
    name_rows.extend(reexport_rows(&text, &module_rows));
    for (module, &own_row) in &module_rows {
        for file in sources(&path.with_file_name(module))? {
            let code = fs::read_to_string(&file)?;
            for name in names_used(&code, table.prefix) {
                if name_rows.get(name).is_some_and(|&row| row < own_row) {
                    bail!("{} uses {name}, which is above it", file.display());
                }
            }
        }
    }
    Ok(())
}

/// Returns the row of each module in the table's first column. The top row is 0.
fn module_rows(text: &str) -> HashMap<&str, usize> {
    let first_cells = text
        .lines()
        .filter_map(|line| line.strip_prefix("//! | `")?.split('|').next());
    let mut rows = HashMap::new();
    for (row, cell) in first_cells.enumerate() {
        rows.extend(words(cell).map(|module| (module, row)));
    }
    rows
}

fn declared_modules(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.trim_start_matches("pub "));
    lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
}

/// Returns the row of each item that the table's file imports from one of its modules. Using such
/// an item counts as using that module.
fn reexport_rows<'a>(text: &'a str, module_rows: &HashMap<&str, usize>) -> HashMap<&'a str, usize> {
    let imports = text
        .split("use ")
        .skip(1)
        .filter_map(|rest| rest.split(';').next());
    let mut rows = HashMap::new();
    for path in imports.flat_map(paths_in) {
        let mut names = words(path);
        if let Some(&row) = names.next().and_then(|module| module_rows.get(module)) {
            rows.extend(names.map(|item| (item, row)));
        }
    }
    rows
}

/// Returns the first name after `prefix` in each path outside comments. For example, with the
/// prefix `crate::`, the line `use crate::{a::B, c};` gives `a` and `c`.
fn names_used<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (start, _) in code.match_indices(prefix) {
        let line_so_far = code[..start].rsplit('\n').next().unwrap_or_default();
        if line_so_far.contains("//") {
            continue;
        }
        let rest = &code[start + prefix.len()..];
        let statement = rest.split(';').next().unwrap_or_default();
        let paths = paths_in(statement).into_iter();
        names.extend(paths.filter_map(|path| words(path).next()));
    }
    names
}

/// Splits a group such as `{a::{B, C}, d}` into its outermost paths, here `a::{B, C}` and `d`.
/// Text that is not a group is one path.
fn paths_in(text: &str) -> Vec<&str> {
    let Some(group) = text.strip_prefix('{') else {
        return vec![text];
    };
    let mut depth = 0;
    let ends_a_path = |character: char| {
        match character {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    };
    group.split(ends_a_path).collect()
}

/// Splits `text` into Rust identifiers.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// Returns the source files of a module: its own file, and all those in and below its folder.
fn sources(module: &Path) -> Result<Vec<PathBuf>> {
    let own_file = module.with_extension("rs");
    if !module.is_dir() {
        return Ok(vec![own_file]);
    }
    let mut files = rust_files_below(module)?;
    if own_file.is_file() {
        files.push(own_file);
    }
    Ok(files)
}

fn rust_files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rust_files_below(&path)?);
        } else if path.extension().is_some_and(|it| it == "rs") {
            files.push(path);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_of_a_grouped_reexport_gets_the_row_of_its_own_module() {
        let modules = HashMap::from([("top", 0), ("bottom", 1)]);
        let rows = reexport_rows("pub use {top::{A, B}, bottom::C};", &modules);
        assert_eq!(rows, HashMap::from([("A", 0), ("B", 0), ("C", 1)]));
    }

    #[test]
    fn only_the_first_name_of_each_path_counts_as_used() {
        let code = "use crate::{a::{b, C}, d}; // crate::e\nlet x = crate::f::g(h, i);";
        assert_eq!(names_used(code, "crate::"), ["a", "d", "f"]);
    }

    #[test]
    fn the_sources_of_a_module_include_its_subfolders() {
        let files = sources(&root().join("crates/app/src/coach")).unwrap();
        assert!(files.iter().any(|file| file.ends_with("coach/mod.rs")));
        assert!(files.iter().any(|file| file.ends_with("tutor/mod.rs")));
    }

    #[test]
    fn a_file_beside_a_folder_of_its_name_is_listed_once() {
        for module in ["crates/tui/src/pages", "crates/tui/src/pages/tests"] {
            let files = sources(&root().join(module)).unwrap();
            let listed = files.iter().filter(|file| file.ends_with("pages/tests.rs"));
            assert_eq!(listed.count(), 1, "{module}");
        }
    }
}
