package recall_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"beckon/internal/postgres"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func (r *room) calls(sender, text string) {
	m := r.says(sender, text)
	r.write(func(tx *store.Tx) error {
		return tx.AddQuestion(r.Context(), store.Question{Group: m.Group, Message: m.ID, Asked: r.now}, m.Sender.ID, store.QuestionOpen, r.now)
	})
}

func (r *room) erases(m store.Message) {
	r.write(func(tx *store.Tx) error { return tx.DeleteMessage(r.Context(), m.Group, m.ExternalID, m.Sender.ID) })
}

func (r *room) edits(m store.Message, text string) {
	r.write(func(tx *store.Tx) error { return tx.EditMessage(r.Context(), m, text, r.now) })
}

func (r *room) imports(count int, text string) (id store.ImportID) {
	r.write(func(tx *store.Tx) (err error) {
		id, err = tx.BeginImport(r.Context(), r.group, r.now, r.now)
		for range count {
			_, err := tx.AddImported(r.Context(), id, r.compose(tx, "Gil", text))
			r.must(err)
		}
		return err
	})
	return id
}

func (r *room) wantOnly(question string, want ...string) {
	r.Helper()
	if got := r.search(question); !slices.Equal(got, want) {
		r.Errorf("%q found %q, want %q", question, got, want)
	}
}

func TestOnlyMembersOwnWordsInThisGroupAreFound(t *testing.T) {
	r := newRoom(t)
	other := r.another("Work")
	r.says("Dana", "the plumber is Yossi")
	for range 50 {
		other.says("Dana", "the plumber is secret")
		r.says("", "the plumber, says the bot")
		r.calls("Dana", "@claude who is the plumber?")
	}
	for _, question := range []string{"plumber", "Dana", "today"} {
		r.wantOnly(question, "the plumber is Yossi")
	}
}

func TestAnImportIsHiddenUntilPublished(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "the plumber is Yossi")
	id := r.imports(50, "an imported plumber")
	r.wantOnly("plumber", "the plumber is Yossi")
	r.write(func(tx *store.Tx) error { return tx.PublishImport(r.Context(), id) })
	r.wantFirst("imported", "an imported plumber")
}

func TestASenderIsFavouredAmongManyMatches(t *testing.T) {
	r := newRoom(t)
	r.says("דנה לוי", "pizza is overrated")
	omer := r.says("Omer Katz", "pizza with olives")
	r.says("Omer Tal", "pizza with corn")
	r.daysPass(1)
	r.repeats(200, "Gil", func(i int) string { return fmt.Sprint("pizza ", i) })
	r.wantFirst("מה שדנה אמרה על pizza", "pizza is overrated")
	r.wantFirst("what did Omer Katz say about pizza?", "pizza with olives")
	mine := r.query("what did I say about pizza?")
	mine.Asker = omer.Sender.ID
	if got := r.run(mine); got[0] != omer.Text {
		t.Errorf("got %q", got)
	}
}

func TestAPeriodIsFavouredAmongManyMatches(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "the fee is 250")
	r.daysPass(60)
	r.says("Dana", "the fee is 280")
	r.daysPass(60)
	r.repeats(200, "Dana", func(i int) string { return fmt.Sprint("the fee is ", 300+i) })
	r.wantFirst("the fee last March", "the fee is 280")
	r.wantFirst("fee בינואר", "the fee is 250")
}

func TestAMisreadSenderOrPeriodLosesNothing(t *testing.T) {
	r := newRoom(t)
	r.says("Omer", "Dana's birthday is in August")
	r.daysPass(230)
	r.says("Dana", "good morning")
	r.daysPass(30)
	r.wantFirst("is Dana's birthday in August?", "Dana's birthday is in August")
}

func TestOnlyASenderOrAPeriodGivesTheLatest(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "one")
	r.daysPass(1)
	r.says("Dana", "two")
	r.says("Omer", "three")
	r.daysPass(1)
	r.says("Dana", "four")
	r.wantOnly("what did Dana say?", "four", "two", "one")
	r.wantOnly("מה קרה אתמול?", "three", "two")
	r.wantOnly("Dana yesterday", "two")
	r.wantNothing("what is it?")
}

func TestAReplyIsFoundThroughWhatItQuotes(t *testing.T) {
	r := newRoom(t)
	asked := r.says("Dana", "who knows a locksmith?")
	r.daysPass(1)
	r.repeats(20, "Gil", func(i int) string { return fmt.Sprint("chatter ", i) })
	r.write(func(tx *store.Tx) error {
		reply := r.compose(tx, "Omer", "try Avi")
		reply.Quoted = asked.ID
		r.add(tx, reply)
		return nil
	})
	r.wantOnly("locksmith", asked.Text, "try Avi")
}

