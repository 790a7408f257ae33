package watest_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/watest"
)

const (
	echoAddrVariable  = "WATEST_ECHO_ADDR"
	echoStoreVariable = "WATEST_ECHO_STORE"
)

type loopback string

func (addr loopback) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host = "http", string(addr)
	return new(http.Transport).RoundTrip(req)
}

// runEcho repeats each message, under an ID made from the original's, before
// confirming it. It ends with its standard input.
func runEcho(addr, path string) {
	ctx := context.Background()
	cli, _, err := openClient(ctx, path)
	if err != nil {
		log.Fatal(err)
	}
	web := &http.Client{Transport: loopback(addr)}
	cli.SetPreLoginHTTPClient(web)
	cli.SetWebsocketHTTPClient(web)
	cli.SetMediaHTTPClient(web)
	cli.AddEventHandlerWithSuccessStatus(func(event any) bool {
		message, ok := event.(*events.Message)
		if !ok || text(message.Message) == "" {
			return true
		}
		echo := &waE2E.Message{Conversation: new(text(message.Message))}
		_, err := cli.SendMessage(ctx, message.Info.Chat, echo, whatsmeow.SendRequestExtra{ID: "EC" + message.Info.ID})
		return err == nil
	})
	if err := cli.Connect(); err != nil {
		log.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(0)
}

func startEcho(t *testing.T, srv *watest.Server, path string) (kill func()) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), echoAddrVariable+"="+srv.Addr(), echoStoreVariable+"="+path)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	_, err := cmd.StdinPipe()
	check(t, err)
	check(t, cmd.Start())
	return func() {
		check(t, cmd.Process.Kill())
		_ = cmd.Wait()
		srv.WaitOffline()
	}
}

func TestClientKilledAgainAndAgain(t *testing.T) {
	t.Parallel()
	srv := watest.New(t)
	var members []*watest.Member
	for i := range 6 {
		members = append(members, srv.NewMember(fmt.Sprint("Member ", i), fmt.Sprint(15550200000+i)))
	}
	club := srv.NewGroup("Book club", watest.Members(members...))

	// The first login, with its prekey upload, is left to the process that dies.
	paired := newClient(t, srv)
	paired.DisableLoginAutoReconnect = true
	srv.ScanQR(paired.showQR())
	next[*events.ManualLoginReconnect](paired)
	paired.Disconnect()
	kill := startEcho(t, srv, paired.path)
	srv.WaitLogins(2)
	kill()

	want := map[string]int{}
	for round := range 8 {
		before := len(club.Stanzas())
		kill := startEcho(t, srv, paired.path)
		for i, m := range members {
			chat := watest.Chat(club)
			if (round+i)%3 == 0 {
				chat = m.Direct()
			}
			want[m.Says(chat, fmt.Sprint("message ", len(want))).Text] = 1
		}
		club.WaitStanzas(before + 1 + round%3)
		kill()
	}
	defer startEcho(t, srv, paired.path)()
	srv.WaitAllConfirmed()

	got := map[string]int{}
	for _, post := range srv.Posts() {
		got[post.Text]++
	}
	equal(t, "echoes", got, want)
}
