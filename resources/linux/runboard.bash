# Bash completion for runboard. The program itself knows its commands, options and projects.
# shellcheck shell=bash

_runboard() {
    local candidates candidate
    COMPREPLY=()
    if ! candidates=$("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null); then
        compopt -o default 2>/dev/null
        return 0
    fi
    # Project names come from servers, and compgen would expand them.
    while read -r candidate; do
        [[ -z $candidate ]] || COMPREPLY+=("$(printf %q "$candidate")")
    done <<<"$candidates"
}

complete -F _runboard runboard
