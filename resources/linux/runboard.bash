# Bash completion for runboard.
# shellcheck shell=bash

_runboard() {
    local -r current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local -A options=(
        [window]='--demo --tray --page --screenshot --theme --size --version'
        [add]='--provider --workflow --coverage-artifact --coverage-limit --codecov --ca-file --proxy --allow-plain-http'
        [list]='--demo'
        [remove]='--yes'
        [sync]='--demo --since'
        [status]='--demo'
        [report]='--demo --since --workflow --branch --run --pull --format --output'
        [coverage]='--diff --format --fail-under --output'
    )
    local command=window words='' index
    local -a store=()
    for ((index = 1; index < COMP_CWORD; index++)); do
        case ${COMP_WORDS[index]} in
        --demo) store+=(--demo) ;;
        --data-dir)
            # Bash makes a word of the sign in --data-dir=X.
            [[ ${COMP_WORDS[index + 1]} != = ]] || ((++index))
            store+=(--data-dir "${COMP_WORDS[++index]/#\~/$HOME}")
            ;;
        add | list | remove | sync | status | report | coverage) [[ $command != window ]] || command=${COMP_WORDS[index]} ;;
        esac
    done

    COMPREPLY=()
    case $previous in
    --data-dir | --screenshot | --output | --diff | --ca-file)
        compopt -o default 2>/dev/null
        return 0
        ;;
    --size | --since | --workflow | --branch | --run | --pull | --fail-under | --proxy | --coverage-*) return 0 ;;
    --page) words='overview runs matrix trends annotations cancellations deprecations coverage pulls' ;;
    --theme) words='system light dark' ;;
    --provider) words='github gitlab circleci gitea jenkins' ;;
    --codecov) words='auto always never' ;;
    --format)
        words='text json markdown'
        [[ $command == coverage ]] || words+=' html pdf csv'
        ;;
    *)
        if [[ $current == -* ]]; then
            words="${options[$command]} --data-dir --help"
        elif [[ $command == window ]]; then
            words='add list remove sync status report coverage'
        elif [[ $command == add || $command == coverage ]]; then
            compopt -o default 2>/dev/null
        elif [[ $command != list ]]; then
            # The names come from servers, and compgen would expand them.
            local name
            while read -r name _; do
                if [[ $name == "$current"* ]]; then COMPREPLY+=("$(printf %q "$name")"); fi
            done < <("$1" "${store[@]}" list 2>/dev/null)
            return 0
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _runboard runboard
