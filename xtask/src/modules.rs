//! The order of modules that the docs promise: each uses only those below it in its table.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// Each file that holds such a table, and how its modules reach each other.
const TABLES: [(&str, &str); 4] = [
    ("crates/app/src/lib.rs", "crate::"),
    ("crates/app/src/storage/mod.rs", "super::"),
    ("crates/tui/src/lib.rs", "crate::"),
    ("crates/tui/src/pages/mod.rs", "super::"),
];

pub(crate) fn check() -> Result<()> {
    for (table, prefix) in TABLES {
        let table = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(table);
        let text = fs::read_to_string(&table)?;
        let rows = text
            .lines()
            .filter_map(|line| line.strip_prefix("//! | `")?.split('|').next());
        let rows: Vec<Vec<&str>> = rows.map(|row| words(row).collect()).collect();
        let mut row_of: HashMap<&str, usize> = HashMap::new();
        (0..)
            .zip(&rows)
            .for_each(|(row, modules)| row_of.extend(modules.iter().map(|&it| (it, row))));
        for module in text
            .lines()
            .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        {
            ensure!(
                row_of.contains_key(module),
                "{} does not list {module}",
                table.display()
            );
        }
        // What the file passes on counts as the module that it comes from.
        for passed_on in text
            .split("use ")
            .skip(1)
            .filter_map(|rest| rest.split(';').next())
        {
            if let Some(&row) = words(passed_on)
                .next()
                .and_then(|module| row_of.get(module))
            {
                row_of.extend(words(passed_on).skip(1).map(|item| (item, row)));
            }
        }
        for module in rows.concat() {
            for file in sources(&table.with_file_name(module))? {
                let code = fs::read_to_string(&file)?;
                let above = reached(&code, prefix)
                    .into_iter()
                    .find(|it| row_of.get(it).is_some_and(|&row| row < row_of[module]));
                ensure!(
                    above.is_none(),
                    "{} uses {above:?}, which is above it",
                    file.display()
                );
            }
        }
    }
    Ok(())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// The first name of each path that begins with `prefix`, outside comments.
fn reached<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let is_code = |&(at, _): &(usize, &str)| {
        !code[..at]
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .contains("//")
    };
    let paths = code
        .match_indices(prefix)
        .filter(is_code)
        .flat_map(|(at, _)| {
            let rest = &code[at + prefix.len()..];
            rest.strip_prefix('{')
                .and_then(|list| list.split(';').next())
                .map_or(vec![rest], |list| list.split(',').collect())
        });
    paths.filter_map(|path| words(path).next()).collect()
}

fn sources(module: &Path) -> Result<Vec<PathBuf>> {
    if !module.is_dir() {
        return Ok(vec![module.with_extension("rs")]);
    }
    let files = fs::read_dir(module)?.flatten().map(|entry| entry.path());
    Ok(files
        .filter(|file| file.extension().is_some_and(|it| it == "rs"))
        .collect())
}
