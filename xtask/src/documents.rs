//! Collects the README and every file that can be reached from it by links. A release archive holds
//! these files, and CI collects them to find broken links.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};

use crate::cargo::root;

/// Returns each file's contents, by its path from the top of the workspace. A link to a file that
/// does not exist is an error.
pub(crate) fn linked_from_readme() -> Result<BTreeMap<String, Vec<u8>>> {
    let mut found = BTreeMap::new();
    let mut wanted = vec!["README.md".to_owned()];
    while let Some(path) = wanted.pop() {
        if found.contains_key(&path) {
            continue;
        }
        let bytes = fs::read(root().join(&path)).with_context(|| format!("a link to {path}"))?;
        if path.ends_with(".md") {
            let links = local_links(str::from_utf8(&bytes)?);
            wanted.extend(links.map(|link| resolve(&path, link)));
        }
        found.insert(path, bytes);
    }
    Ok(found)
}

/// Returns the file that each link in `markdown` leads to. Links within the page and URLs are left
/// out.
fn local_links(markdown: &str) -> impl Iterator<Item = &str> {
    markdown
        .split("](")
        .skip(1)
        .filter_map(|link| link.split([')', '#']).next())
        .filter(|file| !file.is_empty() && !file.contains("://"))
}

/// Turns a `link` that is relative to `page` into a path from the top of the workspace.
fn resolve(page: &str, link: &str) -> String {
    let mut parts: Vec<&str> = page.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}
