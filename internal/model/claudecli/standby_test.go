package claudecli

import (
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"beckon/internal/model"
	"beckon/internal/modeltest"
)

func TestPrestart(t *testing.T) {
	t.Parallel()
	w := newRig(t, "").watch(modeltest.Claude(t))
	w.settings.Prestart = true
	b := w.open()
	// servedBy makes a call and returns the ID of the process that made its request.
	servedBy := func(persona, prompt string) string {
		t.Helper()
		_, err := w.ask(b, model.Request{Setup: model.Setup{System: persona}, Prompt: prompt})
		w.must(err)
		sent := w.server.Next()
		if !strings.Contains(sent.System, persona) || strings.Count(sent.Body, "Question-") != 1 {
			t.Errorf("want %q and one question in %s", persona, sent.Body)
		}
		return sent.Header.Get("X-Process")
	}

	b.Prepare(model.Setup{System: "You are Heron."})
	for _, prompt := range []string{"Question-1", "Question-2"} {
		if waiting, used := w.started(), servedBy("You are Heron.", prompt); used != waiting {
			t.Errorf("%s went to process %s while %s waited", prompt, used, waiting)
		}
	}

	w.started()
	b.Prepare(model.Setup{System: "You are Egret."})
	if waiting, used := w.started(), servedBy("You are Egret.", "Question-3"); used != waiting {
		t.Errorf("after a new persona, process %s answered while %s waited", used, waiting)
	}

	dead, err := strconv.Atoi(w.started())
	w.must(err)
	w.must(syscall.Kill(dead, syscall.SIGKILL))
	servedBy("You are Egret.", "Question-4")
	servedBy("You are Stork.", "Question-5")
	w.must(b.Close())
	w.wantAllGone()
}

func TestSpareThatDiesOnItsPromptIsReplaced(t *testing.T) {
	r := newRig(t, "")
	r.settings.Prestart = true
	w := r.watch(r.write("flaky",
		"#!/bin/sh\nread -r line; if mkdir '"+r.home+"/died'; then exit 1; fi\n"+prints(goodInit, goodResult)))
	b := w.open()
	b.Prepare(plainRequest().Setup)
	w.started()
	if reply, err := w.ask(b, plainRequest()); err != nil || reply.Text != "Tuesday." {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestSpareGrowsOld(t *testing.T) {
	noon := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	late := noon.Add(12*time.Hour - time.Minute)
	for name, c := range map[string]struct {
		born time.Time
		age  time.Duration
		want bool
	}{
		"young":         {noon, maxSpareAge - time.Second, true},
		"old":           {noon, maxSpareAge, false},
		"past midnight": {late, 2 * time.Minute, false},
	} {
		s := &spare{process: &process{}, started: c.born}
		if got := s.suits(model.Setup{}, c.born.Add(c.age)); got != c.want {
			t.Errorf("%s: suits is %v", name, got)
		}
	}
}

// BenchmarkPrestart times cold and pre-started calls in turn, against a server that answers at once.
func BenchmarkPrestart(b *testing.B) {
	r := newRig(b, modeltest.Claude(b))
	cold := r.open()
	r = newRig(b, r.settings.Command)
	r.settings.Prestart = true
	warm := r.open()
	warm.Prepare(plainRequest().Setup)
	timed := func(backend *Backend) time.Duration {
		// The pause between two questions. A waiting process gives no sign that it is ready.
		<-time.After(1500 * time.Millisecond)
		began := time.Now()
		_, err := r.ask(backend, plainRequest())
		r.must(err)
		return time.Since(began)
	}
	var coldTime, warmTime time.Duration
	for b.Loop() {
		coldTime += timed(cold)
		warmTime += timed(warm)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(coldTime.Seconds()*1000/float64(b.N), "cold-ms")
	b.ReportMetric(warmTime.Seconds()*1000/float64(b.N), "prestarted-ms")
	b.ReportMetric(warmTime.Seconds()/coldTime.Seconds(), "prestarted/cold")
}
