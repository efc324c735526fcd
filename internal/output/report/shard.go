package report

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// maxShards is the most that an Indexed Job can have.
const maxShards = 100_000

// Shard is one of the equal parts of a campaign. The zero value is the whole.
type Shard struct{ Index, Of uint64 }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// MarshalText implements encoding.TextMarshaler.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Shard) UnmarshalText(text []byte) error {
	index, of, _ := strings.Cut(string(text), "/")
	var errIndex, errOf error
	s.Index, errIndex = strconv.ParseUint(strings.TrimSpace(index), 10, 64)
	s.Of, errOf = strconv.ParseUint(strings.TrimSpace(of), 10, 64)
	if errIndex != nil || errOf != nil || s.Index >= s.Of || s.Of > maxShards {
		return fmt.Errorf("%q is not I/N, with I from 0 to N-1 and N at most %d", text, maxShards)
	}
	return nil
}

// Nth returns the number of the shard's nth share of work. In each round the shards take
// turns from a scattered start, so that no pattern in the numbers all goes to one.
func (s Shard) Nth(n uint64) uint64 {
	start := rand.NewPCG(n, 0).Uint64() % s.Of
	return n*s.Of + (start+s.Index)%s.Of
}
