package main

import (
	"github.com/schedshake/schedshake/internal/worker"
	"github.com/schedshake/schedshake/targets/reference"
)

// builtin returns the target that runs when no PACKAGE is given.
func builtin() (*worker.Suite, error) { return worker.NewSuite(reference.Scheduler()), nil }
