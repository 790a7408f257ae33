package outbox

import (
	"fmt"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func (r *rig) wantNotices(owner chat.Address, count int, words string) {
	r.t.Helper()
	notices := r.attempts[owner]
	if len(notices) != count || count > 0 && !strings.Contains(notices[count-1].Text, words) {
		r.t.Errorf("the notices are %+v, want %d that end in one with %q", notices, count, words)
	}
}

func refusedWith(code chat.RefusalCode) error { return fmt.Errorf("%w: %w", chat.ErrRefused, code) }

func TestARefusalIsToldAgainOnlyAfterAMessageGotThrough(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.failures[club] = refusedWith(420)
	r.deliver(store.Post{Kind: store.PostRemark})
	r.failures[club] = nil
	r.deliver(store.Post{Kind: store.PostReaction})
	r.failures[club] = refusedWith(403)
	r.deliver(store.Post{Kind: store.PostRemark})
	r.wantNotices(r.noa, 1, `"Book club" (code 420)`)

	r.failures[club] = nil
	r.deliver(store.Post{Kind: store.PostRemark})
	r.failures[club] = refusedWith(479)
	r.deliver(store.Post{Kind: store.PostRemark})
	r.wantNotices(r.noa, 2, "code 479")
}

func TestOwnersChatsThatRefuseStartNoLoop(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for _, address := range []chat.Address{club, r.noa, r.avi} {
		r.failures[address] = refusedWith(463)
	}
	r.deliver(store.Post{Kind: store.PostRemark})
	r.wantNotices(r.noa, 2, "another owner")
	r.wantNotices(r.avi, 2, "another owner")
}

func TestARefusalThatMayPassIsToldWhenItLasts(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.failures[club] = chat.ErrOffline
	r.deliver(store.Post{Kind: store.PostRemark})
	r.wantNotices(r.noa, 0, "")

	r = newRig(t)
	r.failures[club] = chat.RefusalCode(429)
	r.deliver(store.Post{Kind: store.PostRemark})
	r.wantNotices(r.noa, 1, "I keep trying")
}

func TestAMissingSecretIsNoRefusal(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.failures[club] = fmt.Errorf("%w: %w", chat.ErrRefused, chat.ErrNoSecret)
	r.deliver(store.Post{Kind: store.PostRemark})
	r.wantNotices(r.noa, 0, "")
	if len(r.attempts[club]) != 1 {
		t.Errorf("%d attempts", len(r.attempts[club]))
	}
}
