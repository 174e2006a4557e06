# Sourced by `run` and `test`, which set $root.

venv=$root/.venv

# Whether the command $1 is a Python from 3.11 to 3.$2.
suits() {
    "$1" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $2))" 2>/dev/null
}

find_python() {
    for python in "$venv/bin/python" ${PYTHON:+"$PYTHON"}; do
        suits "$python" 14 && return
    done
    # 3.14 comes last, as it lacks wheels for endplay, and on Intel Macs for Numba.
    for newest in 13 14; do
        for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
            suits "$python" "$newest" && return
        done
    done
    echo "Brelan needs Python 3.11 to 3.14. Install one, or name it in the variable PYTHON." >&2
    return 1
}

# Make .venv ready, with the named extras.
set_up() {
    find_python && "$python" "$root/scripts/make_venv.py" "$@"
}
