package backup

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/control"
)

const day = 24 * time.Hour

// scheduled is a rig that keeps two daily backups.
type scheduled struct {
	*rig
	scheduler *Scheduler
	failures  []string
	successes int
}

func newScheduled(t *testing.T) *scheduled {
	s := &scheduled{rig: newRig(t)}
	s.setDir(s.dir)
	s.restart()
	return s
}

func (s *scheduled) setDir(dir string) {
	writeText(s.t, s.Home.Settings(), fmt.Sprintf("[backup]\ndir = %q\nkeep = 2\n", dir))
}

func (s *scheduled) restart() {
	s.scheduler = &Scheduler{
		Installation: s.Installation, Log: slog.New(slog.DiscardHandler),
		OnFailure: func(_ context.Context, cause error) error {
			s.failures = append(s.failures, cause.Error())
			return nil
		},
		OnSuccess: func(context.Context) error {
			s.successes++
			return nil
		},
	}
}

func (s *scheduled) workAfter(wait time.Duration) {
	s.t.Helper()
	s.clock.Advance(wait)
	_, err := s.scheduler.Work(s.t.Context())
	s.check(err)
}

func (s *scheduled) status() *control.BackupStatus {
	return ReadStatus(s.Home, s.Settings.Current(), s.DB.Now())
}

func (s *scheduled) lastName() string { return filepath.Base(s.status().File) }

func (s *scheduled) assertFiles(want ...string) {
	s.t.Helper()
	slices.Sort(want)
	if got := namesIn(s.dir); !slices.Equal(got, want) {
		s.t.Fatalf("the folder holds %v, want %v; failures: %v", got, want, s.failures)
	}
}

func (s *scheduled) assertFailures(count int, last string) {
	s.t.Helper()
	if len(s.failures) != count || !strings.Contains(s.failures[count-1], last) {
		s.t.Fatalf("failures: %q, want %d with %q", s.failures, count, last)
	}
}

func TestABackupIsDueByTheAgeOfTheNewest(t *testing.T) {
	s := newScheduled(t)
	s.workAfter(0)
	first := s.lastName()
	s.restart()
	s.workAfter(day - time.Second)
	s.assertFiles(first)
	s.workAfter(time.Second)
	second := s.lastName()
	s.assertFiles(first, second)
	s.clock.Advance(30 * day)
	if !s.status().Due {
		t.Error("none is due after a month")
	}
	s.workAfter(0)
	s.workAfter(0)
	s.assertFiles(second, s.lastName())
	if s.successes != 3 || s.status().Due {
		t.Errorf("%d successes, and the status is %+v", s.successes, s.status())
	}
}

func TestBackupsGoOnAfterTheClockIsSetBack(t *testing.T) {
	s := newScheduled(t)
	s.workAfter(365 * day)
	s.workAfter(day)
	ahead := s.lastName()
	s.workAfter(-time.Hour)
	if s.successes != 2 {
		t.Errorf("%d backups after a small correction", s.successes)
	}
	s.workAfter(-365 * day)
	corrected := s.lastName()
	s.assertFiles(ahead, corrected)
	s.workAfter(day)
	s.assertFiles(corrected, s.lastName())
}

func TestABackupThatAKillLeftUnrecordedCounts(t *testing.T) {
	s := newScheduled(t)
	s.workAfter(0)
	first := s.lastName()
	saved := must(readRecord(s.Home, s.dir))
	saved.Last = time.Time{}
	s.check(saved.save())
	s.workAfter(time.Hour)
	s.assertFiles(first)
	s.assertFiles(s.lastName())
}

