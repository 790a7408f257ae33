package whatsapp

import (
	"context"
	"testing"

	"beckon/internal/chat"
)

func TestKeysThatComeWithAMessageSurviveAFullDisk(t *testing.T) {
	for _, table := range []string{"whatsmeow_sender_keys", "whatsmeow_message_secrets"} {
		t.Run(table, func(t *testing.T) {
			r := newRig(t).pair()
			r.run()
			exec := func(statement string) {
				_, err := r.link.keys.db.ExecContext(t.Context(), statement)
				r.must(err)
			}
			exec("CREATE TRIGGER disk_full BEFORE INSERT ON " + table + " BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
			poll := r.dana.Polls(r.club, "When?", []string{"Friday", "Sunday"})
			select {
			case <-r.troubles:
			case <-r.messages:
				t.Fatal("the message was taken without its key")
			}
			exec("DROP TRIGGER disk_full")
			r.dana.Votes(poll, "Friday")
			if kind := next(t, r.messages).Kind; kind != chat.KindPoll || poll.Retries() != 0 {
				t.Errorf("got a %s after %d requests to send it again", kind, poll.Retries())
			}
			next(t, r.messages) // A vote arrives only if the poll's secret was kept.
		})
	}
}

func TestKeysThatComeWithAMessageOutlastTheSocket(t *testing.T) {
	r := newRig(t).pair()
	device, group, sender := r.link.client.Load().Store, r.club.JID(), r.dana.LID()
	dropped, drop := context.WithCancel(t.Context())
	drop()
	r.must(device.SenderKeys.PutSenderKey(dropped, group.String(), sender.User, []byte("key")))
	r.must(device.MsgSecrets.PutMessageSecret(dropped, group, sender, "ABC", []byte("secret")))
	key, err := device.SenderKeys.GetSenderKey(dropped, group.String(), sender.User)
	r.must(err)
	secret, _, err := device.MsgSecrets.GetMessageSecret(t.Context(), group, sender, "ABC")
	r.must(err)
	if string(key) != "key" || string(secret) != "secret" {
		t.Errorf("got %q and %q", key, secret)
	}
}
