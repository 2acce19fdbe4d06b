# Completion of lectern for bash.

# What may be typed at a place: FILE, VALUE and any choices, or a list of words.
_lectern_expects() {
    case $1 in
    # @COMMANDS@
    esac
}

_lectern() {
    local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash makes three words of --flag=value.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    local expected=
    if ((COMP_CWORD == 1)); then
        expected="$(_lectern_expects commands) help --help --version"
    elif [[ $command == help ]]; then
        expected=$(_lectern_expects commands)
    elif [[ $before == --* ]]; then
        expected=$(_lectern_expects "$command $before")
    fi
    if [[ -z $expected && $word == -* ]]; then
        expected=$(_lectern_expects "$command flags")
    elif [[ -z $expected ]]; then
        expected=$(_lectern_expects "$command operands")
    fi

    COMPREPLY=()
    if [[ $expected == FILE ]]; then
        compopt -o default
    else
        mapfile -t COMPREPLY < <(compgen -W "${expected#VALUE }" -- "$word")
    fi
}

complete -F _lectern lectern
