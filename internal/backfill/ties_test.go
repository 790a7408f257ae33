package backfill

import (
	"testing"
	"time"

	"beckon/internal/store"
)

const telling = "dinner is at my place"

func TestWhatTiesANameInAnImport(t *testing.T) {
	for name, c := range map[string]struct {
		scene func(r *rig, eve store.Member)
		want  string
	}{
		"a matching live message": {func(r *rig, eve store.Member) {
			r.receive(eve, 5, telling)
			r.imports(r.entry("Ben", 0, "older"), r.entry("Ben", 5, telling))
		}, "eve"},
		"a match after an earlier import of the name": {func(r *rig, eve store.Member) {
			r.imports(r.entry("Ben", 0, "an older telling text"))
			r.receive(eve, 5, telling)
			r.imports(r.entry("Ben", 0, "an older telling text"), r.entry("Ben", 5, telling))
		}, "eve"},
		"the same name": {func(r *rig, _ store.Member) {
			r.receive(r.account("newcomer", "Ben"), 5, "hello everyone")
			r.imports(r.entry("Ben", 0, "older"))
		}, ""},
		"a short text": {func(r *rig, eve store.Member) {
			r.receive(eve, 5, "ok")
			r.imports(r.entry("Ben", 5, "ok"))
		}, ""},
		"a copy that the file shows": {func(r *rig, eve store.Member) {
			r.receive(eve, 5, telling)
			r.imports(r.entry("Ben", 5, telling), r.entry("Other", 6, telling))
			r.wantTie("Other", "")
		}, ""},
		"a copy that the history shows": {func(r *rig, eve store.Member) {
			r.receive(eve, 5, telling)
			r.receive(r.account("ben", "Benjamin"), 4, telling)
			r.imports(r.entry("Ben", 5, telling))
		}, ""},
		"a copy of words that were deleted": {func(r *rig, eve store.Member) {
			first := r.receive(r.account("ben", "Benjamin"), 5, telling)
			r.receive(eve, 5, telling)
			r.write(func(tx *store.Tx) error {
				return tx.DeleteMessage(t.Context(), r.group, first.ExternalID, first.Sender.ID)
			})
			r.imports(r.entry("Ben", 5, telling))
		}, ""},
		"a copy after the file's end": {func(r *rig, eve store.Member) {
			r.receive(eve, 6, telling)
			r.imports(r.entry("Ben", 5, telling))
		}, ""},
		"a message edited to match": {func(r *rig, eve store.Member) {
			m := r.receive(eve, 5, "anything")
			r.write(func(tx *store.Tx) error { return tx.EditMessage(t.Context(), m, telling, r.at(9)) })
			r.imports(r.entry("Ben", 5, telling))
		}, ""},
		"an account that the file shows under another name": {func(r *rig, eve store.Member) {
			r.receive(eve, 5, telling)
			r.receive(eve, 20, "words of her very own")
			r.imports(r.entry("Ben", 5, telling), r.entry("Other", 20, "words of her very own"))
		}, ""},
		"a newcomer's own words under a name that they took": {func(r *rig, _ store.Member) {
			r.imports(r.entry("Ben", 0, "older"))
			r.receive(r.account("newcomer", "Ben"), 5, telling)
			r.wantResult(r.imports(r.entry("~Ben", 5, telling)), Result{Duplicates: 1})
		}, ""},

		"a message that arrives after its twin": {func(r *rig, eve store.Member) {
			r.imports(r.entry("Ben", 0, "older"), r.entry("Ben", 5, telling))
			r.receive(eve, 5, telling)
		}, "eve"},
		"a short text after its twin": {func(r *rig, eve store.Member) {
			r.imports(r.entry("Ben", 5, "ok"))
			r.receive(eve, 5, "ok")
		}, ""},
		"a late copy that the file shows": {func(r *rig, eve store.Member) {
			r.imports(r.entry("Ben", 5, telling), r.entry("Other", 6, telling))
			r.receive(eve, 5, telling)
		}, ""},
		"a late copy of the file's last words": {func(r *rig, eve store.Member) {
			r.imports(r.entry("Ben", 5, telling))
			r.receive(eve, 6, telling)
		}, ""},
		"a late message under a self-chosen name": {func(r *rig, eve store.Member) {
			r.imports(r.entry("Ben", 0, "older"), r.entry("~Ben", 5, telling))
			r.receive(eve, 5, telling)
		}, ""},
		"a late copy by an account that the file shows under another name": {func(r *rig, eve store.Member) {
			r.receive(eve, 2, "words of her very own")
			r.imports(r.entry("Other", 0, "hi"), r.entry("Other", 2, "words of her very own"),
				r.entry("Ben", 5, telling))
			r.receive(eve, 5, telling)
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c.scene(r, r.account("eve", "Eve"))
			r.wantTie("Ben", c.want)
		})
	}
}

func TestTheSameNameTellsWhoseMessageIsStored(t *testing.T) {
	r := newRig(t)
	r.receive(r.account("omer", "Omer"), 1, "ok")
	r.wantResult(r.imports(r.entry("Dana", 0, "ok"), r.entry("Omer", 1, "ok")), Result{Added: 1, Duplicates: 1})
	if added := r.messages()[0]; added.Sender.Name != "Dana" {
		t.Errorf("added %+v", added)
	}
}

func TestAnOptOutHoldsForTheSameNameWithoutATie(t *testing.T) {
	r := newRig(t)
	dana := r.account("dana", "Dana")
	r.write(func(tx *store.Tx) error {
		if err := tx.OptOut(t.Context(), r.group, dana.ID, r.at(10).Add(30*time.Second)); err != nil {
			return err
		}
		return tx.OptIn(t.Context(), r.group, dana.ID, r.at(20))
	})
	r.wantResult(r.imports(r.entry("dana", 9, "before"), r.entry("dana", 10, "in the minute of the request"),
		r.entry("dana", 15, "meanwhile"), r.entry("Omer", 15, "his own"), r.entry("dana", 21, "after")),
		Result{Added: 3, Withheld: 2})
	r.wantTie("Dana", "")
}

func TestAnOptOutHoldsForANameThatTheImportTies(t *testing.T) {
	r := newRig(t)
	dana := r.account("dana", "Dana")
	r.write(func(tx *store.Tx) error { return tx.OptOut(t.Context(), r.group, dana.ID, r.at(10)) })
	r.receive(dana, 5, telling)
	r.wantResult(r.imports(r.entry("Auntie", 5, telling), r.entry("Auntie", 15, "meanwhile")),
		Result{Duplicates: 1, Withheld: 1})
}

func TestErasedMessagesTieAForgottenMembersName(t *testing.T) {
	for shown, tie := range map[string]string{"Dana": "dana", "~Dana": ""} {
		r := newRig(t)
		dana := r.account("dana", "Dana")
		r.receive(dana, 5, telling)
		r.forget(dana, 10)
		r.wantResult(r.imports(r.entry(shown, 0, "older"), r.entry(shown, 5, telling), r.entry(shown, 15, "since")),
			Result{Added: 1, Withheld: 2})
		r.wantTie("Dana", tie)
	}
}

func TestAForgottenNewcomerWithholdsNoOneElsesPast(t *testing.T) {
	r := newRig(t)
	newcomer := r.account("newcomer", "Ben")
	r.receive(newcomer, 5, telling)
	r.forget(newcomer, 10)
	r.wantResult(r.imports(r.entry("Ben", 0, "his own older words")), Result{Added: 1})
	r.imports(r.entry("Ben", 5, telling), r.entry("Newcomer", 5, telling))
	r.wantTie("Ben", "")
}
