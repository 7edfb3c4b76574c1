#!/usr/bin/env bash
# import-image.sh STATE NAME[@USER] COMMAND_AS_JSON FILES PROGRAM...
# Gives a running lab the image lab.invalid/NAME:1: busybox, each program with its libraries, and
# the contents of the folder FILES (or '') at the root. There is no registry and no Docker.
source "$(dirname "$0")/common.sh"

add_busybox() { # ROOT
  install -d -m 1777 "$1/tmp"
  install -D "$(command -v busybox)" "$1/bin/busybox"
  chroot "$1" /bin/busybox --install -s /bin
  install -d "$1/etc"
  printf 'icmp 1 ICMP\ntcp 6 TCP\nudp 17 UDP\n' >"$1/etc/protocols" # nft reads protocol names here
}

add_program() { # ROOT NAME
  local program library
  program=$(realpath "$(command -v "$2")")
  install -D "$program" "$1/usr/bin/$2"
  for library in $(ldd "$program" 2>/dev/null | grep -o '/[^ ]*'); do
    case $library in
      /lib* | /usr/lib*) install -D "$library" "$1$library" ;;
      *) install -D -t "$1/usr/lib" "$library" ;; # conda's programs look in ../lib
    esac
  done
  if [[ $2 == prometheus-alertmanager ]]; then # Debian's build reads its templates from here
    install -D -m 644 -t "$1/usr/share/prometheus/alertmanager" "$CACHE"/debian/usr/share/prometheus/alertmanager/*.tmpl
  fi
}

# Layers are kept, so that images which hold Node share one copy of it, on disk and in memory.
link_layer() { # PROGRAM
  local layer=$LAYERS/$1.tar root=$WORK/root-$1
  (
    flock 9
    [[ ! -e $layer.sha256 ]] || exit 0
    install -d "$root"
    if [[ $1 == busybox ]]; then add_busybox "$root"; else add_program "$root" "$1"; fi
    tar -C "$root" -cf "$layer" .
    digest "$layer" >"$layer.sha256"
  ) 9>"$layer.lock"
  # A hard link would touch the layer, and fail another import whose tar is reading it.
  ln -s "$layer" "$layer.sha256" "$WORK"
}

digest() { openssl dgst -sha256 -r "$1" | cut -c1-64; }
json_list() { printf '"%s",' "$@" | sed 's/.*/[&]/; s/,]/]/'; }

STATE=$1 COMMAND=$3 FILES=$4
IFS=@ read -r NAME IMAGE_USER <<<"$2"
shift 4
umask 022
LAYERS=$STATE/var/layers
mkdir -p "$LAYERS"
WORK=$(mktemp -d "$LAYERS/work.XXXXXX")
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"

layers=() digests=()
for program in busybox "$@"; do
  link_layer "$program"
  layers+=("$program.tar") digests+=("sha256:$(<"$program.tar.sha256")")
done
if [[ -n $FILES ]]; then
  tar -C "$FILES" --mode a+rX -cf files.tar .
  layers+=(files.tar) digests+=("sha256:$(digest files.tar)")
fi

cat >config.json <<END
{"architecture": "$(dpkg --print-architecture)", "os": "linux",
 "config": {"Env": ["PATH=/usr/bin:/bin"], "User": "${IMAGE_USER:-65532:65532}", "Cmd": $COMMAND},
 "rootfs": {"type": "layers", "diff_ids": $(json_list "${digests[@]}")}}
END
cat >manifest.json <<END
[{"Config": "config.json", "RepoTags": ["lab.invalid/$NAME:1"], "Layers": $(json_list "${layers[@]}")}]
END
import_with() { tar --dereference -cf - manifest.json config.json "${layers[@]}" | "$STATE/$1" ctr -n k8s.io images import - >/dev/null; }
import_with enter
# The second node runs nothing else.
if [[ $NAME == pause || $NAME == toolbox ]]; then import_with enter-2; fi
