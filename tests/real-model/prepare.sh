# shellcheck shell=bash
# Sourced by the scripts beside it. It sets REINS_GGUF to SmolLM3-3B at 4 bits, and REINS_LLAMA_SERVER to a fast
# llama-server, unless they are set already. The first time, it downloads 6 GB and needs 15 GB of disk.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/reins-real-model
# shellcheck disable=SC2034  # The scripts beside this one use it.
programs=${REINS_BUILD:-$source_dir/build}/bin
mkdir -p "$cache/bin"

# Debian testing's build chooses its code for the processor, AVX-512 included. Making its root needs root's rights.
install_llama_from_debian() {
    local program
    "$source_dir/.ci/make-root" testing "$cache/root"
    [[ -x $cache/root/usr/bin/llama-server ]] ||
        "$source_dir/.ci/in-root" "$cache/root" --ro-bind "$source_dir/packaging" /packaging \
            /packaging/install-packages llama.cpp-tools
    for program in llama-server llama-quantize; do
        printf '#!/bin/bash\nexec %q %q --bind %q %q %q "$@"\n' \
            "$source_dir/.ci/in-root" "$cache/root" "$cache" "$cache" "$program" >"$cache/bin/$program"
        chmod +x "$cache/bin/$program"
    done
}

find_llama_server() {
    if [[ $EUID == 0 && -z ${REINS_GGUF:-} && -e /etc/debian_version ]]; then
        install_llama_from_debian >&2
        echo "$cache/bin/llama-server"
    elif "$source_dir/packaging/install-llama-server" >&2; then
        command -v llama-server || echo "${XDG_DATA_HOME:-$HOME/.local/share}/reins-llama.cpp/bin/llama-server"
    else
        echo "llama-server was not found. Install llama.cpp, or name its server in REINS_LLAMA_SERVER." >&2
        return 1
    fi
}

convert_model() {
    local file download=$cache/SmolLM3-3B
    for file in config.json tokenizer.json chat_template.jinja model-0000{1,2}-of-00002.safetensors; do
        [[ -f $download/$file ]] && continue
        echo "Downloading $file"
        curl --fail --location --silent --show-error --create-dirs --output "$download/part" \
            "https://huggingface.co/HuggingFaceTB/SmolLM3-3B/resolve/main/$file"
        mv "$download/part" "$download/$file"
    done
    python3 -m venv "$cache/venv"
    "$cache/venv/bin/pip" install --quiet --disable-pip-version-check gguf==0.19.0
    "$cache/venv/bin/python" "$source_dir/tests/real-model/convert.py" "$download" "$download/bf16.gguf"
    "$(dirname "$REINS_LLAMA_SERVER")/llama-quantize" "$download/bf16.gguf" "$download/part" Q4_K_M >"$cache/quantize.log" 2>&1
    mv "$download/part" "$REINS_GGUF"
    rm -r "$download"
}

if [[ -e /etc/debian_version ]]; then
    "$source_dir/packaging/install-packages" curl ca-certificates python3-venv
fi
REINS_LLAMA_SERVER=${REINS_LLAMA_SERVER:-$(find_llama_server)}
if [[ -z ${REINS_GGUF:-} ]]; then
    REINS_GGUF=$cache/SmolLM3-3B.gguf
    [[ -f $REINS_GGUF ]] || convert_model
fi
export REINS_LLAMA_SERVER REINS_GGUF
# Huge pages make the model about a seventh faster.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1
