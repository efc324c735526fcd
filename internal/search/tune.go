package search

import (
	"os"
	"strconv"
)

func tune(name string, value int) int {
	if n, err := strconv.Atoi(os.Getenv("TUNE_" + name)); err == nil {
		return n
	}
	return value
}
