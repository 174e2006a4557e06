# Sourced by `run` and `test`, which set $root.

venv=$root/.venv

# Make .venv ready, with the named extras, using the first Python that is new enough.
set_up() {
    for python in "$venv/bin/python" ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$root/scripts/make_venv.py" "$@"
            return
        fi
    done
    echo "Brelan needs Python 3.11 or later. Install it, or name it in the variable PYTHON." >&2
    return 1
}
