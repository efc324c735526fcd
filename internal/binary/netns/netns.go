// Package netns gives a child process a network of its own, with nothing but loopback in
// it. It needs no privileges where the kernel lets users make namespaces.
package netns

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// variable tells a child that it has a new network, and what to do there.
const (
	variable         = "SCHEDSHAKE_NETWORK"
	toTry, toStayFor = "try", "stay"
)

// Way is a way to make a network.
type Way struct{ attributes syscall.SysProcAttr }

// Find returns the first way that works here, by trying each on a program that calls Enter.
func Find(ctx context.Context, program string) (*Way, error) {
	err := errors.New("only Linux has network namespaces")
	for _, way := range ways() {
		cmd := exec.CommandContext(ctx, program)
		way.prepare(cmd, toTry)
		var output []byte
		if output, err = cmd.CombinedOutput(); err == nil {
			return &way, nil
		} else if len(output) > 0 {
			err = errors.New(strings.TrimSpace(string(output)))
		}
	}
	return nil, err
}

// Apply makes a command start in a new network. It replaces the SysProcAttr.
func (w Way) Apply(cmd *exec.Cmd) { w.prepare(cmd, toStayFor) }

func (w Way) prepare(cmd *exec.Cmd, purpose string) {
	cmd.SysProcAttr, cmd.Env = &w.attributes, append(cmd.Environ(), variable+"="+purpose)
}

// Enter brings loopback up in a process that was given a new network, and does nothing in
// any other. It exits if that fails, or was only a try.
func Enter() {
	purpose := os.Getenv(variable)
	if purpose == "" {
		return
	}
	if err := errors.Join(os.Unsetenv(variable), raiseLoopback()); err != nil {
		fmt.Fprintln(os.Stderr, "bringing loopback up:", err)
		os.Exit(1)
	}
	if purpose == toTry {
		os.Exit(0)
	}
}
