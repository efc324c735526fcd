package generate

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/schedshake/schedshake/harness/scenario"
)

// Each draw takes two bytes, so that even a percentage is fair to a thousandth. The header has room
// for a draw for each feature, and a record for a pod that has every feature.
const (
	drawSize   = 2
	headerSize = 96 * drawSize
	recordSize = 64 * drawSize
)

// maxFuzzedSteps keeps a fuzzer's long inputs from slowing it down.
const maxFuzzedSteps = 60

// FromBytes returns the scenario of a fuzzer's input: a header that picks the
// features, and then one fixed-width record for each step. So a change of one byte
// changes one choice, and a shorter input is a shorter scenario.
func FromBytes(config Config, data []byte) scenario.Scenario {
	data = data[:min(len(data), headerSize+maxFuzzedSteps*recordSize)]
	g := &Generator{Config: config}
	next := func(size int) {
		size = min(size, len(data))
		g.record, data = data[:size], data[size:]
	}
	next(headerSize)
	s := scenario.Scenario{Seed: uint32(g.Intn(1 << 16))}
	for _, do := range g.drawMix(Either, &s, s.Seed) {
		if len(data) > 0 {
			next(recordSize)
			s.Steps = append(s.Steps, g.track(do(g)))
		}
	}
	for len(data) > 0 {
		if !g.owesSettle(s.Steps) {
			next(recordSize)
		}
		s.Steps = g.appendStep(s.Steps)
	}
	return s
}

// Bytes returns an input for FromBytes, to start a fuzzer from.
func Bytes(seed uint64, steps int) []byte {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	data := make([]byte, headerSize+steps*recordSize)
	_, _ = rand.NewChaCha8(key).Read(data) // It never fails.
	return data
}
