package phone

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"beckon/internal/chat"
)

// outcome is the body of every response. Its Detail never repeats anything from the request.
type outcome struct {
	Reason chat.Reason `json:"reason,omitempty"`
	Detail string      `json:"detail,omitempty"`
	status int
	// wordless marks a member's message that has nothing to store, as opposed to a notice of the app's.
	wordless bool
}

func refuse(status int, reason chat.Reason, detail string) *outcome {
	return &outcome{Reason: reason, Detail: detail, status: status}
}

// filtered is the outcome of a notification that arrived but won't be stored.
func filtered(reason chat.Reason, detail string) *outcome {
	return refuse(http.StatusUnprocessableEntity, reason, detail)
}

// withoutWords is the outcome of a member's message that has no text to store.
func withoutWords(detail string) *outcome {
	refusal := filtered(chat.Noise, detail)
	refusal.wordless = true
	return refusal
}

type handler struct {
	*Receiver
	refused *tally
	limit   *rate.Limiter
	warning rate.Sometimes
}

func (h *handler) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	result := h.refuseUnread(request)
	if result != nil {
		h.refused.add(result.Reason)
	} else {
		result = h.receive(request)
	}
	switch result.status {
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "1")
	case http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "5")
	case http.StatusMethodNotAllowed:
		w.Header().Set("Allow", http.MethodPost)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(result.status)
	_ = json.NewEncoder(w).Encode(result) // It fails only if the phone has gone.
}

// refuseUnread makes the checks that need no body, and returns nil if they pass. The rate limit is checked
// last, so that only the phone's own requests count against it.
func (h *handler) refuseUnread(request *http.Request) *outcome {
	peer := peerOf(request.RemoteAddr)
	switch {
	case !h.Settings.Current().Phone.Allows(peer):
		h.warning.Do(func() {
			h.Log.Warn("refused a post; if it is the phone's, add the address to phone.allow", "address", peer)
		})
		return refuse(http.StatusForbidden, chat.NotAllowed, "add "+peer.String()+" to phone.allow")
	case fromBrowser(request.Header):
		return refuse(http.StatusForbidden, chat.NotAllowed,
			"a browser may not post; send no Origin, Referer or Sec-Fetch-Site header")
	case !h.limit.Allow():
		return refuse(http.StatusTooManyRequests, chat.RateLimited, "too many posts; send it again in a second")
	}
	return nil
}

// fromBrowser reports whether a browser sent the request. Any page that is open on the phone has the phone's
// address, so the address is not enough. A browser puts Origin on every POST, and a page can't remove it.
func fromBrowser(header http.Header) bool {
	return header["Origin"] != nil || header["Referer"] != nil || header["Sec-Fetch-Site"] != nil
}

// receive reads the notification in a request, and stores its message or counts its refusal.
func (h *handler) receive(request *http.Request) *outcome {
	received, refusal := readNotification(request)
	if refusal != nil {
		h.refused.write(request.Context(), refusal.Reason, 1)
		return refusal
	}
	// The phone won't send it again, so a message that has arrived is kept even if the phone hangs up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(request.Context()), storeTimeout)
	defer cancel()
	message, refusal := received.message(h.Settings.Current(), time.Now())
	if refusal != nil {
		h.recordRefusal(ctx, message.Chat, refusal)
		return refusal
	}
	return h.store(ctx, message)
}

// recordRefusal counts a refusal, and tells the Inbox if it was of a member's message that had no words.
func (h *handler) recordRefusal(ctx context.Context, group chat.Address, refusal *outcome) {
	h.refused.write(ctx, refusal.Reason, 1)
	if !refusal.wordless {
		return
	}
	if err := h.Inbox.NotifiedWithoutWords(ctx, group); err != nil {
		h.Log.Error("a post without words was not noted", "error", err)
	}
}

func (h *handler) store(ctx context.Context, message chat.Message) *outcome {
	reason, err := h.Inbox.Notified(ctx, message)
	if err != nil {
		h.Log.Error("a post from the phone was not stored", "error", err)
		const detail = "the message could not be stored; send it again, and see Beckon's log"
		return &outcome{Detail: detail, status: http.StatusServiceUnavailable}
	}
	switch reason {
	case chat.Accepted:
		group, _ := message.Chat.PhoneGroupName()
		h.Log.Info("accepted a post from the phone", "group", group, "kind", message.Kind)
		return &outcome{Reason: reason, status: http.StatusAccepted}
	case chat.Duplicate:
		return filtered(reason, "this has arrived before; send a time or an id to have real repeats kept")
	default:
		return filtered(reason, "the settings have just changed; send it again")
	}
}
