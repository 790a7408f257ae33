// Echo is the benchmarks' baseline: the least that a whatsmeow client does to answer a question as
// durably as Beckon. It takes a key file that is already paired, and dials only the stand-in.
package main

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/netip"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/store/sqlstore"
	"go.mau.fi/whatsmeow/types/events"
	_ "modernc.org/sqlite" // The driver.
)

// keyFileOptions are those of Beckon's key file, which can't be imported without linking the product in.
const keyFileOptions = "?_pragma=foreign_keys(1)&_pragma=journal_mode(WAL)" +
	"&_pragma=secure_delete(1)&_txlock=immediate&_pragma=busy_timeout(10000)"

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if len(os.Args) != 2 {
		return errors.New("usage: echo KEY-FILE")
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	web, err := standInClient()
	if err != nil {
		return err
	}
	keys, err := sqlstore.New(ctx, "sqlite", "file:"+os.Args[1]+keyFileOptions, nil)
	if err != nil {
		return err
	}
	defer keys.Close()
	device, err := keys.GetFirstDevice(ctx)
	if err != nil {
		return err
	}
	client := whatsmeow.NewClient(device, nil)
	client.SetPreLoginHTTPClient(web)
	client.SetWebsocketHTTPClient(web)
	client.SetMediaHTTPClient(web)
	client.EnableDecryptedEventBuffer = true
	client.SynchronousAck = true
	client.UseRetryMessageStore = true
	client.SendReportingTokens = true
	client.AddEventHandler(func(event any) {
		switch event := event.(type) {
		case *events.Connected:
			fmt.Println("connected")
		case *events.Message:
			text := event.Message.GetConversation() + event.Message.GetExtendedTextMessage().GetText()
			if strings.HasPrefix(text, "@claude") {
				go repeat(ctx, client, event, text)
			}
		}
	})
	if err := client.Connect(); err != nil {
		return err
	}
	defer client.Disconnect()
	<-ctx.Done()
	return nil
}

// repeat replies to a question with its own text.
func repeat(ctx context.Context, client *whatsmeow.Client, question *events.Message, text string) {
	quote := &waE2E.ContextInfo{
		StanzaID:      &question.Info.ID,
		Participant:   new(question.Info.Sender.ToNonAD().String()),
		QuotedMessage: &waE2E.Message{Conversation: &text},
	}
	reply := &waE2E.Message{ExtendedTextMessage: &waE2E.ExtendedTextMessage{Text: &text, ContextInfo: quote}}
	if _, err := client.SendMessage(ctx, question.Info.Chat, reply); err != nil {
		log.Print(err)
	}
}

func standInClient() (*http.Client, error) {
	notLoopback := errors.New("BECKON_STANDIN must be a loopback address and port")
	target, err := netip.ParseAddrPort(os.Getenv("BECKON_STANDIN"))
	if err != nil {
		return nil, notLoopback
	}
	if !target.Addr().IsLoopback() {
		return nil, notLoopback
	}
	root, err := hex.DecodeString(os.Getenv("BECKON_STANDIN_KEY"))
	if err != nil {
		return nil, fmt.Errorf("read BECKON_STANDIN_KEY: %w", err)
	}
	copy(whatsmeow.WACertPubKey[:], root)
	return &http.Client{Transport: standIn{target, &http.Transport{}}}, nil
}

// standIn sends every request to target, whatever its URL says, and never through a proxy.
type standIn struct {
	target netip.AddrPort
	direct *http.Transport
}

func (s standIn) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Scheme = "http"
	request.URL.Host = s.target.String()
	return s.direct.RoundTrip(request)
}
