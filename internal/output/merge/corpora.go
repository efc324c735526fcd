package merge

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/schedshake/schedshake/internal/format/atomicfile"
	"github.com/schedshake/schedshake/internal/output/report"
)

func joinCorpora(total *report.Summary, out string, parts []part) error {
	for _, p := range parts {
		// A corpus outside the folder may have stayed on the shard's machine.
		from := filepath.Join(p.dir, cmp.Or(p.Corpus, "corpus"))
		err := eachFile(from, func(name string, data []byte) error {
			if extension := filepath.Ext(name); extension != ".yaml" && extension != ".yml" {
				return nil
			}
			total.Corpus = "corpus"
			path := filepath.Join(out, total.Corpus, name)
			if there, err := os.ReadFile(path); err == nil && !bytes.Equal(there, data) {
				path = filepath.Join(out, total.Corpus, fmt.Sprintf("%.8x.yaml", sha256.Sum256(data)))
			}
			return atomicfile.Write(path, data)
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
