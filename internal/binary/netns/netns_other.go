//go:build !linux

package netns

import "errors"

func ways() []Way { return nil }

func raiseLoopback() error { return errors.ErrUnsupported }
