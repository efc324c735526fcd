package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"k8s.io/utils/ptr"

	"github.com/schedshake/schedshake/internal/coverage"
	"github.com/schedshake/schedshake/internal/run"
	"github.com/schedshake/schedshake/internal/search"
)

// Summoned reports whether this process was started as a worker.
func Summoned() bool { return os.Getenv(variable) != "" }

// Serve answers requests until the parent goes away, and then exits. If setting the
// suite up failed, it passes that on.
func Serve(suite *search.Suite, failure error) {
	if version := os.Getenv(variable); version != protocol {
		failure = fmt.Errorf("stress speaks protocol %s, and this package's schedshake speaks %s: install matching versions", version, protocol)
	}
	// What the target starts is no worker, and must not hold our pipes open.
	_ = os.Unsetenv(variable)
	syscall.CloseOnExec(3)
	syscall.CloseOnExec(4)
	tuneMemory()

	requests := make(chan request)
	go func() {
		for decoder := json.NewDecoder(os.NewFile(3, "requests")); ; {
			var next request
			if decoder.Decode(&next) != nil {
				// Reading on means that even a busy worker ends with its parent.
				exit(suite, 0)
			}
			requests <- next
		}
	}()
	s := &server{Search: search.Search{Suite: suite}, replies: json.NewEncoder(os.NewFile(4, "replies"))}
	for next := range requests {
		last, err := reply{}, failure
		if err == nil {
			last, err = s.answer(next)
		}
		if err != nil {
			last.Error, last.BadInput = err.Error(), errors.As(err, new(run.InputError))
		}
		last.Done, last.Retire = true, last.Retire || needsReplacing(s.objects, false)
		s.send(last)
	}
}

type server struct {
	search.Search
	replies *json.Encoder
	// objects counts those of the starting state.
	objects int
}

func (s *server) send(r reply) {
	if r.Stats != nil {
		r.Pending = r.Stats.Pending
		// The path of a request may name an object.
		unserved := map[string]int{}
		for name, n := range r.Stats.Unserved {
			unserved[s.Hide(name)] += n
		}
		r.Stats.Unserved = unserved
	}
	if err := s.replies.Encode(r); err != nil {
		// With the parent gone, a write to standard error would end the process on the spot.
		if !errors.Is(err, syscall.EPIPE) {
			fmt.Fprintln(os.Stderr, "schedshake worker:", err)
		}
		exit(s.Suite, 1)
	}
}

// exit ends the process, and first those that it has launched.
func exit(suite *search.Suite, code int) {
	if suite != nil {
		if program, ok := suite.Target.(run.Player); ok {
			program.Close()
		}
	}
	syscall.Exit(code)
}

func (s *server) answer(r request) (reply, error) {
	switch {
	case r.Setup != nil:
		hello, err := s.Configure(*r.Setup)
		s.objects = hello.Objects
		return reply{Hello: &hello}, err
	case r.Make != nil:
		made, err := json.Marshal(s.Remake(*r.Make, r.Lead))
		return reply{Made: made}, err
	case r.Blocks:
		return reply{Blocks: coverage.Blocks()}, nil
	case r.Resolve != nil:
		whole, err := s.Resolve(*r.Resolve)
		return reply{Scenario: &whole}, err
	case r.Run != nil:
		play := search.InProcess.Run
		if r.WithHits {
			play = search.InProcess.Hits
		}
		result, err := play(search.InProcess{Suite: s.Suite}, context.Background(), *r.Run, r.Variant)
		return reply{Result: &result, Hits: result.Hits, Retire: result.Tainted}, err
	case r.Trace != nil:
		return s.trace(*r.Trace)
	case r.Batch != nil:
		return s.search(*r.Batch, r.Guide)
	}
	return reply{}, errors.New("the worker does not know this request")
}

func (s *server) search(batch Batch, guide search.Guide) (reply, error) {
	last := reply{Stats: &run.Stats{}}
	for index := batch.First; index < batch.End && !last.Retire && (batch.Deadline.IsZero() || time.Now().Before(batch.Deadline)); index++ {
		trial := s.Next(index, guide)
		// A crash would take along the figures of the scenarios before it.
		s.send(reply{Starting: &trial.Plan, Stats: last.Stats, Signal: last.Signal})
		last = reply{Stats: &run.Stats{}}
		result, signal, err := s.Play(trial)
		if err != nil {
			return last, err
		}
		last.Stats.Add(result.Stats)
		last.Signal = &signal
		// Another process does not go on in the middle of a family as this one would, so that takes more.
		last.Retire = result.Tainted || needsReplacing(s.objects, (index+1)%search.FamilySize != 0)
		for _, finding := range result.Findings {
			s.send(reply{Found: &Found{Finding: finding, Scenario: ptr.To(s.Refer(trial.Scenario))}})
		}
	}
	return last, nil
}
