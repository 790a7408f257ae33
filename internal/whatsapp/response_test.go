package whatsapp

import (
	"context"
	"errors"
	"testing"

	"go.mau.fi/whatsmeow/binary"
	"go.mau.fi/whatsmeow/types"
)

// cancelAsTheResponseArrives leaves a request as the library's reader finds it when the request is
// cancelled between the reader's look-up and its send: the reader has the channel, and it is closed.
func (r *rig) cancelAsTheResponseArrives(id string) {
	close(r.link.client.Load().DangerousInternals().WaitResponse(id)) //nolint:staticcheck // No timing can force this.
}

func TestASendCancelledAsItsAckArrivesEndsNothing(t *testing.T) {
	r := newRig(t).pair()
	release := r.srv.HoldAcks()
	out := outgoing(addressOf(r.club))
	ctx, cancel := context.WithCancel(t.Context())
	sent := inBackground(func() error { return r.link.Send(ctx, out) })
	r.club.Next()
	cancel()
	if err := next(t, sent); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	r.cancelAsTheResponseArrives(out.ID)
	release()

	// Its acknowledgement comes behind the first one, on the same socket.
	r.must(r.link.Send(t.Context(), outgoing(addressOf(r.club))))
}

func TestAQueryCancelledAsItsAnswerArrivesEndsNothing(t *testing.T) {
	r := newRig(t).pair()
	unknownGroup := types.NewJID("120363999", types.GroupServer)
	for id, group := range map[string]types.JID{"answered": r.club.JID(), "refused": unknownGroup} {
		r.cancelAsTheResponseArrives(id)
		query := binary.Node{
			Tag:     "iq",
			Attrs:   binary.Attrs{"id": id, "type": "get", "xmlns": "w:g2", "to": group},
			Content: []binary.Node{{Tag: "query"}},
		}
		internals := r.link.client.Load().DangerousInternals() //nolint:staticcheck // Only so can a test set the ID.
		r.must(internals.SendNode(t.Context(), query))
		r.must(r.link.Send(t.Context(), outgoing(addressOf(r.club))))
	}
}
