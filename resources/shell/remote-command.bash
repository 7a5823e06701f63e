# Runs one command on the far side of a link, and stays for as long as anything that it started does.
# Given: $mark, $marked (NAME=mark), $patience, $run, $set_up (command.bash) and the function `prepare`.
# Each line of input is base64 for the command's input, or ".close", ".end" or ".alive". The input's end means ".end".
room=$(mktemp -d) || exit
exec 2>/dev/null 4<&0

tell() { printf '\036%s%s\n' "$mark" "$1"; }

# Input waits in files, so that a command which reads none of it cannot keep us from listening.
listen() {
    local count=0
    exec > >(feed)
    while read -r ${patience:+-t "$patience"} line && [ "$line" != .end ]; do
        case $line in
        .alive) ;;
        .close) exec >/dev/null ;;
        *) ((++count)) && printf '%s\n' "$line" >"$room/$count" && echo ;;
        esac
    done
    while kill -TERM $$; do sleep 0.2; done
}

feed() {
    local count=0
    while read -r _ && ((++count)); do base64 -d "$room/$count"; done
}

# Sets $living: the processes that carry the mark or are in the command's group, and their descendants.
members() {
    local file facts pid more=1
    local -A parents=()
    for file in $(grep -lzxF "$marked" /proc/[0-9]*/environ); do known[${file//[^0-9]/}]=1; done
    for file in /proc/[0-9]*/stat; do
        read -r facts <"$file" || continue
        set -- ${facts##*) }
        [ "$1" = Z ] && continue
        parents[${facts%% *}]=$2
        [ "$3" = "$leader" ] && known[${facts%% *}]=1
    done
    for pid in "${!known[@]}"; do [ "${parents[$pid]}" ] || unset "known[$pid]"; done
    while [ "$more" ]; do
        more=
        for pid in "${!parents[@]}"; do
            [[ ${known[${parents[$pid]}]} && ! ${known[$pid]} ]] && known[$pid]=1 more=1
        done
    done
    living=${!known[*]}
    [ "$living" ]
}

end_all() {
    members || return
    kill -TERM $living
    sleep 0.2
    for _ in {1..50}; do
        members || return
        kill -KILL $living
        sleep 0.05
    done
}

declare -A known=()
stop=
trap 'stop=1' TERM HUP PIPE
exec 3< <(listen <&4)
listener=$!
set -m
(
    prepare
    env -0 >"$room/given"
    exec bash -c "$run" bash "$room/report" "$set_up"
) <&3 3<&- 4<&- 2>&1 &
leader=$!
set +m
exec 3<&- 4<&-

[ "$stop" ] || wait "$leader"
code=$?
if [ "$stop" ]; then
    trap '' TERM
    end_all
    code=143
else
    # In short lines, each written at once, since what the command left running may be printing too.
    for part in given report; do
        base64 -w 900 "$room/$part" | while read -r line; do tell "$part $line"; done
    done
fi
rm -rf "$room"
tell "exit $code"
while [ ! "$stop" ] && members; do
    sleep 2 >/dev/null &
    wait $! || kill $!
done
trap '' TERM
[ "$stop" ] && end_all
kill -KILL "$listener"
tell gone
