#!/usr/bin/env bash
# Measures the frame rate of our window and of a peer, Scorched 3D, and prints a Markdown table.
# Each runs alone at 1280x720 and its default detail, under its own Xvfb, on Mesa's software drivers.
# The peer's island is random: set PEER_PICTURE=out.png to see it (needs ImageMagick).
set -euo pipefail
export LC_ALL=C LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe
unset WAYLAND_DISPLAY

fail() { echo "$*" >&2; exit 1; }
(($# >= 2)) || fail "usage: $0 SANDTABLE_BINARY SCENARIO..."
sandtable=$1 peer=/usr/games/scorched3dc lavapipe=(/usr/share/vulkan/icd.d/lvp_icd*.json)
shift
command -v "$sandtable" >/dev/null || fail "no such program: $sandtable"
[[ -x $peer && -f ${lavapipe[0]} ]] && hash Xvfb python3 ||
    fail "first: sudo apt-get install scorched3d xvfb mesa-vulkan-drivers python3"

work=$(mktemp -d) started=()
stop() { # Ends what this script started, newest first.
    for id in "${started[@]}"; do kill "$id" 2>/dev/null && wait "$id" 2>/dev/null || true; done
    started=()
}
trap 'stop; rm -rf "$work"' EXIT
mkfifo "$work/display"
new_screen() {
    Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x720x24 3>"$work/display" &>/dev/null &
    started=($!)
    read -r -t 30 number <"$work/display" || fail "Xvfb did not start"
    export DISPLAY=:$number
}
options() { # Prints NAME VALUE pairs as one of the peer's settings files.
    echo "<options>$(printf '<option><name>%s</name><value>%s</value></option>' "$@")</options>"
}
row() { awk -v s="$1" -v f="$2" -v p="$peer_fps" 'BEGIN { printf "| %s | %.1f | %.2f |\n", s, f, f / p }'; }

# A local game of two computer players who never fire needs no click and no network, and never ends.
mkdir "$work/.scorched3d"
options ScreenWidth 1280 ScreenHeight 720 FullScreen off NoSound on NoMusic on \
    FramesPerSecondLimit 1000 >"$work/.scorched3d/display.xml"
options NumberOfPlayers 2 NumberOfMinPlayers 2 PlayerType1 Target PlayerType2 Target \
    Landscapes hilly MaxNumberOfRoundTurns 0 ShotTime 0 BuyingTime 0 >"$work/game.xml"
new_screen
# With a period of 0, Mesa writes a line for each frame: one over its duration.
HOME=$work GALLIUM_HUD=fps GALLIUM_HUD_PERIOD=0 GALLIUM_HUD_VISIBLE=false GALLIUM_HUD_DUMP_DIR=$work \
    timeout -k 2 90 "$peer" -startclient "$work/game.xml" &>"$work/log" &
started=($! "${started[@]}")
sleep 40 # Well past its loading screen.
[[ -s $work/fps ]] || fail "Scorched 3D drew nothing: $(cat "$work/log")"
before=$(wc -l <"$work/fps")
sleep 10
peer_fps=$(awk -v skip="$before" 'NR > skip { n++; t += 1 / $1 } END { if (t < 5) exit 1; print n / t }' \
    "$work/fps") || fail "Scorched 3D stopped drawing: $(cat "$work/log")"
[[ -z ${PEER_PICTURE:-} ]] || import -window root "$PEER_PICTURE"
stop

printf '| Scene | Frames a second | Ratio to the peer |\n|---|--:|--:|\n'
row "Scorched 3D, hilly" "$peer_fps"
for scenario; do
    new_screen
    VK_ICD_FILENAMES=$(IFS=:; echo "${lavapipe[*]}") timeout -k 2 600 \
        "$sandtable" "$scenario" --size 1280x720 --until 20 --mute --report >"$work/report" &
    started=($! "${started[@]}")
    wait $! || fail "$scenario did not run to its end"
    started=("${started[@]:1}")
    stop
    fps=$(python3 -c 'import json, sys; print(1e3 / json.load(sys.stdin)["window"]["frame_ms"]["mean"])' \
        <"$work/report")
    row "Sandtable, ${scenario##*/}" "$fps"
done
