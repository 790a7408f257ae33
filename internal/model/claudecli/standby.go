package claudecli

import (
	"context"
	"sync/atomic"
	"time"

	"beckon/internal/model"
)

const (
	// maxSpareAge bounds how long a process holds on to an old login or an old version.
	maxSpareAge = 15 * time.Minute
	// checkInterval paces renewals, so that a program that dies at once is not started in a loop.
	checkInterval = 30 * time.Second
	launchTimeout = 30 * time.Second
)

// standby keeps one process waiting, for the Setup that was last expected or used.
type standby struct {
	launcher *launcher
	wanted   atomic.Pointer[model.Setup]
	wake     chan struct{}
	claims   chan claim
	// spare is nil while no process waits. Only the goroutine of run touches it.
	spare *spare
}

// claim asks the standby's goroutine for the waiting process, which it sends to grant, or else nil.
type claim struct {
	setup model.Setup
	grant chan *process
}

// spare is a process that was started ahead of its call.
type spare struct {
	*process
	setup   model.Setup
	started time.Time
}

func newStandby(l *launcher) *standby {
	return &standby{launcher: l, wake: make(chan struct{}, 1), claims: make(chan claim)}
}

// expect asks for a process with this setup to be kept waiting. It doesn't block.
func (s *standby) expect(setup model.Setup) {
	s.wanted.Store(&setup)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// claim returns the waiting process if it suits setup, and otherwise nil. Either way another is then started.
func (s *standby) claim(ctx context.Context, setup model.Setup) *process {
	c := claim{setup: setup, grant: make(chan *process)}
	select {
	case s.claims <- c:
		return <-c.grant
	case <-ctx.Done():
		return nil
	}
}

// run answers claims and keeps a suitable process waiting, until ctx ends.
func (s *standby) run(ctx context.Context) {
	defer s.drop()
	ticker := time.NewTicker(checkInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		case <-ticker.C:
		case c := <-s.claims:
			s.wanted.Store(&c.setup)
			c.grant <- s.take(c.setup)
		}
		s.renew(ctx)
	}
}

// take removes the spare and returns its process, or returns nil if it doesn't suit setup.
func (s *standby) take(setup model.Setup) *process {
	if !s.spare.suits(setup, time.Now()) {
		return nil
	}
	p := s.spare.process
	s.spare = nil
	return p
}

// renew starts a new spare if there is none that suits the wanted setup.
func (s *standby) renew(ctx context.Context) {
	setup := s.wanted.Load()
	if setup == nil || s.spare.suits(*setup, time.Now()) {
		return
	}
	s.drop()
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	// Round(0) drops the monotonic reading, which stands still while a laptop sleeps and would hide the age.
	started := time.Now().Round(0)
	p, err := s.launcher.launch(ctx, *setup)
	if err != nil {
		// The next call meets the same failure, and reports it.
		s.launcher.log.Debug("could not start claude ahead", "error", err)
		return
	}
	s.spare = &spare{process: p, setup: *setup, started: started}
	s.launcher.log.Debug("started claude ahead", "pid", p.command.Process.Pid)
}

// drop ends the spare, if there is one.
func (s *standby) drop() {
	if s.spare != nil {
		s.spare.stopGently()
		s.spare = nil
	}
}

// suits reports whether the spare may serve a call now. A process's system prompt is fixed when it
// starts, and so may be the date that it tells the model.
func (s *spare) suits(setup model.Setup, now time.Time) bool {
	if s == nil {
		return false
	}
	select {
	case <-s.exited:
		return false
	default:
	}
	isRecent := now.Sub(s.started) < maxSpareAge
	startedToday := now.YearDay() == s.started.YearDay()
	return s.setup == setup && isRecent && startedToday
}