func TestPruningSparesAllButItsOwnBackups(t *testing.T) {
	s := newScheduled(t)
	s.workAfter(0)
	own := must(readRecord(s.Home, s.dir)).namePrefix()
	others := []string{
		"beckon-aaaaaaaa-20000101T000000Z.tar.gz", "beckon-2000-01-01-000000.tar.gz", "20000101T000000Z",
		own + "20000102T000000Z.tar.gz.saved", own + "20000103T000000Z",
	}
	for _, name := range others {
		writeText(t, filepath.Join(s.dir, name), "mine")
	}
	link := own + "20000104T000000Z.tar.gz"
	s.check(os.Symlink(others[0], filepath.Join(s.dir, link)))
	s.workAfter(day)
	second := s.lastName()
	s.workAfter(day)
	s.assertFiles(append(others, link, second, s.lastName())...)
}

func TestACopyOfTheDataFolderHasItsOwnBackups(t *testing.T) {
	s := newScheduled(t)
	s.workAfter(0)
	original := must(readRecord(s.Home, s.dir))
	copied := s.Home + "-copy"
	writeText(t, filepath.Join(string(copied), recordName), string(must(os.ReadFile(s.inHome(recordName)))))
	if got := must(readRecord(copied, s.dir)); got.ID == original.ID || !got.Last.IsZero() {
		t.Errorf("the copy has the record %+v", got)
	}
}

func TestAMissingDiskIsAFailureThatIsRetried(t *testing.T) {
	s := newScheduled(t)
	s.workAfter(0)
	first := s.lastName()
	unmounted := s.dir + "-unmounted"
	s.check(os.Rename(s.dir, unmounted))
	s.workAfter(day)
	s.assertFailures(1, "doesn't exist")
	s.workAfter(firstRetryPause - time.Second)
	s.assertFailures(1, "doesn't exist")

	s.check(os.Mkdir(s.dir, 0o700))
	s.workAfter(time.Second)
	s.assertFailures(2, "mount its disk")
	s.assertFiles()
	s.workAfter(firstRetryPause)
	s.assertFailures(2, "mount its disk")
	for range 5 {
		s.workAfter(longestRetryPause)
	}
	s.assertFailures(7, s.status().Failure)

	s.check(os.Remove(s.dir))
	s.check(os.Rename(unmounted, s.dir))
	s.workAfter(longestRetryPause)
	s.assertFiles(first, s.lastName())
	if failure := s.status().Failure; failure != "" {
		t.Errorf("the status still says %q", failure)
	}
}

func TestAFailedBackupRemovesNoOldOne(t *testing.T) {
	s := newScheduled(t)
	s.workAfter(0)
	first := s.lastName()
	older := must(readRecord(s.Home, s.dir)).namePrefix() + "2000010%dT000000Z.tar.gz"
	for i := range 2 {
		writeText(t, filepath.Join(s.dir, fmt.Sprintf(older, i+1)), "archive")
	}
	s.check(os.Mkdir(s.Home.Persona(), 0o700))
	s.workAfter(day)
	s.assertFailures(1, "not an ordinary file")
	s.assertFiles(first, fmt.Sprintf(older, 1), fmt.Sprintf(older, 2))
}

func TestMendedSettingsAreTriedAtOnce(t *testing.T) {
	s := newScheduled(t)
	link := filepath.Join(t.TempDir(), "link")
	s.check(os.Symlink(string(s.Home), link))
	s.setDir(link)
	s.workAfter(0)
	s.assertFailures(1, "inside the data folder")
	s.setDir(s.dir)
	s.workAfter(0)
	s.assertFiles(s.lastName())
}

func TestTheNewestBackupsStayWhenSeveralAreRecent(t *testing.T) {
	s := newScheduled(t)
	s.workAfter(0)
	s.workAfter(day)
	newest := s.lastName()
	s.setDir(filepath.Join(s.dir, "mistyped"))
	s.workAfter(time.Hour)

	writeText(t, s.Home.Settings(), fmt.Sprintf("[backup]\ndir = %q\nevery = \"7d\"\nkeep = 1\n", s.dir))
	s.workAfter(time.Hour)

	s.assertFiles(newest)
}
