package whatsapp

import (
	"context"
	"runtime"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/binary"
)

// isResponse reports whether a stanza acknowledges a message or answers a query.
func isResponse(stanza *binary.Node) bool {
	kind := stanza.Attrs["type"]
	answersQuery := stanza.Tag == "iq" && (kind == "result" || kind == "error")
	return stanza.Tag == "ack" || answersQuery
}

// takeResponse hands a response to the request that waits for it, so that the library doesn't.
//
// A request that is cancelled or times out closes its channel, and the library may be about to send the
// response on that channel. The panic would be on the library's own goroutine, where nothing recovers it.
// This can happen to any message or query, also to those that the library sends by itself.
func takeResponse(client *whatsmeow.Client, stanza *binary.Node) {
	response := *stanza
	// The library ignores an acknowledgement that has no ID.
	*stanza = binary.Node{Tag: "ack"}

	defer func() {
		value := recover()
		if value != nil && !isSendOnClosedChannel(value) {
			panic(value)
		}
	}()
	// Each request's channel has space for its response, so this never waits.
	//nolint:staticcheck // The library has no other way to deliver a response.
	client.DangerousInternals().ReceiveResponse(context.Background(), &response)
}

func isSendOnClosedChannel(panicked any) bool {
	fault, isFault := panicked.(runtime.Error)
	return isFault && fault.Error() == "send on closed channel"
}
