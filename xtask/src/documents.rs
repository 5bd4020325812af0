//! The README, and every file that its links lead to.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};

use crate::cargo::root;

/// By path from the top of the workspace. A link that leads nowhere is an error.
pub(crate) fn linked_from_readme() -> Result<BTreeMap<String, Vec<u8>>> {
    let (mut found, mut wanted) = (BTreeMap::new(), vec!["README.md".to_owned()]);
    while let Some(path) = wanted.pop() {
        let bytes = fs::read(root().join(&path)).with_context(|| format!("a link to {path}"))?;
        if path.ends_with(".md") && !found.contains_key(&path) {
            let links = str::from_utf8(&bytes)?.split("](").skip(1);
            let files = links.filter_map(|link| link.split([')', '#']).next());
            let local = files.filter(|file| !file.is_empty() && !file.contains("://"));
            wanted.extend(local.map(|file| beside(&path, file)));
        }
        found.insert(path, bytes);
    }
    Ok(found)
}

fn beside(page: &str, link: &str) -> String {
    let mut parts: Vec<&str> = page.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        if part == ".." {
            _ = parts.pop()
        } else {
            parts.push(part)
        }
    }
    parts.join("/")
}
