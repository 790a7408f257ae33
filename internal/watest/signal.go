package watest

import (
	"slices"

	"go.mau.fi/whatsmeow/types"
)

// SignalKind is what a Signal says.
type SignalKind string

// The kinds of Signal.
const (
	SignalAvailable   SignalKind = "available"
	SignalUnavailable SignalKind = "unavailable"
	SignalComposing   SignalKind = "composing"
	SignalRecording   SignalKind = "recording"
	SignalPaused      SignalKind = "paused"
	SignalRead        SignalKind = "read"
)

// Signal is something other than a message that the client lets people see:
// its presence, typing, or a read receipt.
type Signal struct {
	Kind SignalKind
	// Chat is nil for presence.
	Chat Chat
	// IDs are the messages that were read.
	IDs []types.MessageID
	// Seq orders posts and signals across all chats.
	Seq int
}

// NextSignal waits for the next signal that no earlier call returned.
func (s *Server) NextSignal() Signal {
	s.tb.Helper()
	return s.signals.next(s, "presence, typing or a read receipt")
}

// WaitSignal skips to the next signal of a kind.
func (s *Server) WaitSignal(kind SignalKind) Signal {
	s.tb.Helper()
	for {
		if signal := s.signals.next(s, "the signal "+string(kind)); signal.Kind == kind {
			return signal
		}
	}
}

// Signals returns every signal so far, oldest first.
func (s *Server) Signals() []Signal {
	return locked(s, func() []Signal { return slices.Clone(s.signals.items) })
}

func (s *Server) recordPresence(stanza node) {
	kind := SignalKind(textAttr(stanza, "type"))
	for _, state := range stanza.GetChildren() {
		kind = SignalKind(state.Tag)
		if textAttr(state, "media") == string(types.ChatPresenceMediaAudio) {
			kind = SignalRecording
		}
	}
	s.recordSignal(kind, stanza, nil)
}

func (s *Server) recordRead(receipt node) {
	ids := []types.MessageID{textAttr(receipt, "id")}
	for _, list := range receipt.GetChildrenByTag("list") {
		for _, item := range list.GetChildren() {
			ids = append(ids, textAttr(item, "id"))
		}
	}
	s.recordSignal(SignalRead, receipt, ids)
}

func (s *Server) recordSignal(kind SignalKind, stanza node, ids []types.MessageID) {
	signal := Signal{Kind: kind, Chat: s.chat(jidAttr(stanza, "to")), IDs: ids, Seq: s.nextSerial()}
	s.signals.items = append(s.signals.items, signal)
}
