package binary

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"sync/atomic"
	"time"

	"github.com/schedshake/schedshake/internal/binary/postmortem"
)

// output is what a process prints.
type output struct {
	tail   postmortem.Tail
	reader *os.File
	done   chan struct{}
	// dying says that a crash has begun.
	dying atomic.Bool
	// detector says that client-go has announced its mutation detector.
	detector bool
}

func listen(reader *os.File, hear func(line string)) *output {
	o := &output{reader: reader, done: make(chan struct{})}
	go func() {
		defer close(o.done)
		defer func() { _ = reader.Close() }()
		for lines := bufio.NewReaderSize(reader, 64<<10); ; {
			line, err := lines.ReadSlice('\n')
			_, _ = o.tail.Write(line) // It cannot fail.
			o.detector = o.detector || bytes.Contains(line, []byte("Mutation detector is enabled"))
			if bytes.HasPrefix(line, []byte("panic: ")) || bytes.HasPrefix(line, []byte("fatal error: ")) || bytes.HasSuffix(line, []byte("] ALTERED!\n")) {
				o.dying.Store(true)
			}
			if text := bytes.TrimRight(line, " \r\n"); hear != nil && len(text) > 0 {
				hear(string(text))
			}
			if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
				return
			}
		}
	}()
	return o
}

// drain reads to the end, once the process is gone. The deadline is for a system on which
// something that it started can get away with the pipe.
func (o *output) drain() {
	_ = o.reader.SetReadDeadline(time.Now().Add(10 * time.Second)) // It may be closed already.
	<-o.done
}
