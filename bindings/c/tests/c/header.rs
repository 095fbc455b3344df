use std::path::Path;

#[test]
fn the_header_is_what_the_source_generates() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let mut fresh = Vec::new();
    builder.generate().unwrap().write(&mut fresh);
    let (fresh, path) = (String::from_utf8(fresh).unwrap(), folder.join("include/formicary.h"));
    if std::env::var_os("FORMICARY_WRITE_HEADER").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap();
    assert!(stored.lines().eq(fresh.lines()), "run this test with FORMICARY_WRITE_HEADER=1");
}

#[test]
fn the_c_sharp_wrapper_imports_every_function_with_as_many_arguments() {
    fn functions(source: &str) -> Vec<(&str, usize)> {
        let declarations = source.split(" fmc_").chain(source.split("*fmc_").skip(1)).skip(1);
        let mut found: Vec<_> = declarations
            .filter_map(|rest| rest.split_once(");")?.0.split_once('('))
            .filter(|(name, _)| !name.contains([' ', '\n']))
            .map(|(name, arguments)| (name, arguments.matches(',').count()))
            .collect();
        found.sort_unstable();
        found
    }
    let wrapper = functions(include_str!("../../../csharp/Formicary/Native.cs"));
    assert!(wrapper.contains(&("last_error", 0)) && wrapper.contains(&("bot_act", 3)));
    assert_eq!(wrapper, functions(include_str!("../../include/formicary.h")));
}
