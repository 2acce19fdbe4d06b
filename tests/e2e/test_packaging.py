"""The installed program, its help, its man page and its completions."""

import re
import shlex
import shutil
import subprocess

import pytest

from support.program import BUILD, EXAMPLE, ROOT, Lectern

# Types a line and a tab into an interactive zsh, and prints what the completion offers.
ZSH_DRIVER = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; LISTMAX=999"
zpty -w shell 'finish() { zle complete-word; zle -R; print -r "<$BUFFER>" DO""NE }; zle -N finish'
zpty -w shell 'setopt no_list_ambiguous; bindkey "^I" finish; print REA""DY'
zpty -r shell output '*READY*'
zpty -w -n shell "$2"$'\t'
zpty -r shell output '*DONE*'
zpty -d shell
print -r -- $output
"""


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation, moved from where it was installed."""
    folder = tmp_path_factory.mktemp("install")
    output("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


@pytest.fixture(scope="module")
def helps(tmp_path_factory):
    """The help of each command, by its name."""
    program = Lectern(tmp_path_factory.mktemp("home"))
    names = re.findall(r"^  ([a-z-]+)  ", program.run("--help").stdout, re.M)
    assert {"read", "parse-references", "serve"} <= set(names)
    return {name: program.run(name, "--help").stdout for name in names}


def flags(text):
    return re.findall(r"^  (--[a-z-]+)", text, re.M)


def examples(text):
    return re.findall(r"^  (lectern .*)", text, re.M)


def bash_offers(prefix, *words):
    script = """source "$1"; shift; COMP_WORDS=(lectern "$@"); COMP_CWORD=$#
                compopt() { echo FILES; }; _lectern; echo "${COMPREPLY[@]}" """
    completion = prefix / "share/bash-completion/completions/lectern.bash"
    return output("bash", "-c", script, "bash", completion, *words).split()


def zsh_completes(prefix, line):
    return output(
        "zsh",
        "-fc",
        ZSH_DRIVER,
        "zsh",
        prefix / "share/zsh/site-functions",
        line,
        cwd=EXAMPLE.parent,
    )


def test_the_installed_program_reads_a_paper_through_a_link(prefix, lectern, tmp_path):
    shutil.copy(EXAMPLE, tmp_path / "copy.pdf")
    (tmp_path / "link").symlink_to(prefix / "bin/lectern")
    options = {"env": lectern.env | {"PATH": ""}, "cwd": tmp_path}
    assert "## Sections" in output("./link", "read", "copy.pdf", **options)
    assert "libexec/lectern/lectern-pdf" in output("./link", "doctor", **options)


def test_the_copyright_file_states_the_licence_of_mupdf(prefix):
    text = (prefix / "share/doc/lectern/copyright").read_text()
    assert re.search(r"MuPDF \d+\.\d+", text) and "Affero" in text


def test_the_version_is_that_of_the_project(lectern):
    version = re.search(r"lectern VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert lectern.run("--version").stdout == f"lectern {version}\n"


def test_help_names_every_kind_of_source(helps):
    for kind in ("URL", "arXiv", "DOI", "PMCID", "PMID", "path", "base64", "lectern:ID"):
        assert kind in helps["read"].partition("Flags:")[0]


@pytest.mark.parametrize("columns", [60, 100])
def test_help_wraps_without_losing_a_word(lectern, helps, columns):
    lectern.env["COLUMNS"] = str(columns)
    text = lectern.run("read", "--help").stdout
    assert columns - 10 < max(map(len, text.partition("Examples:")[0].splitlines())) <= columns
    assert text.split() == helps["read"].split()


def test_every_command_has_examples_that_use_its_own_flags(lectern, helps):
    for name, text in helps.items():
        assert examples(text), name
        for example in examples(text):
            assert lectern.run(*shlex.split(example)[1:], "--help").stdout == text


def test_the_man_page_has_every_flag_and_example(prefix, helps):
    page = output(
        "groff",
        "-man",
        "-ww",
        "-Tutf8",
        "-P-cbou",
        "-rLL=200n",
        prefix / "share/man/man1/lectern.1",
    )
    parts = dict(re.findall(r"^   lectern (\S+)(.*?)(?=^ {0,3}\S)", page, re.M | re.S))
    assert list(parts) == list(helps)
    for name, text in helps.items():
        for wanted in flags(text) + examples(text):
            assert wanted in parts[name]


def test_bash_offers_every_command_and_flag(prefix, helps):
    assert set(helps) < set(bash_offers(prefix, ""))
    for name, text in helps.items():
        assert bash_offers(prefix, name, "--") == flags(text)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["read", "--mode", "ci"], ["cited_by", "cite"]),
        (["read", "--mode", "=", "ma"], ["markdown"]),
        (["list", "--format", "="], ["text", "json"]),
        (["read", "--query", ""], []),
        (["read", "--force", ""], ["FILES"]),
        (["add", "--from", ""], ["FILES"]),
        (["search", ""], []),
        (["help", "do"], ["doctor"]),
    ],
)
def test_bash_offers_values(prefix, words, offered):
    assert bash_offers(prefix, *words) == offered


def test_the_choices_offered_are_those_accepted(prefix, lectern):
    for words in (["export", EXAMPLE], ["list"], ["parse-references", "-"]):
        refusal = lectern.error(*words, "--format", "none", status=2)
        accepted = re.search(r"Choose from: (.*)\.", refusal)[1].split(", ")
        assert sorted(bash_offers(prefix, words[0], "--format", "")) == sorted(accepted)


def test_zsh_offers_every_flag(prefix, helps):
    for name, text in helps.items():
        listed = zsh_completes(prefix, f"lectern {name} --")
        assert set(flags(text)) <= set(re.findall(r"--[a-z-]+", listed))


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("pars", "parse-references"),
        ("--v", "--version"),
        ("read --mode=ma", "read --mode=markdown"),
        ("export --format bi", "export --format bibtex"),
        ("read --force paper.p", "read --force paper.pdf"),
    ],
)
def test_zsh_completes_commands_values_and_files(prefix, typed, completed):
    assert f"<lectern {completed} >" in zsh_completes(prefix, f"lectern {typed}")
