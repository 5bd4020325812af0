//! Checks what a shell gets: both names of the program, completions, the man page and warnings.

use twenty48_testkit::{Run, Sandbox};

const NAMES: [(&str, &str); 2] = [
    ("twenty48-plain", env!("CARGO_BIN_EXE_twenty48-plain")),
    ("2048-plain", env!("CARGO_BIN_EXE_2048-plain")),
];

fn run(program: &str, args: &str) -> Run {
    let args = Vec::from_iter(args.split(' '));
    Run::of(Sandbox::default().command(program, &args), "")
}

#[test]
fn each_name_speaks_of_itself() {
    for ((name, program), (other, _)) in NAMES.into_iter().zip(NAMES.into_iter().rev()) {
        for args in [
            "--help",
            "--version",
            "review --help",
            "man",
            "completions fish",
        ] {
            let text = run(program, args).out.replace(r"\-", "-");
            assert!(
                text.contains(name) && !text.contains(other),
                "{name} {args}: {text}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_past_the_first_word() {
    const COMPLETE: &str = r#"
        eval "$("$0" completions bash)"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        function=$(complete -p "$1" | sed 's/.*-F \([^ ]*\).*/\1/')
        "$function" "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[*]}""#;
    for (name, program) in NAMES {
        for (typed, expected) in [
            ("sim", "simulate\n"),
            ("simulate --ga", "--games\n"),
            ("review --format w", "words\n"),
        ] {
            let args = ["-c", COMPLETE, program, name]
                .into_iter()
                .chain(typed.split(' '));
            let bash = Sandbox::default();
            let run = Run::of(bash.command("bash", &args.collect::<Vec<_>>()), "");
            assert_eq!(run.out, expected, "{name} {typed}: {}", run.err);
        }
    }
}

#[test]
fn the_man_page_has_every_option_of_every_subcommand() {
    let (_, program) = NAMES[0];
    let page = run(program, "man").out.replace(r"\-", "-");
    for task in [
        "scores",
        "games",
        "resume",
        "replay",
        "review",
        "simulate",
        "completions",
    ] {
        assert!(page.contains(&format!(".SS {task}\n")), "{task}");
        let help = run(program, &format!("{task} --help")).out;
        for option in help
            .split_whitespace()
            .filter(|word| word.starts_with("--"))
        {
            assert!(page.contains(option), "{task} {option}");
        }
    }
    for part in [
        "COMMANDS",
        "TWENTY48_FORMAT",
        "TWENTY48_DATA_DIR",
        "FILES",
        "EXIT STATUS",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("(1)"), "it cites another page");
}

#[test]
fn an_option_with_no_effect_gets_a_warning() {
    for (args, warning) in [
        (
            "scores --seed 1",
            "warning: --seed has no effect on 'scores'\n",
        ),
        (
            "--effort deep games",
            "warning: --effort has no effect on 'games'\n",
        ),
        ("scores --size 4", ""),
        (
            "--data-dir here",
            "warning: on a pipe, no game is saved in --data-dir; name a file with --save\n",
        ),
        ("--data-dir here --save game", ""),
    ] {
        let run = run(NAMES[0].1, args);
        assert_eq!((run.status, run.err.as_str()), (Some(0), warning), "{args}");
    }
}
