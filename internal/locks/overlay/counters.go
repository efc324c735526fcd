package overlay

import (
	"path/filepath"
	"strings"
)

// With -race the go command insists on atomic coverage counters. Those order every two goroutines that
// run the same code, and so hide their races. The compiler keeps plain ones out of the detector's sight,
// so this wrapper of Go's tools asks for those. It adds to the cover tool's version, which keeps what it
// makes apart in the build cache.
const plainCountersScript = `case ${1##*/} in cover)
	if [ "$2" = -V=full ]; then
		version=$("$@") || exit
		echo "$version+plain"
		exit
	fi
	last=
	for argument; do
		shift
		if [ "$last $argument" = "-mode atomic" ]; then argument=count; fi
		set -- "$@" "$argument"
		last=$argument
	done
esac
exec "$@"
`

func plainCounters() (flag string, err error) {
	dir, err := cacheDir("tools", plainCountersScript)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "plain-counters.sh")
	// The go command splits the flag at spaces, and knows quotes but no escapes.
	quote := `"`
	if strings.Contains(path, quote) {
		quote = "'"
	}
	return "-toolexec=sh " + quote + path + quote, ensureFile(path, []byte(plainCountersScript))
}