func TestAnyTextIsASafeQuery(t *testing.T) {
	r := newRoom(t)
	r.says("Dana", "the plumber is Yossi")
	syntax := rapid.SampledFrom([]string{`"`, "*", "NEAR(", " AND ", "NOT", "terms:", "^", "'; --", "\x00", "\xff", "צה\"ל", strings.Repeat("x", 500)})
	rapid.Check(t, func(t *rapid.T) {
		noise := strings.Join(rapid.SliceOfN(rapid.OneOf(syntax, rapid.String()), 0, 8).Draw(t, "noise"), "")
		if found, err := r.Search(r.Context(), r.query("plumber "+noise)); err != nil || len(found) != 1 {
			t.Fatalf("found %v, %v", found, err)
		}
	})
}

// bytesOnDisk is the whole file or, on PostgreSQL, the vectors that its rows hold.
func (r *room) bytesOnDisk() []byte {
	if storetest.OnPostgres() {
		raw, err := postgres.Open(r.path, 1)
		r.must(err)
		defer raw.Close()
		var vectors []byte
		r.must(raw.QueryRow(`SELECT string_agg(vector, '') FROM vectors`).Scan(&vectors))
		return vectors
	}
	if done, err := r.DB.Scrub(r.Context()); err != nil || !done {
		r.Fatal("not scrubbed: ", err)
	}
	file, err := os.ReadFile(r.path)
	r.must(err)
	return file
}

func TestNoTermOutlivesItsMessage(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := newRoom(t)
	// Enough for many pages of the index, each of which is filed under the start of its first term.
	word := func(i int) string {
		return fmt.Sprintf("зузу%c%c", 'а'+i/20%20, 'ж'+i%20) + strings.Repeat("ю", i/400)
	}
	var secrets []store.Message
	r.write(func(tx *store.Tx) error {
		for i := range 2000 {
			secrets = append(secrets, r.add(tx, r.compose(tx, "Dana", word(i))))
			// What sorts just after the secrets shares their last page, and keeps it in use.
			r.add(tx, r.compose(tx, "Omer", "зуя"+word(i)[len("зузу"):]))
		}
		return nil
	})
	if !bytes.Contains(r.bytesOnDisk(), []byte("зузу")) {
		t.Fatal("the search of the bytes finds nothing even before the erasure")
	}
	r.write(func(tx *store.Tx) error {
		for i, m := range secrets {
			if i%2 == 0 {
				r.must(tx.EditMessage(r.Context(), m, "redacted", r.now))
			} else {
				r.must(tx.DeleteMessage(r.Context(), m.Group, m.ExternalID, m.Sender.ID))
			}
		}
		return nil
	})
	if n := bytes.Count(r.bytesOnDisk(), []byte("зузу")); n > 0 {
		t.Errorf("an erased term is in the file %d times", n)
	}
	r.wantNothing(word(0))
	r.wantFirst("redacted", "redacted")
}

func TestAnErasedTermLeavesTheIndex(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := newRoom(t)
	m := r.says("Dana", "xylophone")
	raw, err := sql.Open("sqlite", r.path)
	r.must(err)
	defer raw.Close()
	var key []byte
	r.must(raw.QueryRow(`SELECT terms FROM messages`).Scan(&key))
	if n := bytes.Count(r.bytesOnDisk(), key); n < 2 {
		t.Fatalf("the key is in the file %d times, not in both its row and the index", n)
	}
	if r.erases(m); bytes.Contains(r.bytesOnDisk(), key) {
		t.Error("the key is still in the file")
	}
}

func TestIMeansTheAskersImportedNameToo(t *testing.T) {
	r := newRoom(t)
	r.write(func(tx *store.Tx) (err error) {
		imported := r.compose(tx, "", "the ladder is in my shed")
		imported.Sender, err = tx.EnsureNamedMember(t.Context(), r.group, "dana")
		r.add(tx, imported)
		return err
	})
	r.says("Omer", "good to know")
	q := r.query("what did I say?")
	q.Asker = r.says("Dana", "hello").Sender.ID
	if got := r.run(q); len(got) != 2 || got[1] != "the ladder is in my shed" {
		t.Errorf("found %q", got)
	}
	if got := r.search("what did Dana say?"); len(got) != 2 {
		t.Errorf("by name, found %q", got)
	}
}
