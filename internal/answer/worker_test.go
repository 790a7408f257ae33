package answer

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/ingest"
	"beckon/internal/jobs"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/senses"
	"beckon/internal/storetest"
)

// allergic is a back end that panics when it is asked about poison.
type allergic struct{}

func (allergic) Prepare(model.Setup) {}
func (allergic) Secrets() []string   { return nil }
func (allergic) Close() error        { return nil }

func (allergic) Complete(_ context.Context, request model.Request) (model.Reply, error) {
	if _, question, _ := strings.Cut(request.Prompt, "<question>"); strings.Contains(question, "poison") {
		panic(question)
	}
	return model.Reply{Text: "OK"}, nil
}

type posts chan chat.Outgoing

func (posts) Show(context.Context, chat.Address, chat.Activity) error { return nil }

func (p posts) Send(_ context.Context, post chat.Outgoing) error {
	p <- post
	return nil
}

func TestAQuestionThatPanicsIsGivenUpAndTheNextAnswered(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	const group chat.Address = "120363000000000001@g.us"
	home := config.Home(t.TempDir())
	must(config.AddGroup(home, "Book club", group))
	settings, err := config.NewLive(home, []string{"BECKON_BOT_COOLDOWN=0s", "BECKON_BOT_RECALL=false"}, func(error) {})
	must(err)
	db := storetest.Open(t)

	var logged bytes.Buffer
	log, sent := slog.New(slog.NewTextHandler(&logged, nil)), make(posts, 2)
	courier := &outbox.Courier{Outbox: &outbox.Outbox{DB: db, Settings: settings, Log: log, Bell: jobs.NewBell()}, Sender: sent}
	inbox := &ingest.Inbox{DB: db, Settings: settings, Log: log, Outbox: courier.Outbox}
	for _, id := range []string{"poison", "soup"} {
		must(inbox.Receive(t.Context(), chat.Message{
			Source: chat.SourceWhatsApp, Chat: group, ID: id, Sender: chat.Person{Phone: "15550100002"},
			Time: time.Now(), Kind: chat.KindText, Text: "@claude what is " + id + "?",
		}))
	}
	backends := infer.NewBackends(settings, func(config.Model) model.Backend { return allergic{} })
	worker := &Worker{
		Answerer: &Answerer{DB: db, Infer: &infer.Caller{DB: db, Settings: settings, Log: log, Backends: backends},
			Outbox: courier.Outbox, Senses: &senses.Senses{Outbox: courier.Outbox}},
		Log: log, Presence: &outbox.Presence{Outbox: courier.Outbox, Display: sent}, Bell: jobs.NewBell(),
		Idle: func(context.Context) (time.Time, error) { return time.Time{}, nil },
	}
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	var workers sync.WaitGroup
	workers.Go(func() { jobs.Run(ctx, log, worker.Bell, worker.Work) })
	workers.Go(func() { jobs.Run(ctx, log, courier.Bell, courier.Work) })
	var reply chat.Outgoing
	select {
	case reply = <-sent:
	case <-ctx.Done():
	}
	stop()
	workers.Wait()
	if text := logged.String(); reply.Quote.ID != "soup" || strings.Count(text, "panic (string)") != maxAttempts ||
		!strings.Contains(text, "reason=gave_up") || strings.Contains(text, "poison") {
		t.Errorf("the reply is %+v, and the log:\n%s", reply, text)
	}
}
