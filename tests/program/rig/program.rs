//! One run of the program, and what it printed.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// The exit code and the output of a command that has ended.
#[derive(Debug)]
pub(crate) struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// With an empty environment, so that no token, proxy or language of the developer's gets in.
pub(super) fn command(arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tamada"));
    command
        .args(arguments)
        .env_clear()
        .env("TMPDIR", std::env::temp_dir())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// For the commands that need no agent.
pub(crate) fn tamada(arguments: &[&str]) -> Run {
    Run::of(command(arguments).spawn().unwrap(), "")
}

/// With a cap on its heap and stacks. Past it the program aborts, which fails the test.
#[cfg(target_os = "linux")]
pub(crate) fn tamada_within(bytes: usize, arguments: &[&str]) -> Run {
    let script = format!("ulimit -d {} && exec \"$0\" \"$@\"", bytes >> 10);
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_tamada")]).args(arguments).env_clear();
    shell.env("TOKIO_WORKER_THREADS", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Run::of(shell.spawn().unwrap(), "")
}

impl Run {
    pub fn of(mut child: Child, input: &str) -> Self {
        // The program may be done before it reads a thing.
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let run = Self {
            code: output.status.code().expect("it died of a signal"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(!run.err.contains("panicked"), "{run:?}");
        run
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:?}");
        self
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.out.contains(words) || self.err.contains(words)
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.mentions(words), "no {words:?} in {self:?}");
        self
    }

    /// Standard output must be one JSON value and nothing else.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

/// A device: one `TAMADA_HOME`.
#[derive(Clone)]
pub(crate) struct Agent {
    pub home: PathBuf,
    passphrase: Option<&'static str>,
    language: Option<&'static str>,
}

impl Agent {
    pub fn at(home: &Path) -> Self {
        Self { home: home.to_owned(), passphrase: None, language: None }
    }

    pub fn with_passphrase(&self, passphrase: &'static str) -> Self {
        Self { passphrase: Some(passphrase), ..self.clone() }
    }

    pub fn speaking(&self, language: &'static str) -> Self {
        Self { language: Some(language), ..self.clone() }
    }

    pub fn spawn(&self, arguments: &[&str]) -> Child {
        let mut command = command(arguments);
        command.env("TAMADA_HOME", &self.home);
        command.envs(self.passphrase.map(|words| ("TAMADA_PASSPHRASE", words)));
        command.envs(self.language.map(|code| ("TAMADA_LANG", code)));
        command.spawn().unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.typing(arguments, "")
    }

    pub fn typing(&self, arguments: &[&str], input: &str) -> Run {
        Run::of(self.spawn(arguments), input)
    }

    pub fn join(&self, invite: &str, flags: &[&str]) -> Run {
        self.run(&[&["join", invite, "--yes"], flags].concat())
    }

    /// The games as `sync --yes --json` lists them.
    #[track_caller]
    pub fn sync(&self) -> Vec<Value> {
        let listed = self.run(&["sync", "--yes", "--json"]).exits(0).json();
        listed["games"].as_array().unwrap().clone()
    }
}
