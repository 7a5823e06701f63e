# Touches files on the far side of a link. Given: $root, and $skipped, a test for find.
# A request is a line with the data's length and a call in base64, then the data in base64.
# An answer is a line: "@", the output in base64, the exit code (44 for no such file), and the complaint in base64.
room=$(mktemp -d) || exit
trap 'rm -rf "$room"' EXIT
export LC_ALL=C
unset CDPATH TAR_OPTIONS

refuse() { printf %s "$1" >&2; exit "${2:-1}"; }
present() { [ -e "$1" ] || refuse "$1: No such file or directory." 44; }
ordinary() {
    present "$1"
    [ -d "$1" ] && refuse "$1 is a folder, not a file."
    [ -f "$1" ] || refuse "$1 is not an ordinary file."
}

settle() {
    for tool in find xargs grep tar realpath sha256sum; do
        command -v "$tool" >/dev/null || refuse "There is no $tool there; install it, then retry."
    done
    (umask 077 && mkdir -p -- "$root") && cd -- "$root" && pwd -P && uname -s && printf '%s\n' ~
}

locate() { realpath -mz -- . "$@"; }

fetch() {
    ordinary "$1"
    [ "$(stat -Lc %s -- "$1")" -le "$2" ] || refuse "$1 is over $(($2 / 1000000)) MB; read a part of it with a command."
    head -c "$2" -- "$1"
}

store() {
    local path now= draft
    path=$(realpath -m -- "$1") && mkdir -p -- "${path%/*}/" || exit
    if command -v flock >/dev/null && [ -r "${path%/*}/" ]; then exec 9<"${path%/*}/" && flock 9; fi
    [ -e "$path" ] && ordinary "$path"
    if [ $# = 2 ]; then
        [ -e "$path" ] && now=$(sha256sum <"$path")
        [ "${now%% *}" = "$2" ] || refuse "${path##*/} was changed a moment ago, so nothing was written; read it again."
    fi
    # Replacing such a file would break its links, change its owner or ignore its permissions.
    if [ -e "$path" ] && ! [[ -O $path && -w $path && -w ${path%/*}/ && $(stat -c %h -- "$path") = 1 ]]; then
        cat >"$path"
        return
    fi
    draft=${path%/*}/.writing-${room##*.}
    cat >"$draft" && { [ ! -e "$path" ] || chmod --reference="$path" "$draft"; } && mv -fT "$draft" "$path" && return
    rm -f "$draft"
    return 1
}

# Prints the first of these places that is free, or already holds the data.
place() {
    local path sum
    sum=$(sha256sum <"$room/data")
    for path; do
        [[ $(realpath -m -- "$path") = "$(pwd -P)"/* ]] || continue
        [[ -e $path || -L $path ]] || (store "$path" "") || continue
        [[ -f $path && $(sha256sum <"$path") = "$sum" ]] && printf %s "$path" && break
    done
    return 0
}

unfound() { for path; do [[ -e $path || -L $path ]] || printf '%s\0' "$path"; done; }

list() {
    present "$1"
    find -H "$1" -type d ! -samefile "$1" \( "${skipped[@]}" \) -prune -o \
        \( ! -type d -o -empty \) -printf '%y %s %T@/%m %p\0' | head -zn "$2"
}

hits() {
    LC_ALL=C.UTF-8 grep -Pe "$1" </dev/null
    [ $? = 2 ] && exit 1
    LC_ALL=C.UTF-8 xargs -0r grep -PnHIZs --no-group-separator -C "$2" -m "$3" -e "$1" -- | head -c 20000000
}

pack() { tar -c --null --no-recursion --hard-dereference --ignore-failed-read -T - -f - || [ $? = 1 ]; }
discard() { xargs -0r rm -f --; }
set_aside() { for path; do mv -T --backup=numbered -- "$path" "$path.remote" || exit; done; }

unpack() {
    local said
    said=$(tar -xp --no-same-owner --recursive-unlink -f - 2>&1) ||
        refuse "The files could not be copied to $root (${said%%$'\n'*}); fix that there, then retry."
}

# Prints what this file holds, if there is one, after writing any second argument to it.
seal() {
    [ $# = 1 ] || printf %s "$2" >"$1" || exit
    [ ! -e "$1" ] || head -c 100 -- "$1"
}

# Git's settings for a container's home. Those that commands set go to ~/.gitconfig, and count for more.
introduce() { mkdir -p ~/.config/git && touch ~/.gitconfig && store ~/.config/git/config; }

while read -r -t 120 size call; do
    : >"$room/data"
    if [ "$size" != 0 ]; then
        head -c "$size" >"$room/sent"
        [ "$(stat -c %s "$room/sent")" = "$size" ] && base64 -d "$room/sent" >"$room/data" || exit
    fi
    call=$(base64 -d <<<"$call")
    printf '\n@'
    {
        [ "$call" = settle ] || cd -- "$root" || exit
        eval "$call"
    } <"$room/data" 2>"$room/complaint" | base64 -w 0
    printf ' %s ' "${PIPESTATUS[0]}"
    [ -s "$room/complaint" ] && base64 -w 0 "$room/complaint"
    echo
done
