//go:build schedshake_locks

package coverage

import (
	"runtime"
	runtimecoverage "runtime/coverage"
	"sync"
)

// layout holds the blocks of the build, and the number of each function's first, by package.
type layout struct {
	blocks Profile
	firsts [][]uint32
}

var load = sync.OnceValue(func() (l layout) {
	packages, _ := runtimecoverage.ShakeFunctions() // The same release of Go has written and reads them.
	for _, functions := range packages {
		var firsts []uint32
		for _, f := range functions {
			firsts = append(firsts, uint32(len(l.blocks)))
			for _, u := range f.Units {
				l.blocks = append(l.blocks, Block{f.Srcfile, int(u.StLine), int(u.StCol), int(u.EnLine), int(u.EnCol), int(u.NxStmts), 0})
			}
		}
		l.firsts = append(l.firsts, firsts)
	}
	for _, number := range l.take() {
		l.blocks[number].Count = 1
	}
	return l
})

// Blocks returns those of this build. What has run before the first scenario counts as reached.
func Blocks() Profile { return load().blocks }

// Take returns the numbers of the blocks that have run since the last call.
func Take() []uint32 { return load().take() }

//go:norace
func (l layout) take() (reached []uint32) {
	const header = 3
	words := runtime.ShakeCounters()
	for i := 0; i+header < len(words); i++ {
		if words[i] == 0 {
			continue
		}
		counters, pkg, function := words[i+header:][:words[i]], words[i+1], words[i+2]
		for j, count := range counters {
			// A function that runs before its package is registered has no number for it.
			if count > 0 && pkg > 0 {
				reached = append(reached, l.firsts[pkg-1][function]+uint32(j))
			}
		}
		clear(counters)
		i += header + len(counters) - 1
	}
	return reached
}
