package daemon

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/disk"
	"beckon/internal/outbox"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// alertRig is a core whose alerts go to a server of the test's, and whose clock the test moves.
type alertRig struct {
	*Core
	t        *testing.T
	now      time.Time
	url      string
	received chan string
}

func newAlertRig(t *testing.T) *alertRig {
	r := &alertRig{t: t, now: time.Date(2030, 5, 1, 12, 0, 0, 0, time.UTC), received: make(chan string, 10)}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.received <- string(body)
	}))
	t.Cleanup(server.Close)
	r.url = server.URL
	home := config.Home(t.TempDir())
	r.must(config.Set(home, config.KeyAlertURL, server.URL))
	settings, err := config.NewLive(home, []string{"BECKON_TIMEZONE=UTC"}, nil)
	r.must(err)
	storetest.CopyTemplate(t, home.Database())
	db, err := store.Open(t.Context(), home.Database(), func() time.Time { return r.now })
	r.must(err)
	t.Cleanup(func() { r.must(db.Close()) })
	log := slog.New(slog.DiscardHandler)
	r.Core = &Core{Home: home, Log: log, Settings: settings, DB: db}
	r.outbox = &outbox.Outbox{DB: db, Settings: settings, Log: log}
	return r
}

func (r *alertRig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// wantAlerts checks that one alert for each phrase has come since the last check, and no other.
func (r *alertRig) wantAlerts(phrases ...string) {
	r.t.Helper()
	r.alerts.Wait()
	if len(r.received) != len(phrases) {
		r.t.Fatalf("got %d alerts, want %q", len(r.received), phrases)
	}
	for _, phrase := range phrases {
		if alert := <-r.received; !strings.Contains(alert, phrase) {
			r.t.Errorf("got %q, want %q", alert, phrase)
		}
	}
}

func TestANearlyFullDiskIsToldOnceUntilItHasRoom(t *testing.T) {
	r := newAlertRig(t)
	see := func(freeMiB ...int64) {
		for _, free := range freeMiB {
			r.must(r.updateDiskWarning(t.Context(), disk.Space{Free: free << 20, Total: 1 << 40}))
		}
	}
	see(5000, 600)
	r.wantAlerts()
	see(400, 300, 600, 200)
	r.wantAlerts("400 MiB")
	see(5000, 100)
	r.wantAlerts("100 MiB")
}

func TestASpentBudgetIsToldOnceForEachDayAndEachRaise(t *testing.T) {
	r := newAlertRig(t)
	spend := func(dollars float64) {
		call := store.ModelCall{Purpose: store.PurposeAsk, Started: r.now}
		call.CostUSD = dollars
		r.must(r.DB.Write(t.Context(), func(tx *store.Tx) error { return tx.AddModelCall(t.Context(), call) }))
		_, err := r.watchBudget(t.Context())
		r.must(err)
	}
	spend(0.5)
	r.must(config.Set(r.Home, "model.daily_budget_usd", 1.0))
	spend(0.25)
	r.wantAlerts()
	spend(0.25)
	spend(0.25)
	r.wantAlerts("budget of $1.00 is spent")

	r.must(config.Set(r.Home, "model.daily_budget_usd", 2.5))
	spend(0)
	spend(2)
	r.wantAlerts("budget of $2.50 is spent")

	// No look falls between midnight and this cost, as when the bot was stopped.
	r.now = r.now.Add(24 * time.Hour)
	spend(3)
	r.wantAlerts("budget of $2.50 is spent")
}

func TestOnlyTheLossOfAListedGroupIsTold(t *testing.T) {
	r := newAlertRig(t)
	ctx := t.Context()
	club, choir := chat.Room{Address: "1@g.us"}, chat.Room{Address: "2@g.us"}
	r.must(config.AddGroup(r.Home, "Book\nclub", club.Address))
	r.must(config.AddGroup(r.Home, "Never joined", "3@g.us"))
	link := linkEvents{&Bot{Core: r.Core, members: &memberKeeper{Core: r.Core}}}
	r.must(link.Rooms(ctx, []chat.Room{club, choir}))
	r.must(link.Left(ctx, choir.Address))
	r.wantAlerts()

	r.must(link.Left(ctx, club.Address))
	r.must(link.Left(ctx, club.Address))
	r.must(link.Rooms(ctx, nil))
	r.wantAlerts(`no longer in "Book club"`)

	r.must(link.Room(ctx, club))
	r.must(link.Rooms(ctx, nil))
	r.wantAlerts(`no longer in "Book club"`)
}

func TestAStorageAlertSilencesOnlyTheAlertsThatRepeatIt(t *testing.T) {
	r := newAlertRig(t)
	ctx := t.Context()
	club := chat.Room{Address: "1@g.us"}
	r.must(config.AddGroup(r.Home, "Book club", club.Address))
	link := linkEvents{&Bot{Core: r.Core, members: &memberKeeper{Core: r.Core}}}
	r.must(link.Room(ctx, club))
	r.alertStorage(errors.New("the disk is full"))
	r.wantAlerts("can't store messages")

	r.must(link.Trouble(ctx, "Incoming messages can't be stored."))
	r.must(r.updateDiskWarning(ctx, disk.Space{Total: 1 << 40}))
	r.wantAlerts()
	r.must(link.Left(ctx, club.Address))
	r.wantAlerts("no longer in")
}

func TestAFailedBackupIsToldOnceUntilOneHasWorked(t *testing.T) {
	r := newAlertRig(t)
	dir := filepath.Join(t.TempDir(), "backups")
	r.must(config.Set(r.Home, "backup.dir", dir))
	// Each try has a new scheduler, as after a restart.
	tryAfter := func(wait time.Duration) {
		r.now = r.now.Add(wait)
		_, err := (&Bot{Core: r.Core}).backupScheduler().Work(t.Context())
		r.must(err)
	}
	tryAfter(0)
	r.wantAlerts("A backup failed")
	tryAfter(time.Hour)
	tryAfter(48 * time.Hour)
	r.wantAlerts()

	r.must(os.Mkdir(dir, 0o700))
	tryAfter(time.Hour)
	r.wantAlerts()
	r.must(os.RemoveAll(dir))
	tryAfter(48 * time.Hour)
	r.wantAlerts("A backup failed")

	r.must(config.Set(r.Home, "backup.dir", dir+"-elsewhere"))
	tryAfter(0)
	r.wantAlerts("backups-elsewhere")
}
