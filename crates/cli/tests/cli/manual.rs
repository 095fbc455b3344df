//! The manual must not drift from the program.

use std::fs;
use std::path::{Path, PathBuf};

use crate::program::Scratch;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([root.join("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn each_command_in_the_manual_has_flags_that_exist() {
    let (scratch, mut commands) = (Scratch::new(), 0);
    for (path, text) in pages() {
        let scripts = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        for line in scripts.flat_map(str::lines).filter_map(|line| line.strip_prefix("formicary "))
        {
            let is_shell = |word: &str| word.starts_with(['#', '|', '>', '\\']);
            let words = line.split_whitespace().take_while(|word| !is_shell(word));
            // What comes before --help is still checked.
            let run = scratch.run(&Vec::from_iter(words.chain(["--help"])));
            assert_eq!(run.status, 0, "{}: {line}: {}", path.display(), run.stderr);
            commands += 1;
        }
    }
    assert!(commands > 0);
    assert_eq!(scratch.run(&["solve", "--no-such-flag", "--help"]).status, 2);
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    for (path, text) in pages() {
        let prose = String::from_iter(text.split("```").step_by(2));
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            assert!(
                anchor.is_empty() || has_heading(&target, anchor),
                "{}: {link}",
                path.display()
            );
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |heading: &str| {
        let kept = heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.trim().to_lowercase().replace(' ', "-")
    };
    let text = fs::read_to_string(page).unwrap();
    text.lines().any(|line| line.starts_with('#') && slug(line) == anchor)
}
