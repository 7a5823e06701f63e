# Sets up one command. Nothing happens until the engine, having recorded this process, sends two NUL-ended texts:
# the script that restores the previous command's variables, and the command. $1 is where to report the new state.
IFS= read -r -d '' __hd_restore && IFS= read -r -d '' __hd_command || exit 125
__hd_report=$1
set --

__hd_save() {
    set +euf
    local IFS=$' \t\n' __hd_name
    {
        builtin pwd -W 2>/dev/null || builtin pwd # Only Git Bash has -W, which gives the Windows spelling.
        printf '\0'
        unset -f __hd_save
        declare -f
        printf '\0'
        for __hd_name in $(compgen -v); do
            case $__hd_name in __hd_* | BASH* | COMP_* | IFS) continue ;; esac
            printf '%s\0%s\0' "$__hd_name" "${!__hd_name}"
            declare -p "$__hd_name"
            printf '\0'
        done
        printf 'complete'
    } >|"$__hd_report"
}

eval "$__hd_restore" 2>/dev/null
trap '{ __hd_save; } 2>/dev/null' EXIT
