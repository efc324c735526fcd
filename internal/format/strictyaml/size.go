package strictyaml

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

const (
	// maxSize holds a dump of 5,000 nodes and 20,000 pods.
	maxSize = 128 << 20
	// maxValues is twice what such a dump has. Each value costs the parser some
	// 200 bytes, however short it is, so size alone does not bound memory.
	maxValues = 12_000_000
)

// ReadFile returns a file's bytes, and refuses one that is too large unread.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > maxSize {
		return nil, tooLarge(path)
	}
	return Read(path, file)
}

// Read returns a stream's bytes, and stops where it gets too large.
func Read(name string, stream io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, maxSize+1))
	if len(data) > maxSize {
		return nil, tooLarge(name)
	}
	return data, err
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: larger than the limit of %d MiB", name, maxSize>>20)
}

// checkSize estimates the values from the marks that part them, which takes a
// thousandth of the time that parsing does.
func checkSize(name string, data []byte) error {
	if len(data) > maxSize {
		return tooLarge(name)
	}
	values := max(bytes.Count(data, []byte("\n")), bytes.Count(data, []byte(","))+bytes.Count(data, []byte("[")))
	if values > maxValues {
		return fmt.Errorf("%s: more than the limit of %d million lines or values", name, maxValues/1_000_000)
	}
	return nil
}
