package whatsapp

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"beckon/internal/chat"
)

func TestRetractErasesAReplyAndItsQuote(t *testing.T) {
	r := newRig(t).pair()
	kept, gone := outgoing(addressOf(r.club)), outgoing(addressOf(r.club))
	gone.Text, gone.Quote, gone.QuoteText = "the reply's words", chat.Ref{ID: "Q",
		Author: personOf(r.dana)}, "the quoted words"
	r.must(r.link.Send(t.Context(), kept))
	r.must(r.link.Send(t.Context(), gone))
	if !r.onDisk(gone.QuoteText) {
		t.Fatal("the retry store never held the quote")
	}
	retract := func() bool {
		done, err := Retract(t.Context(), r.path, []string{"unknown", gone.ID})
		r.must(err)
		return done
	}

	reader, err := r.link.keys.db.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true})
	r.must(err)
	r.must(reader.QueryRow("SELECT count(*) FROM whatsmeow_retry_buffer").Scan(new(int)))
	if retract() {
		t.Error("done, although a reader could still see the text")
	}
	r.must(reader.Rollback())
	// The link's own checkpoint may be in the way once.
	if done := retract(); !done && !retract() {
		t.Error("not done, with no reader")
	}
	if r.onDisk(gone.Text) || r.onDisk(gone.QuoteText) || !r.onDisk(kept.Text) {
		t.Errorf("on disk: reply %t, quote %t, other reply %t", r.onDisk(gone.Text), r.onDisk(gone.QuoteText),
			r.onDisk(kept.Text))
	}
}

// fillRetryStore stores 3,000 messages of all sizes, and returns the IDs of the four in five that say "zqxjvkw".
// The others say "kept". Deleting many of them makes SQLite move rows between pages.
func (r *rig) fillRetryStore() (ids []string) {
	const sent, retracted = 3_000, 2_400
	dice := rand.New(rand.NewPCG(1, 2))
	tx, err := r.link.keys.db.Begin()
	r.must(err)
	for i, place := range dice.Perm(sent) {
		word := "kept "
		if place < retracted {
			word = "zqxjvkw "
			ids = append(ids, fmt.Sprint(i))
		}
		_, err := tx.Exec(`INSERT INTO whatsmeow_retry_buffer SELECT jid, 'chat', $1, 'wa', $2, 0 FROM whatsmeow_device`,
			fmt.Sprint(i), []byte(strings.Repeat(word, 1+dice.IntN(60))))
		r.must(err)
	}
	r.must(tx.Commit())
	r.link.keys.stopScrubber() // Its checkpoint could be in the way.
	return ids
}

func TestRetractLeavesNoCopyOfARowThatWasMoved(t *testing.T) {
	r := newRig(t).pair()
	done, err := Retract(t.Context(), r.path, r.fillRetryStore())
	r.must(err)
	if !done || r.onDisk("zqxjvkw") || !r.onDisk("kept") {
		t.Errorf("done %t; on disk: retracted %t, others %t", done, r.onDisk("zqxjvkw"), r.onDisk("kept"))
	}
}

func TestRetractAllLeavesNoCopyOfARowThatWasMoved(t *testing.T) {
	r := newRig(t).pair()
	r.fillRetryStore()
	r.must(RetractAll(t.Context(), r.path))
	if r.onDisk("zqxjvkw") || r.onDisk("kept") {
		t.Error("a sent message is still on disk")
	}
}

func TestRetractBeforeAnyPairing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "whatsapp.db")
	if done, err := Retract(t.Context(), path, []string{"A"}); !done || err != nil {
		t.Errorf("no file: %t, %v", done, err)
	}
	if err := makePrivate(path); err != nil {
		t.Fatal(err)
	}
	if done, err := Retract(t.Context(), path, []string{"A"}); !done || err != nil {
		t.Errorf("no tables: %t, %v", done, err)
	}
}
